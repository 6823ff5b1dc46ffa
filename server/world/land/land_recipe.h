// The land's section of a recipe, in the units that users write. land_recipe.c says what each key
// means, and land_params.h what the kernels make of them.
#pragma once

#include "common/recipe/values.h"
#include "server/world/land/fraction.h"

enum { MAX_BIOMES = 64, MAX_SPECIES = 32 };

struct sea_recipe {
    int32_t continent_metres, scale_percent;
    int32_t beach_metres, shallows_metres, lagoon_metres, shelf_metres;
    int32_t shallows_depth, depth, reef_percent;
};

struct hills_recipe {
    int32_t width, inland_metres;
    struct recipe_range height;
};

struct mountains_recipe {
    int32_t scale_percent, range_metres, inland_metres, lowland, gully_metres, gully_percent;
};

struct landform_recipe {
    int32_t width, height, percent;
};

struct rivers_recipe {
    int32_t width_percent, lake_percent;
};

struct relief_recipe {
    struct sea_recipe sea;
    struct hills_recipe hills;
    struct mountains_recipe mountains;
    struct landform_recipe dunes, mesas, canyons;
    struct rivers_recipe rivers;
};

struct climate_recipe {
    int32_t zone_metres, heat, spread_percent, hottest;
    struct recipe_range cooling_heights;
    int32_t desert_heat, tropical_heat, cold_heat, tree_line_heat, snow_heat;
    int32_t oasis_metres, woods_metres, woods;
};

// What a place is like, as far as biomes and species care. The cheapest to rule out come first.
enum trait {
    TRAIT_HEIGHT,
    TRAIT_HEAT,
    TRAIT_INLAND,
    TRAIT_SLOPE,
    TRAIT_WOODS,
    TRAIT_VARIETY,
    TRAIT_PATCHES,
    TRAIT_COUNT,
};

enum { BAND_SCALE = 16, BAND_LIMIT = 100000 }; // bands are kept in sixteenths

struct band {
    int32_t from, to, fade, wander;
};

// NULL where any value will do.
union habitat_recipe {
    struct {
        const struct band *height, *heat, *inland, *slope, *woods, *variety, *patches;
    };
    const struct band *bands[TRAIT_COUNT];
};

// Blocks are NO_NAME where the biome leaves them as they were.
struct biome_recipe {
    const char *name;
    int32_t order;
    union habitat_recipe where;
    bool overlay, barren, tufts;
    int32_t ground, soil, stone, beds;
    struct recipe_weights plants, props;
};

enum tree_form {
    FORM_BROADLEAF,
    FORM_BIRCH,
    FORM_CONIFER,
    FORM_UMBRELLA,
    FORM_PALM,
    FORM_CACTUS, // this and those after it are too small to show from afar
    FORM_MOUND,
    FORM_CORAL,
};

enum { LARGEST_TREE = 9 };

struct species_recipe {
    const char *name;
    enum tree_form form;
    struct recipe_range size;
    int32_t bark, leaves, cap;
    union habitat_recipe where;
};

struct island_recipe {
    int32_t metres;
};

struct heightmap {
    struct recipe_heights file;
    int32_t area[4];   // the least X and Z, and the greatest
    int32_t low, high; // GROUND_PER_METRE
    int32_t blend_metres;
};

struct spawn_recipe {
    int32_t biome;
};

struct land_recipe {
    struct relief_recipe relief;
    struct climate_recipe climate;
    RECIPE_LIST(struct biome_recipe) biomes;
    RECIPE_LIST(struct species_recipe) species;
    const struct island_recipe *island;
    const struct heightmap *heightmap;
    struct spawn_recipe spawn;
};

extern const struct recipe_table biome_table, species_table;
