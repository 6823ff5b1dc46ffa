// A part of the screen that one thread draws by itself, and that fits in its cache.
#pragma once

#include "client/render/raster/raster.h"

enum { TILE_WIDTH = 160, TILE_HEIGHT = 120, TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT };

// Pixels from `first` to `last`, both included, in X and Y.
struct pixel_box {
    int first[2], last[2];
};

// Has whole numbers at the centres of pixels, counted from a corner of its own.
struct lens {
    mat3 to_screen; // from a position to (x * depth, y * depth, depth)
    mat3 to_ray;    // and back
};

// Pixels lie in blocks of 4 x 4, a cache line each.
struct tile {
    _Alignas(64) float nearness[TILE_PIXELS]; // 1 / depth, or 0 where nothing is drawn
    int32_t owners[TILE_PIXELS];
    int32_t texels[TILE_PIXELS], normals[TILE_PIXELS]; // where a mesh is the owner
    const struct sitting *sitting;
    struct lens lens;
};

// Makes the piece the owner of each pixel where it is the nearest so far. It lies within `box`,
// and is no nearer than `nearness`.
typedef void tile_cover_kernel(struct tile *tile, const struct piece *piece, struct pixel_box box,
                               float nearness);
VECTOR_DECLARE(tile_cover_kernel, tile_cover);

// Writes all its pixels to the start of `picture`.
typedef void tile_shade_kernel(const struct tile *tile, const struct raster_picture *picture);
VECTOR_DECLARE(tile_shade_kernel, tile_shade);
