#include "server/world/lots/lots_recipe.h"

#include "server/world/recipe.h"

#define IN_TICKS SCALED(TICKS_PER_METRE)
#define KEY_PERCENT(T, member, json, help) KEY_NUMBER(T, member, 0, 100, json, help)
#define KEY_STYLES(member, help) KEY_WEIGHTS(struct layout, member, "building_styles", help)
#define KEY_PROPS(member, help) KEY_OBJECT(struct lot_props, member, &choice_table, help)

// A key for each element of an array by climate.
#define ZONE_KEY(word, zone, T, ...) \
    { .name = (word), .offset = (zone) * sizeof(T), .size = sizeof(T), __VA_ARGS__ }
#define ZONE_KEYS(...)                                                                          \
    ZONE_KEY("snowy", CLIMATE_SNOWY, __VA_ARGS__), ZONE_KEY("cold", CLIMATE_COLD, __VA_ARGS__), \
        ZONE_KEY("temperate", CLIMATE_TEMPERATE, __VA_ARGS__),                                  \
        ZONE_KEY("tropical", CLIMATE_TROPICAL, __VA_ARGS__),                                    \
        ZONE_KEY("arid", CLIMATE_ARID, __VA_ARGS__)

enum { MOST_LAYOUTS = 64, MOST_FENCES = 48, LAST_BUILDING_LEVEL = 4 };

static const struct recipe_key choice_keys[] = {
    KEY_WEIGHTS(struct prop_choice, models, "models", "The models, and how often each is drawn."),
    KEY_PERCENT(struct prop_choice, percent, "100",
                "How many of their places are filled; open ground has one to 25 square metres."),
    KEY_RANGE(struct prop_choice, scale_percent, 25, 300, "100", "Their size."),
    KEY_NUMBER(struct prop_choice, paints, 0, PAINT_COLOURS - 1, "[]",
               "The numbers of the paints that they take, or none for all.", LIST_OF(0, 32)),
    {0},
};
static const struct recipe_table choice_table = {sizeof(struct prop_choice), choice_keys, NULL};

static const struct recipe_key props_keys[] = {
    KEY_PROPS(cars, "What parks in drives and car parks."),
    KEY_PROPS(mailboxes, "What stands by a garden's gate."),
    KEY_PROPS(bins, "What stands by a drive, or in a front yard."),
    KEY_PROPS(seats, "What stands between the planters of plazas and squares."),
    KEY_PROPS(lamps, "What lights squares and marinas."),
    KEY_PROPS(stalls, "What fills a market."),
    KEY_PROPS(fountains, "What stands in the middle of a square."),
    KEY_PROPS(roofs, "What stands on flat roofs, which have a place every 4 metres."),
    KEY_PROPS(masts, "What crowns a tower of 36 storeys or more, and grows with it."),
    KEY_PROPS(lorries, "What parks before warehouses and on quays."),
    KEY_PROPS(containers, "What is stacked in yards and ports."),
    KEY_PROPS(tanks, "What fills a tank farm."),
    KEY_PROPS(chimneys, "What stands behind a factory."),
    KEY_PROPS(cranes, "What stands on a port's apron, facing the water."),
    KEY_PROPS(bollards, "What lines a port's edge."),
    KEY_PROPS(ships, "What lies along a port's quay."),
    KEY_PROPS(boats, "What lies at a marina's jetties."),
    {0},
};
static const struct recipe_table props_table = {sizeof(struct lot_props), props_keys, NULL};

static const struct recipe_key planting_keys[] = {
    KEY_NAME(struct planting, lawn, "materials", "\"lawn\"", "The ground of gardens."),
    KEY_NAME(struct planting, meadow, "materials", "\"meadow\"", "The ground of empty plots."),
    KEY_BOOLEAN(struct planting, tufts, "true", "Whether tufts of grass grow on those two."),
    KEY_BOOLEAN(struct planting, pools, "true", "Whether gardens may have pools."),
    KEY_WEIGHTS(struct planting, beds, "materials", "What fills flower beds and planters."),
    KEY_OBJECT(struct planting, trees, &choice_table, "The trees of gardens and squares."),
    KEY_OBJECT(struct planting, shrubs, &choice_table, "The shrubs of gardens."),
    KEY_OBJECT(struct planting, tables, &choice_table, "What stands on patios and before cafes."),
    KEY_NAME(struct planting, far_ground, "blocks", "\"lawn\"", "What gardens show from afar."),
    KEY_NAME(struct planting, far_trees, "blocks", "\"oak_leaves\"", "What trees show from afar."),
    {0},
};
static const struct recipe_table planting_table = {sizeof(struct planting), planting_keys, NULL};

