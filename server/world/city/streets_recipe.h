// What a recipe says of towns: their districts, their streets and their greenery.
// Lengths are in ticks, though the recipe gives them in metres.
#pragma once

#include "common/recipe/values.h"
#include "server/world/land/climate.h"

enum { MAX_LANES = 2 }; // each way

// From the middle outwards: half of the median, lanes, a strip of bays or grass, and a footway.
struct street_type {
    const char *name;
    int32_t lanes;
    int32_t median_metres, lane_metres, strip_metres, footway_metres;
    int32_t bays_from_density;
    int32_t surface, footway;
    int32_t lamp, lamp_metres, tree_metres;
    int32_t parked_percent, furniture_percent;
    struct recipe_weights furniture;
    bool crossings;
};

// From a street's middle to the outer edge of its lanes, and to that of its footway.
static inline int32_t street_lanes_reach(const struct street_type *type) {
    return type->median_metres / 2 + type->lanes * type->lane_metres;
}

static inline int32_t street_half_width(const struct street_type *type) {
    return street_lanes_reach(type) + type->strip_metres + type->footway_metres;
}

struct district {
    const char *name;
    int32_t layout, street;
    int32_t tall_layout, tall_storeys;
    int32_t weight, harbour_weight;
    struct recipe_range ring_percent;
    bool in_every_city;
    struct recipe_range block_length, block_breadth;
    int32_t bend_percent;
    struct recipe_range bend_waves;
    bool crooked;
};

struct town_greenery {
    int32_t lawn, waterside, leaves;
    struct recipe_weights street_trees, trees;
};

struct street_materials {
    int32_t asphalt, junction, lane, inner_lane, outer_lane, crossing, stop_line, bay, kerb;
    int32_t bed, far_paving, promenade, quay_wall, rail;
};

struct street_rules {
    struct recipe_weights avenues, main_avenues, parked;
    struct recipe_range quarter_metres, stretch_percent;
    int32_t steepest_percent;
    int32_t quays_from_density, signals_from_density;
    int32_t signal, bench, quay_lamp;
    struct street_materials materials;
};

struct greenery_by_climate {
    union {
        struct {
            struct town_greenery snowy, cold, temperate, tropical, arid;
        };
        struct town_greenery of[CLIMATE_ZONES];
    };
};

struct streets_recipe {
    RECIPE_LIST(struct district) districts;
    RECIPE_LIST(struct street_type) street_types;
    struct street_rules streets;
    struct greenery_by_climate town_greenery;
};
