// One grid of street lines covers the whole world, and a city builds the parts that it needs.
// Line `index` of an axis crosses that axis, so the lines of AXIS_X run along Z.
#pragma once

#include "server/world/city/random.h"

enum {
    TILE = BLOCK_TILE_METRES, // the width of a lane or a pavement; all that is paved lies on it
    TILE_LOG2 = 2,
    USUAL_BLOCK_METRES = 64,
    AVENUE_SPACING = 5, // one line in so many is an avenue
};

static inline int32_t snap_to_tile(int32_t metres) {
    return metres & -TILE;
}

struct line {
    int32_t place; // of its middle, metres
    int32_t lanes; // each way: 1 for a street, 2 for an avenue
};

// From the middle to the far edge of the pavement or verge.
static inline int32_t line_half_width(struct line line) {
    return (line.lanes + 1) * TILE;
}

struct line line_at(const struct world *world, int axis, int32_t index);

// The index of the last line whose middle lies at or before a place.
int32_t line_before(const struct world *world, int axis, int32_t metres);

// The index of an avenue within a few lines of a place.
int32_t avenue_near(const struct world *world, int axis, int32_t metres);

// Block (column, row) lies between those lines and the next ones. These are its extent to the
// middle of the streets, its lot within the pavements, and the blocks that an area touches.
struct rect block_extent(const struct world *world, int32_t column, int32_t row);
struct rect block_lot(const struct world *world, int32_t column, int32_t row);
struct rect blocks_touching(const struct world *world, struct rect area);
