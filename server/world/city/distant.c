// A city from far away, where a cell is half a block wide or more and few buildings are listed.
// The others become the colour and the height of the ground.
#include "server/world/city/grading.h"
#include "server/world/city/tally.h"

enum { WHOLE = 64 }; // a cell's tally adds up to this

// What a row or a column of cells holds.
struct band {
    int32_t block;   // the index of the one at its middle
    int32_t asphalt; // of WHOLE
    int32_t street;  // the same, with the pavements
};

static int32_t overlap(struct line line, int32_t half_width, int32_t from, int32_t to) {
    return MAX(MIN(line.place + half_width, to) - MAX(line.place - half_width, from), 0);
}

// The streets' exact shares, so that they never beat against the cells.
static struct band band_at(const struct world *world, int axis, int32_t from, int32_t cell) {
    int32_t to = from + cell, asphalt = 0, street = 0, last = line_before(world, axis, to) + 1;
    for (int32_t index = line_before(world, axis, from); index <= last; index++) {
        struct line line = line_at(world, axis, index);
        asphalt += overlap(line, line.lanes * TILE, from, to);
        street += overlap(line, line_half_width(line), from, to);
    }
    return (struct band){line_before(world, axis, from + cell / 2), asphalt * WHOLE / cell,
                         street * WHOLE / cell};
}

static int32_t either(int32_t a, int32_t b) {
    return a + b - a * b / WHOLE;
}

static uint64_t greenery(enum shade floor, int32_t share) {
    return tally_of(SHADE_LEAVES, share / 4) + tally_of(floor, share - share / 4);
}

static uint64_t tally_block(struct block block, struct band across, struct band down) {
    if (block.use == BLOCK_GROVE)
        return greenery(SHADE_GRASS, WHOLE);
    int32_t asphalt = either(across.asphalt, down.asphalt);
    int32_t street = MAX(either(across.street, down.street), asphalt), lot = WHOLE - street;
    bool leafy = block.use == BLOCK_PARK || block.house;
    int32_t paved = (street - asphalt) / (leafy ? 2 : 1);
    int32_t roof = block.use == BLOCK_PARK ? 0 : lot * (block.house ? 4 : 7) / 8;
    return tally_of(SHADE_ASPHALT, asphalt) + tally_of(SHADE_PAVING, paved) +
           tally_of(block.roof == ROOF_TILES ? SHADE_TILED_ROOF : SHADE_FLAT_ROOF, roof) +
           greenery(SHADE_LAWN, WHOLE - asphalt - paved - roof);
}

void lay_distant_city(struct planner *planner, const struct site *site, struct ground *ground,
                      struct rect cells) {
    int32_t cell = 1 << ground->level, top = site->y * METRE;
    const int32_t corner[2] = {ground->x, ground->z};
    struct band bands[2][GROUND_SIDE];
    for (int axis = 0; axis < 2; axis++)
        for (int32_t i = cells.min[axis]; i < cells.max[axis]; i++)
            bands[axis][i] = band_at(&planner->world, axis, corner[axis] + i * cell, cell);

    struct block block = {.column = INT32_MIN};
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t *height = &ground->height[row][column];
        if (*height > top || *height < MAX(top - 8 * METRE, 0))
            continue;
        struct band across = bands[AXIS_X][column], down = bands[AXIS_Z][row];
        if (block.column != across.block || block.row != down.block)
            block = block_zoned(planner, across.block, down.block);
        if (block.use == BLOCK_COUNTRY)
            continue;
        tally_paint(tally_block(block, across, down), ground, column, row);
        *height = top + block.density / 32 * METRE;
    }
}
