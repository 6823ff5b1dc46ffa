#include "server/world/land/land_recipe.h"

#include "common/basics.h"
#include "server/world/land/heightmap.h"
#include "server/world/recipe.h"

#define T struct sea_recipe
static const struct recipe_key sea_keys[] = {
    KEY_NUMBER(T, continent_metres, 2000, 60000, REQUIRED,
               "The distance from one landmass to the next."),
    KEY_NUMBER(T, scale_percent, 0, 100, REQUIRED, "How much of sea_percent takes effect."),
    KEY_NUMBER(T, beach_metres, 20, 1000, REQUIRED, "How far inland the shore climbs its 4 m."),
    KEY_NUMBER(T, shallows_metres, 20, 1000, REQUIRED, "How far out shallows_depth is reached."),
    KEY_NUMBER(T, lagoon_metres, 0, 2000, REQUIRED, "How far out the sea stays that shallow."),
    KEY_NUMBER(T, shelf_metres, 100, 20000, REQUIRED, "How far beyond that it has its depth."),
    KEY_NUMBER(T, shallows_depth, 1, 20, REQUIRED, "The depth near the shore, in metres."),
    KEY_NUMBER(T, depth, 20, 400, REQUIRED, "The depth of the open sea, in metres."),
    KEY_NUMBER(T, reef_percent, 0, 100, REQUIRED,
               "How far towards the surface reefs rise at the lagoon's edge."),
    {0},
};
static const struct recipe_table sea_table = {sizeof(T), sea_keys, NULL};
#undef T

#define T struct hills_recipe
static const struct recipe_key hills_keys[] = {
    KEY_NUMBER(T, width, 400, 8000, REQUIRED, "Metres from one hill to the next."),
    KEY_NUMBER(T, inland_metres, 100, 5000, REQUIRED, "How far inland hills have their height."),
    KEY_RANGE(T, height, 0, 400, REQUIRED, "Metres, in flat country and in hilly country."),
    {0},
};
static const struct recipe_table hills_table = {sizeof(T), hills_keys, NULL};
#undef T

#define T struct mountains_recipe
static const struct recipe_key mountains_keys[] = {
    KEY_NUMBER(T, scale_percent, 0, 100, REQUIRED, "How much of mountain_metres takes effect."),
    KEY_NUMBER(T, range_metres, 2000, 40000, REQUIRED,
               "The distance between ranges. No summit is higher than a third of it."),
    KEY_NUMBER(T, inland_metres, 500, 20000, REQUIRED,
               "How far inland mountains have their height."),
    KEY_NUMBER(T, lowland, 0, 50, REQUIRED,
               "The room between ranges: at 0 there is none, and at 50 hardly a range."),
    KEY_NUMBER(T, gully_metres, 400, 6000, REQUIRED, "The distance between the largest gullies."),
    KEY_NUMBER(T, gully_percent, 0, 50, REQUIRED, "Their depth, as a share of the summits."),
    {0},
};
static const struct recipe_table mountains_table = {sizeof(T), mountains_keys, NULL};
#undef T

#define T struct landform_recipe
static const struct recipe_key dunes_keys[] = {
    KEY_NUMBER(T, width, 40, 1000, REQUIRED, "Metres from crest to crest."),
    KEY_NUMBER(T, height, 0, 100, REQUIRED, "Metres from trough to crest."),
    KEY_NUMBER(T, percent, 0, 100, REQUIRED, "About how much of a desert has them."),
    {0},
};
static const struct recipe_key mesas_keys[] = {
    KEY_NUMBER(T, width, 500, 8000, REQUIRED, "Metres from one to the next."),
    KEY_NUMBER(T, height, 0, 250, REQUIRED, "Metres, of the tallest."),
    KEY_NUMBER(T, percent, 0, 100, REQUIRED, "About how much of a desert has them."),
    {0},
};
static const struct recipe_key canyons_keys[] = {
    KEY_NUMBER(T, width, 1000, 8000, REQUIRED, "Metres from one canyon to the next."),
    KEY_NUMBER(T, height, 0, 400, REQUIRED, "Metres from their floor to the plateau."),
    KEY_NUMBER(T, percent, 0, 100, REQUIRED, "About how much of a desert is plateau."),
    {0},
};
static const struct recipe_table dunes_table = {sizeof(T), dunes_keys, NULL},
                                 mesas_table = {sizeof(T), mesas_keys, NULL},
                                 canyons_table = {sizeof(T), canyons_keys, NULL};
#undef T

#define T struct rivers_recipe
static const struct recipe_key rivers_keys[] = {
    KEY_NUMBER(T, width_percent, 0, 200, REQUIRED,
               "At 100, rivers are 14 to 84 m wide. At 0 there are no rivers and no lakes."),
    KEY_NUMBER(T, lake_percent, 10, 150, REQUIRED, "At 100, lakes are about a kilometre wide."),
    {0},
};
static const struct recipe_table rivers_table = {sizeof(T), rivers_keys, NULL};
#undef T

#define T struct relief_recipe
static const struct recipe_key relief_keys[] = {
    KEY_OBJECT(T, sea, &sea_table, "Coasts and the sea's bed."),
    KEY_OBJECT(T, hills, &hills_table, "The rolling ground under all else."),
    KEY_OBJECT(T, mountains, &mountains_table, "Ranges and their gullies."),
    KEY_OBJECT(T, dunes, &dunes_table, "Rows of sand, in deserts."),
    KEY_OBJECT(T, mesas, &mesas_table, "Tables of rock, in deserts."),
    KEY_OBJECT(T, canyons, &canyons_table, "Plateaus and the canyons through them, in deserts."),
    KEY_OBJECT(T, rivers, &rivers_table, "Rivers and lakes."),
    {0},
};
static const struct recipe_table relief_table = {sizeof(T), relief_keys, NULL};
#undef T

