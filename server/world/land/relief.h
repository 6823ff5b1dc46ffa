// The shape and climate of the land, as functions of place.
#pragma once

#include "server/world/land/fraction.h"
#include "server/world/land/rivers.h"

// Each noise has a salt of its own.
enum noise_name {
    NOISE_CONTINENT,
    NOISE_UPLIFT,
    NOISE_GULLIES,
    NOISE_CRAGS,
    NOISE_HILLINESS,
    NOISE_HILLS,
    NOISE_HUMMOCKS,
    NOISE_MEANDERS,
    NOISE_HEAT,
    NOISE_DUNES,
    NOISE_WIND,
    NOISE_MESAS,
    NOISE_WOODS,
    NOISE_PATCHES,
    NOISE_VARIETY,
    NOISE_TUNNELS,
    NOISE_TUNNEL_DEPTH,
    NOISE_LEDGES,
    NOISE_RIVERS,
    NOISE_TREES,
    NOISE_COUNT,
};

// What a world's seed and settings come to.
struct land_params {
    int32_t salts[NOISE_COUNT];
    int32_t sea_level; // the continent noise at the coast
    int32_t mountain_metres;
    bool flat; // low hills and no deserts, for an endless city
};

// All but the height are fractions.
enum field {
    FIELD_HEIGHT,
    FIELD_INLAND,  // 0 at the coast and below it at sea; about a hundredth in 400 m
    FIELD_HEAT,    // 0 is temperate; see the thresholds below
    FIELD_WOODS,   // the share of the ground that trees would cover
    FIELD_PATCHES, // fine noise that frays the edges between materials
    FIELD_VARIETY, // slow noise that picks the kind of tree and rock, and where caves are
    FIELD_COUNT,
};

enum { HEAT_DESERT = PERCENT(24), HEAT_CONIFERS = PERCENT(-18) };
enum { HEAT_TREE_LINE = PERCENT(-58), HEAT_SNOW = PERCENT(-68) };

enum { WIDEST_VECTOR = 16, MAX_POINTS = GROUND_SIDE * GROUND_SIDE };

// Places in metres, and what the land is like there. Kernels want them padded to whole vectors.
struct points {
    _Alignas(64) int32_t x[MAX_POINTS];
    int32_t z[MAX_POINTS];
    int32_t bank[MAX_POINTS]; // REACH_PER_METRE to the nearest river or lake; below 0 in it
    int32_t fields[FIELD_COUNT][MAX_POINTS + WIDEST_VECTOR];
    int32_t count;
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
