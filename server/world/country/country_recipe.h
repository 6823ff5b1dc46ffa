// The countryside's section of a recipe. Lengths are in ticks unless their names say otherwise.
#pragma once

#include "common/recipe/values.h"
#include "common/ribbon.h"
#include "server/world/land/climate.h"

enum { STRIP_WIDTH = 6 * TICKS_PER_METRE, MOST_ROWS_IN_STRIP = 7 }; // crops are laid in strips

enum { FARTHEST_VILLAGE = 800 }; // metres

struct crop {
    const char *name;
    int32_t ground, far;
    int32_t bed, bed_height;
    int32_t plant, rows, height, width, crest_percent;
    int32_t prop, prop_metres, prop_percent;

    struct cross_section strip; // with no corners if the crop is only its ground
};

struct boundary {
    const char *name;
    int32_t material, height, width, rails;
    int32_t far, tree, gate;

    struct cross_section section;
};

// How one climate is farmed.
struct farming {
    int32_t lowland_percent, town_metres, village_metres, farm_percent;
    struct recipe_weights crops, boundaries;
    int32_t house, barn, silo, yard, track, verge, tree;
    struct recipe_weights clutter;

    struct cross_section track_section;
};

struct farmland_recipe {
    int32_t highest, steepest_percent;
    union {
        struct {
            struct farming snowy, cold, temperate, tropical, arid;
        };
        struct farming zones[CLIMATE_ZONES];
    };
};

struct country_recipe {
    struct farmland_recipe farmland;
    RECIPE_LIST(struct crop) crops;
    RECIPE_LIST(struct boundary) boundaries;
};
