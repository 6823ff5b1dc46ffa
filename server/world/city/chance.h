// The planner's random choices. Each follows from the world, the kind of choice and a place.
#pragma once

#include "common/hash.h"
#include "server/world/city/geometry.h"
#include "server/world/world.h"

enum choice {
    CHOICE_LINE,
    CHOICE_AVENUE,
    CHOICE_SITE,
    CHOICE_DISTRICT,
    CHOICE_BOROUGH,
    CHOICE_QUARTER,
    CHOICE_BLOCK,
    CHOICE_LOT,
    CHOICE_BUILDING,
    CHOICE_TILE,
    CHOICE_JUNCTION,
    CHOICE_TREES,
    CHOICE_FIELD,
    CHOICE_FARM,
    CHOICE_SOIL,
    CHOICE_TRAFFIC, // and the three after it, by heading
};

static inline struct rng rng_for(const struct world *world, int choice, int32_t x, int32_t z) {
    return (struct rng){hash_point(world->seed ^ (uint64_t)(choice + 1) << 48, x, z)};
}

static inline bool rng_percent(struct rng *rng, int32_t percent) {
    return rng_between(rng, 0, 99) < percent;
}

// From 0 to 255, changing smoothly between random values that lie 2^`scale` apart.
static inline int32_t smooth_chance(const struct world *world, int choice, int32_t x, int32_t z,
                                    int scale) {
    int32_t corners[4], step = 1 << scale, across = x & (step - 1), down = z & (step - 1);
    for (int i = 0; i < 4; i++)
        corners[i] = rng_for(world, choice, (x >> scale) + i % 2, (z >> scale) + i / 2).state & 255;
    int32_t upper = corners[0] * (step - across) + corners[1] * across;
    int32_t lower = corners[2] * (step - across) + corners[3] * across;
    return (upper * (step - down) + lower * down) >> 2 * scale;
}
