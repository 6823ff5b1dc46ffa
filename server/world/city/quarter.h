// A quarter is the land between four avenues. It has one district, and divides its cells of the
// grid among blocks. It is first zoned, which is cheap, and then fitted to the land.
#pragma once

#include "server/world/city/parcel.h"
#include "server/world/city/town.h"

enum cell_use {
    USE_COUNTRY, // outside the town, a hill in it, or out of its streets' reach
    USE_FRINGE,  // just outside, with a row of plots if a street runs by
    USE_WATER,
    USE_BANK,  // partly water
    USE_QUAY,  // the same, with a wall and a promenade
    USE_WHARF, // the same, filled in and built on
    // These have a street all round them.
    USE_PARK,
    USE_LANDMARK,
    USE_BUILT,
};

static inline bool use_has_streets(enum cell_use use) {
    return use >= USE_PARK;
}

struct city_block {
    struct rect cells; // within the quarter
    enum cell_use use;
    int32_t density;
    int32_t storeys;
    // The distance from downtown in metres, times a random 1 to 3. The smaller, the taller: so the
    // towers of a skyline are found without looking at the rest of the city.
    int32_t skyline_rank;
};

struct quarter_cell {
    uint8_t use;
    uint8_t block; // its index, if it is a wharf or has streets
    uint8_t density;
    uint8_t wet_sides; // a bit for each compass: water lies under the line there
};

struct quarter {
    int32_t column, row;
    struct plan_frame frame;                 // from its north-west corner
    int32_t size[2];                         // in cells
    int32_t lines[2][MAX_QUARTER_CELLS + 1]; // in the frame

    const struct district *district;
    uint32_t palette;
    struct quarter_cell cells[MAX_QUARTER_CELLS][MAX_QUARTER_CELLS]; // [row][column]
    int block_count;
    struct city_block blocks[MAX_QUARTER_CELLS * MAX_QUARTER_CELLS];
};

static inline struct rect quarter_cells(const struct quarter *quarter) {
    return (struct rect){{0, 0}, {quarter->size[AXIS_X], quarter->size[AXIS_Z]}};
}

static inline bool block_is_tall(const struct district *district, const struct city_block *block) {
    return district->tall_layout != NO_NAME && block->use == USE_BUILT &&
           block->storeys >= district->tall_storeys;
}

// To the middle of the lines around some cells.
static inline struct rect quarter_extent(const struct quarter *quarter, struct rect cells) {
    const int32_t *across = quarter->lines[AXIS_X], *down = quarter->lines[AXIS_Z];
    return (struct rect){{across[cells.min[0]], down[cells.min[1]]},
                         {across[cells.max[0]], down[cells.max[1]]}};
}

// The cell that holds a place along an axis, or the nearest.
static inline int32_t quarter_cell_at(const struct quarter *quarter, int axis, int32_t place) {
    int32_t cell = 0;
    for (int32_t line = 1; line < quarter->size[axis]; line++)
        cell += place >= quarter->lines[axis][line];
    return cell;
}

static inline struct rect one_cell(int32_t column, int32_t row) {
    return (struct rect){{column, row}, {column + 1, row + 1}};
}

// As the town would have it if all its land were dry.
void quarter_zone(struct planner *planner, const struct town *town, int32_t column, int32_t row,
                  struct quarter *quarter);

// As it is. A memo, which lasts until one of another town or QUARTER_MEMOS away is asked for.
const struct quarter *quarter_at(struct planner *planner, const struct town *town, int32_t column,
                                 int32_t row);
