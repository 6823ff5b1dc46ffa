// The part of a recipe that says what buildings look like. Lengths are kept fine.
#pragma once

#include "common/building.h"
#include "server/world/buildings/design.h"
#include "server/world/recipe.h"

typedef RECIPE_LIST(uint32_t) colour_list;

struct facade_recipe {
    const char *name;
    int32_t window, shopfront, door, wall, masonry;
    int32_t wall_metres;
    colour_list colours;
    uint32_t masonry_colour, trim_colour;
    int32_t trim, modelled_storeys;
    int32_t window_width_percent;
    struct recipe_range window_height_percent;
    int32_t panes[2];
};

struct roofing_recipe {
    const char *name;
    int32_t material, under_snow;
    colour_list colours;
};

struct massing_recipe {
    int32_t top_percent[MAX_TIERS], kept_percent[MAX_TIERS];
};

enum outline_kind {
    OUTLINE_AS_ORDERED,
    OUTLINE_TRIANGLE,
    OUTLINE_QUADRILATERAL,
    OUTLINE_PENTAGON,
    OUTLINE_HEXAGON,
    OUTLINE_OCTAGON,
    OUTLINE_ROUND,
};

struct style_recipe {
    const char *name;
    struct recipe_weights facades, roofs, roofings, flat_roofings, features, outlines;
    RECIPE_LIST(struct massing_recipe) massings;
    struct recipe_range storeys, pitch_percent;
    int32_t storey_metres, bay_metres, stoop_metres, eaves_metres;
    int32_t ground_floor;
};

struct buildings_recipe {
    RECIPE_LIST(struct facade_recipe) facades;
    RECIPE_LIST(struct roofing_recipe) roofings;
    RECIPE_LIST(struct style_recipe) building_styles;
};

// massing.c
void choose_footprint(struct building *building, const struct style_recipe *style,
                      const struct building_order *order, struct rng *rng);
void stack_tiers(struct building *building, const struct style_recipe *style, int32_t storeys,
                 struct rng *rng);
