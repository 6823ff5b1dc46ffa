#include "server/world/roads/highways_recipe.h"

#define IN_TICKS SCALED(TICKS_PER_METRE)

#define MATERIAL(member, among, name, help) \
    KEY_NAME(struct road_materials, member, among, "\"" name "\"", help)

static const struct recipe_key material_keys[] = {
    MATERIAL(lane, "materials", "highway_lane",
             "A lane with half of the broken centre line at its left, 8 m long."),
    MATERIAL(solid_lane, "materials", "highway_lane_solid", "A lane in a bend or a tunnel."),
    MATERIAL(plain, "materials", "highway_asphalt", "Unmarked road, in junctions."),
    MATERIAL(marking, "materials", "highway_paint", "The line at which a side road gives way."),
    MATERIAL(shoulder, "materials", "gravel", "The shoulders."),
    MATERIAL(lining, "materials", "tunnel_lining", "A tunnel's walls and vault."),
    MATERIAL(portal, "materials", "concrete",
             "A tunnel's portals, and the walkways of tunnels and bridges."),
    MATERIAL(distant, "blocks", "road", "The road from afar, and the bed under it."),
    {0},
};
static const struct recipe_table materials_table = {sizeof(struct road_materials),
                                                    .keys = material_keys};

#define SIGN(member, help) KEY_NAME(struct road_signs, member, "models", OPTIONAL, help)

static const struct recipe_key sign_keys[] = {
    SIGN(bend_left, "The sign before a bend to the left."),
    SIGN(bend_right, "The sign before a bend to the right."),
    SIGN(chevron_left, "The boards round the outside of a sharp bend to the left."),
    SIGN(chevron_right, "The boards round the outside of a sharp bend to the right."),
    SIGN(junction, "The sign before a junction, on the through road."),
    SIGN(give_way, "The sign at a junction, on the side road."),
    SIGN(speed, "The sign after a town, a village or a junction."),
    SIGN(tunnel, "The sign before a tunnel."),
    SIGN(town, "The sign at the entrance to a city."),
    SIGN(village, "The sign at the entrance to a village."),
    {0},
};
static const struct recipe_table signs_table = {sizeof(struct road_signs), .keys = sign_keys};

static bool finish_highways(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader, (void)error;
    // The edge line lies seven eighths of the way across a lane's picture.
    struct highways *highways = object;
    highways->half_width = highways->lane_metres * 8 / 7;
    return true;
}

static const struct recipe_key highway_keys[] = {
    KEY_NUMBER(struct highways, steepest_percent, 6, 12, "12", "The steepest that a road climbs."),
    KEY_NUMBER(struct highways, strait_metres, 512, 2048, "512",
               "Land across about this much water gets a bridge. It counts in steps of 512."),
    KEY_NUMBER(struct highways, lane_metres, 3, 4.5, "3.5", "The width of a lane.", IN_TICKS),
    KEY_NUMBER(struct highways, shoulder_metres, 0.25, 1.5, "0.75", "The width of a shoulder.",
               IN_TICKS),
    KEY_NUMBER(struct highways, cutting_metres, 12, 40, "18",
               "Where a cutting would be deeper than this, there is a tunnel.", IN_TICKS),
    KEY_NUMBER(struct highways, embankment_metres, 5, 25, "10",
               "Where an embankment would be higher than this, there is a viaduct.", IN_TICKS),
    KEY_OBJECT(struct highways, materials, &materials_table, "What roads are made of."),
    KEY_MAYBE(struct highways, guard_rail, &cross_section_table,
              "What stands where the land falls away, measured from the right shoulder's edge."),
    KEY_OBJECT(struct highways, signs, &signs_table, "The models of signs. Any may be left out."),
    KEY_NUMBER(struct highways, bend_sign_metres, 0, 1000, "190",
               "A bend of a smaller radius than this has signs.", IN_TICKS),
    KEY_NAME(struct highways, marker, "models", OPTIONAL, "The posts along both sides."),
    KEY_NUMBER(struct highways, marker_metres, 8, 400, "40", "From one post to the next.",
               IN_TICKS),
    KEY_NAME(struct highways, tunnel_light, "models", OPTIONAL, "What hangs in a tunnel's vault."),
    KEY_NUMBER(struct highways, tunnel_light_metres, 8, 400, "16", "From one light to the next.",
               IN_TICKS),
    {0},
};
static const struct recipe_table highways_table = {sizeof(struct highways), highway_keys,
                                                   finish_highways};

static const struct recipe_key village_keys[] = {
    KEY_BOOLEAN(struct villages, exist, "true", "Whether there are villages along the roads."),
    KEY_NUMBER(struct villages, spacing_metres, 800, 20000, "2400",
               "The least distance between the villages along one region's roads."),
    KEY_NUMBER(struct villages, slope_percent, 1, 20, "9",
               "The steepest land that one is built on."),
    KEY_NAME(struct villages, houses, "layouts", "\"village\"", "The layout of its rows of plots."),
    KEY_NAME(struct villages, green, "layouts", "\"village_green\"", "The layout of its middle."),
    KEY_NAME(struct villages, lane, "materials", "\"highway_asphalt\"",
             "What its lanes are paved with."),
    KEY_NAME(struct villages, footway, "materials", "\"paving\"",
             "What its footways are paved with."),
    KEY_NAME(struct villages, lamp, "models", OPTIONAL, "The lamps along its street."),
    {0},
};
static const struct recipe_table villages_table = {sizeof(struct villages), .keys = village_keys};

static const struct recipe_key keys[] = {
    KEY_OBJECT(struct highways_recipe, highways, &highways_table, "The roads between towns."),
    KEY_OBJECT(struct highways_recipe, villages, &villages_table,
               "The villages along those roads."),
    {0},
};

const struct recipe_table highways_section = {sizeof(struct highways_recipe), keys, NULL};
