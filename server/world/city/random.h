// The planner's random choices. Each follows from the world, the kind of choice and a place.
#pragma once

#include "common/hash.h"
#include "server/world/geometry.h"
#include "server/world/world.h"

enum random_stream {
    RANDOM_LINE,
    RANDOM_AVENUE,
    RANDOM_SITE,
    RANDOM_GRID,
    RANDOM_BUSYNESS,
    RANDOM_BOROUGH,
    RANDOM_QUARTER,
    RANDOM_NEIGHBOURS,
    RANDOM_KEPT_QUARTER,
    RANDOM_THINNING,
    RANDOM_GRAIN,
    RANDOM_BEND,
    RANDOM_BLOCK,
    RANDOM_PARCEL,
    RANDOM_SIGNALS,
    RANDOM_SPECIES,
    RANDOM_TREES,
    RANDOM_PARKING,
    RANDOM_FURNITURE,
    RANDOM_CROSSING,
    RANDOM_SWAY,
    RANDOM_VILLAGE,
    RANDOM_FIELD,
    RANDOM_FARM,
    RANDOM_SOIL,
    RANDOM_NAME,
    RANDOM_NAME_FORM,
};

enum { STREAM_SHIFT = 48 };

static inline struct rng rng_of_stream(uint64_t seed, int stream, int32_t x, int32_t z) {
    return (struct rng){hash_point(seed ^ (uint64_t)(stream + 1) << STREAM_SHIFT, x, z)};
}

static inline struct rng rng_for(const struct world *world, int stream, int32_t x, int32_t z) {
    return rng_of_stream(world->seed, stream, x, z);
}

static inline bool rng_percent(struct rng *rng, int32_t percent) {
    return rng_between(rng, 0, 99) < percent;
}

// From 0 to 255, changing smoothly between random values that lie 2^`scale` apart.
static inline int32_t value_noise(const struct world *world, int stream, int32_t x, int32_t z,
                                  int scale) {
    int32_t corners[4], step = 1 << scale, across = x & (step - 1), down = z & (step - 1);
    for (int i = 0; i < 4; i++)
        corners[i] =
            rng_for(world, stream, (x >> scale) + i % 2, (z >> scale) + i / 2).state & UINT8_MAX;
    int32_t upper = corners[0] * (step - across) + corners[1] * across;
    int32_t lower = corners[2] * (step - across) + corners[3] * across;
    return (upper * (step - down) + lower * down) >> 2 * scale;
}