static const struct recipe_key plantings_keys[] = {
    ZONE_KEYS(struct planting, .type = RECIPE_OBJECT, .table = &planting_table, .fallback = "{}",
              .help = "What grows in the towns of this climate."),
    {0},
};
static const struct recipe_table plantings_table = {sizeof(struct planting[CLIMATE_ZONES]),
                                                    plantings_keys, NULL};

static bool finish_fence(void *fence, struct recipe_reader *reader, struct error *error) {
    (void)reader;
    (void)error;
    fence_finish(fence);
    return true;
}

static const struct recipe_key fence_keys[] = {
    KEY_NAME(struct fence, material, "materials", REQUIRED, "What it is made of."),
    KEY_NUMBER(struct fence, paint, -1, PAINT_COLOURS - 1, "-1",
               "The number of a paint that tints it, or -1 for none."),
    KEY_NUMBER(struct fence, height_metres, 0.4, 4, "1", "Its height.", IN_TICKS),
    KEY_NUMBER(struct fence, thickness_metres, 0.02, 0.9, "0.1",
               "Its thickness, and that of its posts.", IN_TICKS),
    KEY_NUMBER(struct fence, rails, 0, 4, "0", "How many rails it has, or 0 if it is solid."),
    KEY_NUMBER(struct fence, post_spacing_metres, 0, 8, "0",
               "How far apart its posts or pickets stand, or 0 for none.", IN_TICKS),
    {0},
};
static const struct recipe_table fence_table = {sizeof(struct fence), fence_keys, finish_fence};

static const struct recipe_key parts_keys[] = {
    KEY_OBJECT(struct lot_parts, props, &props_table, "The props of all layouts, by their use."),
    KEY_OBJECT(struct lot_parts, plantings, &plantings_table, "What grows in towns, by climate."),
    KEY_COLLECTION(struct lot_parts, fences, &fence_table, 0, MOST_FENCES,
                   "Fences, walls and hedges."),
    KEY_NAME(struct lot_parts, car_park, "materials", "\"asphalt\"", "The ground of car parks."),
    KEY_NAME(struct lot_parts, bay_lines, "materials", OPTIONAL, "The lines between their bays."),
    {0},
};
static const struct recipe_table parts_table = {sizeof(struct lot_parts), parts_keys, NULL};

static const struct recipe_key stand_in_keys[] = {
    ZONE_KEYS(int32_t, .type = RECIPE_NAME, .among = "layouts", .fallback = OPTIONAL,
              .help = "The layout that is used instead in this climate."),
    {0},
};
static const struct recipe_table stand_in_table = {sizeof(int32_t[CLIMATE_ZONES]), stand_in_keys,
                                                   NULL};

static const char *const kinds[LAYOUT_KINDS + 1] = {
    "houses", "terraces", "courtyards", "perimeter", "tower", "industry", "harbour", "green", NULL};

static const char *const yard_uses[YARD_USES + 1] = {"tanks", "chimney", "containers", "cars",
                                                     NULL};

