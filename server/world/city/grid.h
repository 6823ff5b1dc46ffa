// A city's grid: two families of lines on its own axes, of which it builds the parts that it
// needs. Line `index` of an axis crosses that axis, and line 0 runs through the centre. Every few
// lines are avenues, which bound the quarters. Places are in metres.
#pragma once

#include "server/world/city/random.h"

enum { MAX_QUARTER_CELLS = 6, LEAST_QUARTER_METRES = 224 };

struct street_grid {
    uint64_t seed;
    int32_t origin[2]; // in the world
    uint16_t heading;
    struct rotation rotation;
    int32_t pitch[2]; // the mean distance between lines
    int32_t cells[2]; // between one avenue and the next
};

struct street_grid grid_choose(const struct world *world, const int32_t origin[2], uint16_t heading,
                               struct rng *rng);

// Choices that follow from a place in the grid.
static inline struct rng grid_rng(const struct street_grid *grid, int stream, int32_t column,
                                  int32_t row) {
    return rng_of_stream(grid->seed, stream, column, row);
}

static inline int32_t grid_quarter_metres(const struct street_grid *grid, int axis) {
    return grid->pitch[axis] * grid->cells[axis];
}

static inline bool grid_is_avenue(const struct street_grid *grid, int axis, int32_t index) {
    return index % grid->cells[axis] == 0;
}

// The quarter that holds the cell after a line. It is also the number of the last avenue.
static inline int32_t grid_quarter_of(const struct street_grid *grid, int axis, int32_t index) {
    return (int32_t)floor_div(index, grid->cells[axis]);
}

int32_t grid_line(const struct street_grid *grid, int axis, int32_t index);

// From a line to the next.
static inline int32_t grid_gap(const struct street_grid *grid, int axis, int32_t index) {
    return grid_line(grid, axis, index + 1) - grid_line(grid, axis, index);
}

// In ticks, and at height 0.
struct point grid_to_world(const struct street_grid *grid, int32_t x, int32_t z);
struct point grid_quarter_middle(const struct street_grid *grid, int32_t column, int32_t row);

// The quarters that an area of the world may touch, and whether one of them does.
struct rect grid_quarters_touching(const struct street_grid *grid, struct rect area);
bool grid_quarter_touches(const struct street_grid *grid, int32_t column, int32_t row,
                          struct rect area);

// The quarter that holds a place in the world.
void grid_quarter_at(const struct street_grid *grid, int32_t x, int32_t z, int32_t quarter[2]);
