// The upright faces that a chunk's flat quads imply, as one bit for each cell.
//
// In each column the faces that look down and up are where runs of solid cells begin and end.
// Cells are numbered as the mesher visits them: by slab of 64 layers, then by Z, Y and X.
#pragma once

#include "common/chunk.h"

enum { SLAB_CELLS = CHUNK_CELLS * CHUNK_CELLS * CHUNK_CELLS, MAX_SLABS = 8 };

struct slabs {
    int32_t bottom; // the lowest layer's Y
    int32_t count;
};

static inline int32_t slabs_top(struct slabs slabs) {
    return slabs.bottom + slabs.count * CHUNK_CELLS;
}

static inline int32_t slabs_cells(struct slabs slabs) {
    return slabs.count * SLAB_CELLS;
}

struct faces {
    struct slabs slabs;
    uint64_t *solid, *open; // a word for each row along X
};

// How far the number of a cell is from that of the next along an axis, within one slab.
static inline int32_t cell_stride(int axis) {
    return axis == 0 ? 1 : axis == 1 ? CHUNK_CELLS : CHUNK_CELLS * CHUNK_CELLS;
}

// From 0 to 63, so Y is within its slab.
static inline int32_t cell_coordinate(uint32_t cell, int axis) {
    return (int32_t)(cell / cell_stride(axis) % CHUNK_CELLS);
}

static inline int32_t cell_number(struct slabs slabs, int32_t x, int32_t y, int32_t z) {
    int32_t layer = y - slabs.bottom;
    return (layer >> CHUNK_CELLS_LOG2) * SLAB_CELLS + z * cell_stride(2) +
           (layer & (CHUNK_CELLS - 1)) * cell_stride(1) + x;
}

static inline int32_t cell_y(struct slabs slabs, int32_t cell) {
    return slabs.bottom + cell / SLAB_CELLS * CHUNK_CELLS + cell_coordinate(cell, 1);
}

// The flat quads pass chunk_check. False if memory ran out.
bool faces_init(struct faces *faces, const struct chunk *chunk, struct slabs slabs);
void faces_free(struct faces faces);

// Opens the faces of one upright group, but for those on the chunk's sides: the cell that they
// look at is unknown.
void faces_open(struct faces faces, enum quad_group group);

static inline uint64_t *open_row(struct faces faces, uint32_t cell) {
    return &faces.open[cell / CHUNK_CELLS];
}

static inline bool face_is_open(struct faces faces, uint32_t cell) {
    return *open_row(faces, cell) >> cell % CHUNK_CELLS & 1;
}

// The greatest cell below `limit` whose face is open, or -1.
static inline int32_t face_open_before(struct faces faces, uint32_t limit) {
    const uint64_t *row = open_row(faces, limit);
    uint64_t open = *row & ((1ULL << limit % CHUNK_CELLS) - 1);
    while (!open && row > faces.open)
        open = *--row;
    return open ? (int32_t)(row - faces.open) * CHUNK_CELLS + 63 - __builtin_clzll(open) : -1;
}
