// The height of a town's streets: the land, smoothed until it is gentle everywhere.
#pragma once

#include "server/world/geometry.h"

enum { SLOPE_LEVEL = 7, SLOPE_STEP = 1 << SLOPE_LEVEL, MAX_SLOPE_KNOTS = 64 };
enum { LOWEST_STREET = 5 * FINE_PER_METRE };

// A quadratic B-spline over a lattice of the world. Beyond the lattice its edge carries on.
struct slope {
    int32_t corner[2]; // metres, of the first knot
    int32_t side;      // knots each way; with none the town is flat, at LOWEST_STREET
    int16_t knots[MAX_SLOPE_KNOTS][MAX_SLOPE_KNOTS]; // fine
};

// Fits it to the land within `reach` metres of a place. Along X or Z it rises by at most `percent`.
struct planner;
void slope_survey(struct planner *planner, const int32_t centre[2], int32_t reach, int32_t percent,
                  struct slope *slope);

// The place and the height are in ticks.
int32_t slope_height(const struct slope *slope, int64_t x, int64_t z);

// The slope by which it rises from a place, along a heading.
int32_t slope_towards(const struct slope *slope, struct point at, uint16_t heading);
