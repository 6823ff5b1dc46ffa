// The two pictures that give a grid its detail, with a texel to a cell, however coarsely it is
// drawn.
#pragma once

#include "client/render/pyramid.h"
#include "common/assets.h"
#include "common/chunk.h"

enum { PAINT_LEVELS = 6 }; // the mipmaps that have two texels to blend between

enum {
    PAINT_COLOUR, // and in alpha the share that lamps light
    PAINT_FORM,   // the normal's X and Z, water's depth, the label
    PAINTS,
};

enum { DRIEST_SHORE = 122 }; // water's depth, as a byte, where shaders stop showing any

struct grid_paint {
    struct texel cells[PYRAMID_TEXELS(CHUNK_CELLS)][PAINTS]; // two pyramids, interleaved
    bool wet;
};

void grid_paint(struct grid_paint *paint, const struct chunk *chunk, const struct assets *assets);
