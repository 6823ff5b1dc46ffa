// The smooth hillside that a chunk's steps of voxels stand for. From afar they are lit as it is,
// or they would draw contours and moire.
#pragma once

#include <cglm/types.h>

#include "client/render/scene/columns.h"

// The ground's heights, summed from the chunk's corner up to but not including each cell.
struct hillside {
    int32_t sums[CHUNK_CELLS + 1][CHUNK_CELLS + 1];
};

void hillside_measure(struct hillside *hillside, const struct chunk *chunk,
                      const struct columns *columns);

void hillside_normal(const struct hillside *hillside, int x, int z, vec3 normal);
