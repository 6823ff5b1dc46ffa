// What is solid in a chunk of voxels, rebuilt from its mesh: in each column the faces that look
// down and up are where its runs of solid cells begin and end.
#pragma once

#include <stddef.h>

#include "common/chunk.h"

// Cells from `bottom` up to but not including `top`. The ground's bottom is WORLD_BOTTOM.
struct solid_run {
    int16_t bottom, top;
    uint8_t block; // of its top face
};

struct columns {
    size_t memory; // bytes, of the one allocation that this is
    uint32_t starts[CHUNK_CELLS * CHUNK_CELLS + 1];
    struct solid_run runs[];
};

// The caller frees the result, which is NULL if memory ran out. With a grid there are no runs.
struct columns *columns_of(const struct chunk *chunk);

// A column's runs, lowest first. They never overlap.
struct column {
    const struct solid_run *runs;
    uint32_t count;
};

// X and Z are from 0 to 63.
static inline struct column column_at(const struct columns *columns, int x, int z) {
    const uint32_t *start = &columns->starts[z * CHUNK_CELLS + x];
    return (struct column){&columns->runs[start[0]], start[1] - start[0]};
}

static inline bool column_is_solid(struct column column, int y) {
    uint32_t i = 0;
    while (i < column.count && column.runs[i].top <= y)
        i++;
    return i < column.count && column.runs[i].bottom <= y;
}