static const struct recipe_key layout_keys[] = {
    KEY_CHOICE(struct layout, kind, kinds, REQUIRED, "How it divides a block."),
    KEY_OBJECT(struct layout, stand_ins, &stand_in_table, "Other layouts, for other climates."),
    KEY_NAME(struct layout, inland, "layouts", OPTIONAL,
             "Another layout, for blocks with no quay."),

    KEY_RANGE(struct layout, plot_width_metres, 5, 200, "[15, 20]",
              "A plot's width along its street.", IN_TICKS),
    KEY_NUMBER(struct layout, plot_depth_metres, 14, 200, "32",
               "A plot's depth, where a block is too deep for two rows to share.", IN_TICKS),
    KEY_NUMBER(struct layout, edge_growth_percent, 0, 200, "0",
               "How much larger plots are at the edge of town."),
    KEY_RANGE(
        struct layout, setback_metres, 0, 40, "0",
        "From the street to a building; on a perimeter only a cafe stands back, by 3 or more.",
        IN_TICKS),
    KEY_RANGE(struct layout, width_metres, 5, 150, "[8, 12]",
              "The width of a building that stands free.", IN_TICKS),
    KEY_RANGE(struct layout, depth_metres, 5, 100, "[8, 11]", "A building's depth.", IN_TICKS),
    KEY_RANGE(struct layout, storeys, 1, 200, "[1, 2]",
              "A building's storeys; in joined rows and towers the skyline chooses among them."),

    KEY_STYLES(styles, "The styles of its buildings."),
    KEY_STYLES(shop_styles, "Those of shops, on a perimeter or at a marina."),
    KEY_STYLES(tall_styles, "Those of towers from tall_storeys up."),
    KEY_NUMBER(struct layout, tall_storeys, 1, 200, "15", "Where tall_styles take over."),
    KEY_STYLES(garage_styles, "Those of garages."),
    KEY_STYLES(shed_styles, "Those of garden sheds."),

    KEY_NAME(struct layout, ground, "materials", OPTIONAL,
             "Its ground, or else the climate's lawn."),
    KEY_WEIGHTS(struct layout, paving, "materials", "Paths and drives."),
    KEY_WEIGHTS(struct layout, patios, "materials",
                "Patios, and what surrounds pools and fountains."),
    KEY_NAME(struct layout, masonry, "materials", "\"concrete\"", "The sides of planters."),
    KEY_NAME(struct layout, pool, "materials", "\"pool_water\"", "The water of pools."),
    KEY_NAME(struct layout, jetty, "materials", "\"planks\"", "Jetties and boardwalks."),
    KEY_WEIGHTS(struct layout, front_fences, "lots.fences", "Fences along the street."),
    KEY_WEIGHTS(struct layout, back_fences, "lots.fences", "Fences between back gardens."),
    KEY_WEIGHTED_CHOICE(struct layout, yards, yard_uses, "What fills the yards of industry."),
    KEY_OBJECT(struct layout, clutter, &choice_table, "What stands about in gardens and yards."),

    KEY_PERCENT(struct layout, empty_percent, "0", "Empty plots, at the very edge of town."),
    KEY_PERCENT(struct layout, wing_percent, "0", "Homes that have a wing."),
    KEY_PERCENT(struct layout, garage_percent, "0", "Houses that have a garage."),
    KEY_PERCENT(struct layout, shed_percent, "0", "Gardens that have a shed, if there is room."),
    KEY_PERCENT(struct layout, pool_percent, "0", "Gardens that have a pool, if there is room."),
    KEY_PERCENT(struct layout, bed_percent, "60", "Places for flower beds that have one."),
    KEY_PERCENT(struct layout, fence_percent, "100", "Front gardens of houses that are fenced."),
    KEY_PERCENT(struct layout, shop_percent, "0",
                "Shops in side streets; avenues have only shops."),
    KEY_PERCENT(struct layout, square_percent, "0",
                "Squares, in the middle blocks of quarters or beside towers."),
    KEY_PERCENT(struct layout, car_park_percent, "0",
                "Other courts and spare ends that are car parks."),
    KEY_PERCENT(struct layout, marina_percent, "0", "Quays that are marinas rather than ports."),
    KEY_NUMBER(struct layout, tree_percent, 0, 300, "100",
               "Its trees, against the climate's usual."),

    KEY_NAME(struct layout, far_ground, "blocks", OPTIONAL,
             "What its ground shows from afar, or else the climate's."),
    KEY_NAME(struct layout, far_roof, "blocks", "\"rooftops\"", "What its roofs show from afar."),
    KEY_PERCENT(struct layout, far_roof_percent, "30", "How much of it is roof, from afar."),
    KEY_PERCENT(struct layout, far_tree_percent, "0", "How much of it is trees, from afar."),
    KEY_NUMBER(struct layout, last_level, 2, LAST_BUILDING_LEVEL, "3",
               "The coarsest level that lists all its buildings."),
    {0},
};
static const struct recipe_table layout_table = {sizeof(struct layout), layout_keys, NULL};

static const struct recipe_key lots_keys[] = {
    KEY_COLLECTION(struct lots_recipe, layouts, &layout_table, 1, MOST_LAYOUTS,
                   "What stands in the blocks of a district."),
    KEY_OBJECT(struct lots_recipe, lots, &parts_table, "What all layouts share."),
    {0},
};
const struct recipe_table lots_section = {sizeof(struct lots_recipe), lots_keys, NULL};
