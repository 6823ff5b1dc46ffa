// Ribbons and pads at the ends of their ranges.
#pragma once

#include "common/chunk.h"
#include "common/hash.h"

// Gives a chunk so many tries at each, through the builder, which leaves out what is too much.
// They last until the next call.
void give_random_works(struct chunk *chunk, struct rng *rng, int32_t count);
