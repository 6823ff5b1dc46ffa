// The land's two kinds of fixed-point number.
#pragma once

#include "server/world/ground.h"

enum { FRACTION_BITS = 15, ONE = 1 << FRACTION_BITS };
enum { LAST_ROUNDED_LEVEL = 7 };                  // above it, the heights of grids get no coarser
enum { DEEPEST_BED = -480, HIGHEST_LAND = 3500 }; // metres; trees still fit under WORLD_TOP

#define PERCENT(share) ((share)*ONE / 100)
#define PER_MILLE(share) ((share)*ONE / 1000)
#define METRES(height) ((height)*GROUND_PER_METRE)

// A ramp's slope, rounded up so that it reaches ONE.
static inline int32_t ramp_gain(int32_t from, int32_t to) {
    return ONE * ONE / (to - from) + (from < to ? 1 : -1);
}
