// The two pictures that give a grid its detail, with a texel to a cell, however coarsely it is
// drawn.
#pragma once

#include "client/render/pyramid.h"
#include "common/assets.h"
#include "common/chunk.h"

enum { SIGNED_BYTE_ZERO = 128 }; // a value from -1 to 1 is kept as this, plus half of 255 times it

// The channels of a form: the normal's X and Z and the square root of water's share of
// DEEPEST_WATER, all signed, and the label.
enum { FORM_X, FORM_Z, FORM_DEPTH, FORM_LABEL };

struct grid_paint {
    // In alpha, the square root of the share that lamps light.
    struct texel colours[PYRAMID_TEXELS(CHUNK_CELLS)];
    struct texel forms[PYRAMID_TEXELS(CHUNK_CELLS)];
    bool wet;
};

void grid_paint(struct grid_paint *paint, const struct chunk *chunk, const struct assets *assets);

static inline uint8_t signed_byte(float value) {
    return unit_byte(value / 2 + (float)SIGNED_BYTE_ZERO / UINT8_MAX);
}
