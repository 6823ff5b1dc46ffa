// The recipe's section for the roads between towns. Lengths are kept in ticks, but for the two that
// say otherwise.
#pragma once

#include "common/ribbon.h"
#include "server/world/recipe.h"
#include "server/world/section_recipe.h"

// Models; NO_NAME for none.
struct road_signs {
    int32_t bend_left, bend_right, chevron_left, chevron_right;
    int32_t junction, give_way, speed, tunnel, town, village;
};

struct road_materials {
    int32_t lane, solid_lane, plain, marking, shoulder, lining, portal;
    int32_t distant; // a block
};

struct highways {
    int32_t steepest_percent;
    int32_t strait_metres; // in metres
    int32_t lane_metres, shoulder_metres, cutting_metres, embankment_metres;
    struct road_materials materials;

    const struct recipe_section *guard_rail;
    struct road_signs signs;
    int32_t marker, marker_metres, tunnel_light, tunnel_light_metres;
    int32_t bend_sign_metres;

    int32_t half_width; // of the asphalt
};

struct villages {
    bool exist;
    int32_t spacing_metres; // in metres
    int32_t slope_percent;
    int32_t houses, green; // layouts
    int32_t lane, footway, lamp;
};

struct highways_recipe {
    struct highways highways;
    struct villages villages;
};
