// The rules for bare ground: what share of a cell each material would take.
#pragma once

#include "common/basics.h"
#include "server/world/land/cover.h"
#include "server/world/land/fixed_point.h"

// A vector of cells. Slopes are rises in GROUND_PER_METRE over one metre.
struct cells {
    lanes height, slope, inland, heat, woods, patches, variety, wild;
    lanes luck; // random bits, shared by the cells of a plot
    int32_t level;
};

INLINE lanes desert_share(const struct cells *cells) {
    return ramp(cells->heat + cells->variety / 16, HEAT_DESERT - PERCENT(3),
                HEAT_DESERT + PERCENT(3));
}

INLINE lanes beach_share(const struct cells *cells) {
    lanes reach = METRES(1) + (ramp(cells->inland, PER_MILLE(12), PER_MILLE(6)) >> 6);
    return ramp(cells->height - reach, METRES(1) / 2, -METRES(1) / 2);
}

// How much steeper than `limit` the ground is. Coarse lattices miss the steepest parts of it.
INLINE lanes excess_slope(const struct cells *cells, lanes limit) {
    return cells->slope - (limit * (32 - 3 * MAX(cells->level - SURVEY_LEVEL, 0)) >> 5);
}

// Soil holds less well in the cold, and sand hardly at all.
INLINE lanes rock_share(const struct cells *cells) {
    lanes steepest = 180 + (ramp(cells->heat, HEAT_SNOW, HEAT_TREE_LINE + ONE / 8) >> 8) -
                     (desert_share(cells) >> 9);
    return ramp(excess_slope(cells, steepest), -40, 40);
}

INLINE lanes snow_share(const struct cells *cells) {
    lanes cold = HEAT_SNOW - cells->heat + cells->variety / 6;
    lanes steepest = 230 + (clamp(cold, 0, ONE * 7 / 32) >> 5);
    return lesser(ramp(cold, PERCENT(-3), PERCENT(3)),
                  ramp(excess_slope(cells, steepest), 35, -35));
}

INLINE lanes dark_share(const struct cells *cells) {
    return ramp(cells->variety / 48 + excess_slope(cells, all(360)), -150, 150) &
           (cells->heat < HEAT_DESERT - PERCENT(6));
}

INLINE lanes stone_of(const struct cells *cells) {
    return choose(cells->heat > HEAT_DESERT - PERCENT(6), all(MATERIAL_SANDSTONE),
                  all(MATERIAL_ROCK));
}
