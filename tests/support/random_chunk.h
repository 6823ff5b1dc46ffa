// Chunks of random contents, which reach the ends of every range that chunk.h allows.
#pragma once

#include "common/chunk.h"
#include "common/hash.h"

// The chunk lasts until the next call. `most` caps the length of each of its lists.
struct chunk *random_chunk(struct rng *rng, bool has_grid, int32_t most);
