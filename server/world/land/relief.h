// The shape and climate of the land, as functions of place.
#pragma once

#include "server/world/land/land_params.h"
#include "server/world/land/rivers.h"

// All but the height are fractions.
enum field {
    FIELD_HEIGHT,
    FIELD_INLAND,  // 0 at the coast and below it at sea; see inland_of
    FIELD_HEAT,    // 0 is temperate; the recipe has the thresholds
    FIELD_WOODS,   // the share of the ground that trees would cover
    FIELD_PATCHES, // fine noise that frays the edges between materials
    FIELD_VARIETY, // slow noise that picks the kind of tree and rock, and where caves are
    FIELD_AIR,     // the heat, but for the cool of rivers; no lattice keeps it
    FIELD_COUNT,
};

enum { WIDEST_VECTOR = 16, MAX_POINTS = GROUND_SIDE * GROUND_SIDE };

// Places in metres, and what the land is like there. Kernels want them padded to whole vectors.
struct points {
    _Alignas(64) int32_t x[MAX_POINTS];
    int32_t z[MAX_POINTS];
    int32_t bank[MAX_POINTS]; // REACH_PER_METRE to the nearest river or lake; below 0 in it
    int32_t fields[FIELD_COUNT][MAX_POINTS + WIDEST_VECTOR];
    int32_t laid[MAX_POINTS], laid_share[MAX_POINTS]; // a heightmap's height, and its share
    int32_t count;
    bool is_laid; // or those two are not set
};

static inline void points_pad(struct points *points) {
    for (int32_t i = points->count; i % WIDEST_VECTOR; i++) {
        points->x[i] = points->x[i - 1];
        points->z[i] = points->z[i - 1];
    }
}

typedef void bank_kernel(const struct land_params *params, const struct reaches *reaches,
                         int32_t level, struct points *points);
VECTOR_DECLARE(bank_kernel, measure_banks);

// Given the banks, fills the first `field_count` fields, but for what is too fine for the level.
typedef void relief_kernel(const struct land_params *params, int32_t level, int field_count,
                           struct points *points);
VECTOR_DECLARE(relief_kernel, relief_at);

// Other fields, for the rivers: they run down a smoothed elevation.
enum { DRAINAGE_ELEVATION, DRAINAGE_INLAND, DRAINAGE_UPLIFT };

typedef void drainage_kernel(const struct land_params *params, struct points *points);
VECTOR_DECLARE(drainage_kernel, drainage_at);
