// The recipe's "layouts" and "lots". lots_recipe.c says what each key means. Lengths are in ticks.
#pragma once

#include "common/recipe/values.h"
#include "server/world/lots/lots.h"

enum layout_kind {
    LAYOUT_HOUSES,
    LAYOUT_TERRACES,
    LAYOUT_COURTYARDS,
    LAYOUT_PERIMETER,
    LAYOUT_TOWER,
    LAYOUT_INDUSTRY,
    LAYOUT_HARBOUR,
    LAYOUT_GREEN,
    LAYOUT_KINDS,
};

enum yard_use { YARD_TANKS, YARD_CHIMNEY, YARD_CONTAINERS, YARD_CARS, YARD_USES };

struct prop_choice {
    struct recipe_weights models;
    int32_t percent;
    struct recipe_range scale_percent;
    RECIPE_LIST(int32_t) paints;
};

struct lot_props {
    struct prop_choice cars, mailboxes, bins, seats, lamps, stalls, fountains, roofs, masts,
        lorries, containers, tanks, chimneys, cranes, bollards, ships, boats;
};

struct planting {
    int32_t lawn, meadow, far_ground, far_trees;
    bool tufts, pools;
    struct recipe_weights beds;
    struct prop_choice trees, shrubs, tables;
};

struct fence {
    const char *name;
    int32_t material, height_metres, thickness_metres, rails, post_spacing_metres, paint;

    struct cross_section section, far_section;
};

struct layout {
    const char *name;
    enum layout_kind kind;
    int32_t stand_ins[CLIMATE_ZONES], inland;

    struct recipe_range plot_width_metres, setback_metres, width_metres, depth_metres, storeys;
    int32_t plot_depth_metres, edge_growth_percent;

    struct recipe_weights styles, shop_styles, tall_styles, garage_styles, shed_styles;
    int32_t tall_storeys;

    int32_t ground, masonry, pool, jetty;
    struct recipe_weights paving, patios, front_fences, back_fences, yards;

    int32_t empty_percent, wing_percent, garage_percent, shed_percent, pool_percent, bed_percent,
        fence_percent, shop_percent, square_percent, car_park_percent, marina_percent, tree_percent;
    struct prop_choice clutter;

    int32_t far_ground, far_roof, far_roof_percent, far_tree_percent, last_level;
};

struct lots_recipe {
    RECIPE_LIST(struct layout) layouts;
    struct lot_parts {
        struct lot_props props;
        struct planting plantings[CLIMATE_ZONES];
        RECIPE_LIST(struct fence) fences;
        int32_t car_park, bay_lines;
    } lots;
};

// Draws its sections from its keys.
void fence_finish(struct fence *fence);
