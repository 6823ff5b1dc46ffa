// A building's polygons: tier by tier its walls, then what covers them.
#include "common/shapes/building/parts.h"

// The low bits of its place.
uint32_t building_seed(struct key key, const struct building *building) {
    enum { AXIS_BITS = 15, AXIS_MASK = (1 << AXIS_BITS) - 1, SQUARE = 2 * FINE_PER_METRE };
    uint32_t x = ((uint32_t)key_origin_x(key) * FINE_PER_METRE + (uint32_t)building->x) / SQUARE;
    uint32_t z = ((uint32_t)key_origin_z(key) * FINE_PER_METRE + (uint32_t)building->z) / SQUARE;
    return 1U << 2 * AXIS_BITS | (x & AXIS_MASK) << AXIS_BITS | (z & AXIS_MASK);
}

void building_base(const struct building *building, float base[3]) {
    base[0] = metres_of_fine(building->x);
    base[1] = metres_of_fine(building->y);
    base[2] = metres_of_fine(building->z);
}

// The walls of a notch touch no neighbour.
static bool is_party_wall(const struct building *building, const struct footprint *footprint,
                          int side) {
    unsigned facing = footprint_facing(footprint, side);
    int axis = facing & (WALL_FRONT | WALL_BACK) ? 1 : 0;
    int32_t outermost = (axis ? building->depth : building->width) / 2;
    return building->party_walls & facing &&
           (building->corner_count || footprint->corners[side][axis] ==
                                          (facing & (WALL_BACK | WALL_RIGHT) ? 1 : -1) * outermost);
}

static void outline_tier(const struct building *building, const struct footprint *footprint,
                         int tier, struct tier_outline *outline) {
    outline->footprint = footprint;
    outline->scale = (float)building->tiers[tier].scale / TIER_UNIT_SCALE;
    outline->count = footprint->count;
    for (int i = 0; i <= footprint->count; i++)
        for (int axis = 0; axis < 2; axis++)
            outline->corners[i][axis] =
                metres_of_fine(footprint->corners[i][axis]) * outline->scale;

    bool has_door = tier == 0 && building->type.ground_floor != GROUND_FLOOR_CLOSED;
    outline->door_side = has_door ? footprint_door_side(footprint) : NO_DOOR;
    outline->party_sides = 0;
    for (int side = 0; tier == 0 && building->party_walls && side < footprint->count; side++)
        outline->party_sides |= (uint32_t)is_party_wall(building, footprint, side) << side;
}

static bool is_cover_needed(struct mason *mason, float y) {
    const struct building *building = mason->building;
    float reach = metres_of_fine(building_reach(building));
    float above = metres_of_fine(building_top(building) - building_height(building));
    mason_face_plan(mason);
    return mason_needs(mason, (struct patch){-reach, reach, y, y + above}, reach);
}

static void draw_top(struct mason *mason, const struct tier_outline *outline, float y) {
    enum roof_form form = mason->building->roof;
    if (form == ROOF_FLAT)
        draw_flat_roof(mason, outline, y, true);
    else if (form == ROOF_DOME)
        draw_dome(mason, outline, y);
    else if (form == ROOF_SPIRE || mason->building->corner_count)
        draw_spire(mason, outline, y);
    else
        draw_ridged_roof(mason, outline->scale, y);
}

void shape_building_along(struct key key, const struct building *building,
                          enum building_detail detail, const struct shape_path *path,
                          struct polygon_sink sink) {
    struct mason mason = mason_for(key, building, detail, sink);
    mason.path = path;
    struct footprint footprint = building_footprint(building);

    for (int tier = 0, bottom = 0; tier < building->tier_count; tier++) {
        struct tier_outline outline;
        outline_tier(building, &footprint, tier, &outline);
        int top = bottom + building->tiers[tier].storeys;
        draw_walls(&mason, &outline, bottom, top);

        bottom = top;

        float y = (float)top * mason.storey;
        if (path && !is_cover_needed(&mason, y))
            continue;
        if (tier + 1 < building->tier_count)
            draw_flat_roof(&mason, &outline, y, false);
        else
            draw_top(&mason, &outline, y);
    }
}

void shape_building(struct key key, const struct building *building, enum building_detail detail,
                    struct polygon_sink sink) {
    shape_building_along(key, building, detail, NULL, sink);
}

static struct mason surveyor_for(const struct building *building) {
    return mason_for((struct key){0}, building, BUILDING_OUTLINE, (struct polygon_sink){0});
}

int building_outline(const struct building *building, float corners[MAX_SIDES][2]) {
    struct mason mason = surveyor_for(building);
    struct footprint footprint = building_footprint(building);
    struct tier_outline outline;
    outline_tier(building, &footprint, 0, &outline);

    for (int i = 0; i < outline.count; i++) {
        vec3 place;
        mason_place(&mason, (vec3){outline.corners[i][0], 0, outline.corners[i][1]}, place);
        glm_vec2_copy((vec2){place[0], place[2]}, corners[i]);
    }
    return outline.count;
}

bool building_entrance(const struct building *building, float place[3], float normal[3]) {
    if (building->type.ground_floor == GROUND_FLOOR_CLOSED)
        return false;

    struct mason mason = surveyor_for(building);
    struct footprint footprint = building_footprint(building);
    struct tier_outline outline;
    outline_tier(building, &footprint, 0, &outline);
    int side = outline.door_side;
    struct faced_wall wall = {.bays = footprint_bays(&footprint, side, building->type.bay)};
    wall.length = mason_face_wall(&mason, outline.corners[side + 1], outline.corners[side]);

    int bay = door_bay_of(wall.bays);
    float x = patch_middle(bays_patch(&mason, &wall, bay, bay + 1, 0));
    mason_place(&mason, (vec3){x, 0, 0}, place);
    mason_place(&mason, (vec3){x, 0, 1}, normal);
    glm_vec3_sub(normal, place, normal);
    glm_vec3_normalize(normal);
    return true;
}
