// The two pictures that give a grid its detail, with a texel to a cell, however coarsely it is
// drawn.
#pragma once

#include "common/assets.h"
#include "common/chunk.h"

struct grid_paint {
    uint8_t colours[CHUNK_CELLS][CHUNK_CELLS][4]; // and in alpha the share that lamps light
    uint8_t forms[CHUNK_CELLS][CHUNK_CELLS][4];   // the normal's X and Z, water's depth, the label
    bool wet;
};

void grid_paint(struct grid_paint *paint, const struct chunk *chunk, const struct assets *assets);
