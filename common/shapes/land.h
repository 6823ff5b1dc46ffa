// What the shapes of land share. A block's texture hangs on the world's axes, so that it runs on
// over quads, chunks and levels.
#pragma once

#include "common/shapes.h"

// Seen from above, a texture has -Z at its top.
static inline struct corner level_corner(float x, float y, float z) {
    return (struct corner){{x, y, z}, {x / BLOCK_TILE_METRES, z / BLOCK_TILE_METRES}};
}

// Whether, on a wall seen from outside, its axis grows to the right.
static inline bool runs_rightwards(enum quad_group facing) {
    return facing == FACE_POS_Z || facing == FACE_NEG_X;
}

// A wall of one block. Metres.
struct wall {
    enum quad_group facing;
    uint8_t block;
    float plane;    // along the axis that it faces
    float from, to; // along the other level axis, ascending
    float bottom, top_at_from, top_at_to;
};

void shape_wall(const struct wall *wall, struct polygon_sink sink);

static inline struct corner grid_corner(const struct chunk *chunk, int x, int z) {
    int32_t cell = key_cell_metres(chunk->key);
    return level_corner((float)(x * cell), (float)chunk->grid->height[z][x] / GRID_UNITS_PER_METRE,
                        (float)(z * cell));
}

// X and Z of the points of a square's two triangles.
static const uint8_t SQUARE_POINTS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};

static inline uint8_t square_block(const struct grid *grid, int x, int z, int step) {
    return grid->material[z + step / 2][x + step / 2];
}
