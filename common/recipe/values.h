// What the keys of a recipe become. All of it lasts as long as the recipe, and never changes.
#pragma once

#include <stdbool.h>

#include "common/hash.h"

enum { NO_NAME = -1, MAX_RECIPE_WEIGHT = 10000, MAX_HEIGHTS_SIDE = 8192 };

#define RECIPE_LIST(T)  \
    struct {            \
        T const *items; \
        int32_t count;  \
    }

struct recipe_range {
    int32_t low, high; // both included, and in order
};

// In the order of their names, so that a draw depends on nothing but the names and the weights.
struct recipe_weights {
    const struct recipe_weight {
        int32_t number, weight; // the weight is above zero
    } * items;
    int32_t count, total;
};

struct recipe_file {
    const char *path; // from the working folder, or from assets/recipes; NULL if left out
    bool is_built_in;
};

// A grey picture, top row first, from black at 0 to white at UINT16_MAX.
struct recipe_heights {
    int32_t width, height;
    const uint16_t *samples;
};

static inline int32_t rng_in_range(struct rng *rng, struct recipe_range range) {
    return rng_between(rng, range.low, range.high);
}

// The number that a roll from 0 to below `total` falls on, or NO_NAME if there are no weights.
static inline int32_t weights_at(const struct recipe_weights *weights, int32_t roll) {
    for (int32_t i = 0; i < weights->count; i++)
        if ((roll -= weights->items[i].weight) < 0)
            return weights->items[i].number;
    return NO_NAME;
}

static inline int32_t rng_weighted(struct rng *rng, const struct recipe_weights *weights) {
    return weights_at(weights, rng_between(rng, 0, weights->total - 1));
}
