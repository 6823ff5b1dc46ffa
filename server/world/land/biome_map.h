// Fields over a ground's lattice. Noise is the costly part and has nothing finer than a few metres,
// so it is taken no closer than at SAMPLE_LEVEL, and finer lattices are filled in between.
#pragma once

#include "server/world/land/relief.h"

enum { SAMPLE_LEVEL = 2 };

typedef int32_t plane[GROUND_SIDE][GROUND_SIDE];

// Indexed as the ground is, which holds the heights.
struct biome_map {
    _Alignas(64) plane inland;
    plane heat, woods, patches, variety;
};

// Fills a plane for the ground's lattice from one field of the points around it, `stride` to a row.
typedef void upsample_kernel(const int32_t *field, int32_t stride, const struct ground *ground,
                             plane to);
VECTOR_DECLARE(upsample_kernel, upsample);
