// The ground at a lattice of points, as it passes through the layers: the terrain gives the base
// height, the region plan grades it, and then it becomes voxels or a grid.
#pragma once

#include <assert.h>

#include "server/world/world.h"

enum { GROUND_METRE_BITS = 8, GROUND_PER_METRE = 1 << GROUND_METRE_BITS };
enum { GROUND_SIDE = 80 }; // a chunk, and room around it for the trees that reach in
enum { UNTOUCHED = 255 };

// Sample [row][column] lies at (x + (column << level), z + (row << level)) metres, and stands for
// the cell whose least corner that is. It depends on its place and level alone, not on the lattice.
struct ground {
    int32_t x, z; // multiples of the cell's size
    int32_t level;
    int32_t columns, rows;
    bool bored; // if not, `bore_floor` and `bore_ceiling` hold nothing

    _Alignas(64) int32_t height[GROUND_SIDE][GROUND_SIDE];
    // Where the plan builds; the terrain leaves these as UNTOUCHED, air and no blend.
    uint8_t wild[GROUND_SIDE][GROUND_SIDE]; // trees, caves and overhangs fade out towards 0
    uint8_t block[GROUND_SIDE][GROUND_SIDE];
    uint8_t other[GROUND_SIDE][GROUND_SIDE]; // for grids: see struct grid
    uint8_t blend[GROUND_SIDE][GROUND_SIDE];

    // A road's tunnel is the hollow of the columns whose ceiling is above their floor.
    _Alignas(64) int32_t bore_floor[GROUND_SIDE][GROUND_SIDE];
    int32_t bore_ceiling[GROUND_SIDE][GROUND_SIDE];
};

static inline void ground_place(struct ground *ground, int32_t level, int32_t x, int32_t z,
                                int32_t columns, int32_t rows) {
    assert(columns >= 1 && columns <= GROUND_SIDE && rows >= 1 && rows <= GROUND_SIDE);
    assert(((x | z) & ((1 << level) - 1)) == 0);

    ground->level = level;
    ground->x = x;
    ground->z = z;
    ground->columns = columns;
    ground->rows = rows;
}