#define T struct climate_recipe
static const struct recipe_key climate_keys[] = {
    KEY_NUMBER(T, zone_metres, 2000, 60000, REQUIRED, "The distance between hot regions."),
    KEY_NUMBER(T, heat, -100, 80, REQUIRED, "The mean heat of the lowland. 0 is temperate."),
    KEY_NUMBER(T, spread_percent, 0, 100, REQUIRED,
               "How much regions differ in heat: at 100, by up to about 50 either way."),
    KEY_NUMBER(T, hottest, -100, 100, REQUIRED, "No place is hotter than this."),
    KEY_RANGE(T, cooling_heights, 0, 10000, REQUIRED,
              "Between these heights, in metres, the heat falls by over 100."),
    KEY_NUMBER(T, desert_heat, 10, 100, REQUIRED,
               "Above this there are dunes, mesas and canyons, and no woods, and towns are arid."),
    KEY_NUMBER(T, tropical_heat, -100, 100, REQUIRED, "Above this, towns and farms are tropical."),
    KEY_NUMBER(T, cold_heat, -100, 100, REQUIRED, "Below this they are cold."),
    KEY_NUMBER(T, snow_heat, -100, -10, REQUIRED, "Below this they are snowy."),
    KEY_NUMBER(T, tree_line_heat, -150, 0, REQUIRED, "Below this there are no woods."),
    KEY_NUMBER(T, oasis_metres, 50, 1000, REQUIRED, "How far from water a desert is greener."),
    KEY_NUMBER(T, woods_metres, 200, 10000, REQUIRED, "The distance from one wood to the next."),
    KEY_NUMBER(T, woods, -100, 100, REQUIRED,
               "At 0, woods cover a third of the land; at 50 nearly all, and at -50 none."),
    {0},
};
static const struct recipe_table climate_table = {sizeof(T), climate_keys, NULL};
#undef T

static bool finish_heightmap(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader;
    return heightmap_check(object, error);
}

#define T struct heightmap
static const struct recipe_key heightmap_keys[] = {
    KEY_HEIGHTS(T, file, REQUIRED, "A grey PNG of 8 or 16 bits, with -Z at the top."),
    KEY_NUMBERS(T, area, -WORLD_REACH, WORLD_REACH, REQUIRED,
                "What it covers, in metres: [x0, z0, x1, z1]."),
    KEY_NUMBER(T, low, DEEPEST_BED, HIGHEST_LAND, REQUIRED,
               "The height of black, in metres. Below 0 lies the sea.", SCALED(GROUND_PER_METRE)),
    KEY_NUMBER(T, high, DEEPEST_BED, HIGHEST_LAND, REQUIRED, "The height of white, in metres.",
               SCALED(GROUND_PER_METRE)),
    KEY_NUMBER(T, blend_metres, 200, 20000, "1000",
               "How far outside the area the land takes to become the generator's."),
    {0},
};
static const struct recipe_table heightmap_table = {sizeof(T), heightmap_keys, finish_heightmap};
#undef T

static const struct recipe_key island_keys[] = {
    KEY_NUMBER(struct island_recipe, metres, 500, 100000, "6000",
               "The width of the circle about the origin that holds it."),
    {0},
};
static const struct recipe_table island_table = {sizeof(struct island_recipe), island_keys, NULL};

static const struct recipe_key spawn_keys[] = {
    KEY_NAME(struct spawn_recipe, biome, "biomes", OPTIONAL,
             "The biome to start in. An island takes on its climate."),
    {0},
};
static const struct recipe_table spawn_table = {sizeof(struct spawn_recipe), spawn_keys, NULL};

// The heat of the hottest place, give or take.
static int32_t greatest_heat(const struct climate_recipe *climate) {
    return MIN(climate->heat + climate->spread_percent * 2 / 3, climate->hottest);
}

static bool finish_land(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader;
    const struct land_recipe *land = object;
    if (land->spawn.biome == NO_NAME)
        return true;

    const struct biome_recipe *biome = &land->biomes.items[land->spawn.biome];
    if (biome->overlay)
        return FAIL(error, "spawn.biome: %s is only an overlay on other biomes", biome->name);
    if (!land->island && biome->where.heat &&
        biome->where.heat->from > greatest_heat(&land->climate) * BAND_SCALE)
        return FAIL(error, "spawn.biome: the climate is too cold for %s; raise climate.heat",
                    biome->name);
    return true;
}

#define T struct land_recipe
static const struct recipe_key land_keys[] = {
    KEY_OBJECT(T, relief, &relief_table, "The shape of the land."),
    KEY_OBJECT(T, climate, &climate_table, "Heat, and where woods grow."),
    KEY_COLLECTION(T, biomes, &biome_table, 1, MAX_BIOMES, "What covers the ground, and where."),
    KEY_COLLECTION(T, species, &species_table, 0, MAX_SPECIES,
                   "Trees, and whatever else stands on the land as voxels."),
    KEY_MAYBE(T, island, &island_table, "One island, alone in an endless sea."),
    KEY_MAYBE(T, heightmap, &heightmap_table, "A picture that gives the heights of an area."),
    KEY_OBJECT(T, spawn, &spawn_table, "Where the first view is."),
    {0},
};
const struct recipe_table land_section = {sizeof(T), land_keys, finish_land};
