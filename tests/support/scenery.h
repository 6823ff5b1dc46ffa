// Scenes for queries, filled with no server and no selection.
#pragma once

#include "client/lib/scene.h"
#include "common/hash.h"

// Checks and copies it, as the decoder does. Its quads may be made by hand. The caller frees it.
struct chunk *chunk_off_the_wire(const struct chunk *chunk);

// Shows a copy of the chunk, as it would come off the wire.
void scene_show(struct query_scene *scene, const struct chunk *chunk);

// In steps of a power of two, so that it can be added to 10^9 without rounding.
static inline double real_between(struct rng *rng, double low, double high) {
    return low + (high - low) * rng_between(rng, 0, 1 << 16) / (1 << 16);
}
