// Voxels as the mesher takes them. A chunk's column is a stack of slabs, of which only those near
// the surface are made, one after another in the same memory.
#pragma once

#include "common/chunk.h"

enum { SLAB_LAYERS = 64, SLAB_SLICES = 1 + CHUNK_CELLS + 1, FACINGS = FACE_WATER };

// The cells of one Z. A row runs along X, and is one vector to fill and one 64-bit mask to mesh.
// A block is an opaque byte, and 0 is air.
struct slice {
    _Alignas(64) uint8_t rows[1 + SLAB_LAYERS + 1][CHUNK_CELLS]; // [y + 1][x], y from -1 to 64
    uint8_t borders[2][SLAB_LAYERS]; // [0][y] is the cell at x = -1, and [1][y] that at x = 64

    // Only rows with bottom <= y < top are read, so only they need filling, borders included.
    // Those above count as air. Those below count as solid and give no faces, so they must lie
    // under the lowest air of this slice and of the two beside it. -1 <= bottom <= top <= 65.
    int32_t bottom, top;
};

// 64 x 64 x 64 cells inside a shell of their neighbours. Of the shell it matters only what is air:
// it hides faces and gives none, so nothing shows where slabs or chunks meet.
struct slab {
    struct slice slices[SLAB_SLICES]; // [z + 1], z from -1 to 64
    int32_t y;                        // of layer 0, in cells above sea level; any number
};

// A bit for each cell of a slice, a mask to a layer. Vectors may be read from layers -1 and 64 too.
enum { LAYER_PADDING = 8 };

struct layer_masks {
    _Alignas(64) uint64_t padded[LAYER_PADDING + SLAB_LAYERS + LAYER_PADDING];
};

// Each coordinate is from -1 to 64, but the borders along X have no layers -1 and 64.
static inline uint8_t *slab_cell(struct slab *slab, int x, int y, int z) {
    struct slice *slice = &slab->slices[z + 1];
    return x < 0 || x >= CHUNK_CELLS ? &slice->borders[x > 0][y] : &slice->rows[y + 1][x];
}
