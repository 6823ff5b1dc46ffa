// Buildings that no recipe made.
#pragma once

#include "common/chunk.h"
#include "common/hash.h"

// Half of the time an end of the range.
static inline int32_t often_extreme(struct rng *rng, int32_t low, int32_t high) {
    int32_t choice = rng_between(rng, 0, 3);
    return choice == 0 ? low : choice == 1 ? high : rng_between(rng, low, high);
}

// With a lobby, storeys of 4 m and the tiles of one facade of buildings.png, counted from 0.
struct building_type tiled_type(int facade);

// On a regular polygon whose corners lie `radius` metres from the origin. It has spotlights.
struct building regular_building(int radius, int sides, int storeys);

// At the origin, and otherwise anything that a chunk may hold.
void random_building(struct rng *rng, struct building *building);
