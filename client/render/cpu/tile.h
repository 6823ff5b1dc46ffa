// A part of the screen that one thread draws by itself, and that fits in its cache. First all items
// are rasterised, which finds each pixel's owner. Then each pixel is shaded, once.
#pragma once

#include "client/render/cpu/job.h"
#include "common/vector_path.h"

enum { TILE_WIDTH = 160, TILE_HEIGHT = 120, TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT };

// Pixels lie in square blocks, a cache line each.
enum { BLOCK_SIDE = 4 };

static inline int tile_index(int x, int y) {
    int within = y & (BLOCK_SIDE - 1);
    return (y - within) * TILE_WIDTH + ((x & -BLOCK_SIDE) + within) * BLOCK_SIDE +
           (x & (BLOCK_SIDE - 1));
}

struct visibility {
    _Alignas(64) float nearness[TILE_PIXELS]; // 1 / depth
    int32_t owners[TILE_PIXELS];
};

// Wide enough for the corners of a row of blocks, in whole vectors.
enum { SKY_LATTICE_WIDTH = (TILE_WIDTH / BLOCK_SIDE / BATCH + 1) * BATCH };

struct raster_tile {
    struct visibility solids;
    struct visibility water; // what lies before them, if `has_water`
    bool has_water;

    const struct raster_job *job;
    int x, y, width, height; // on the screen, from its bottom left; the size is of whole blocks

    // These have whole numbers at the centres of the tile's pixels.
    mat3 to_screen; // from a position to (x * depth, y * depth, depth)
    mat3 to_ray;    // and back

    // The clear sky at the corners of the blocks, by channel.
    float sky[TILE_HEIGHT / BLOCK_SIDE + 1][3][SKY_LATTICE_WIDTH];
};

typedef void tile_kernel(struct raster_tile *tile);

// Finds the owners, and for a picture also shades them and writes it.
VECTOR_DECLARE(tile_kernel, tile_draw);

// Writes the job's layers from the owners.
void tile_write_layers(const struct raster_tile *tile);
