// The recipe's "parks" and "landmarks". parks_recipe.c says what each key means. Lengths are ticks.
#pragma once

#include "common/recipe/values.h"

struct park_rules {
    int32_t path, square, water, rim, hedge;
    int32_t bench, lamp, fountain, reeds;
    struct recipe_weights playthings;
    int32_t pond_percent, hedge_percent, grove_percent;
};

struct landmark_part {
    int32_t style, storeys, at_metres[2], size_metres[2], quarter_turns;
    bool mirrored;
};

struct landmark_design {
    const char *name, *title;
    struct recipe_weights climates;
    int32_t paving;
    RECIPE_LIST(struct landmark_part) parts;
};

struct parks_recipe {
    struct park_rules parks;
    RECIPE_LIST(struct landmark_design) landmarks;
};
