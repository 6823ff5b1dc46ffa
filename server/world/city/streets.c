#include "server/world/city/streets.h"

// Each run of AVENUE_SPACING lines has one avenue, never at its ends.
static int32_t avenue_of_run(const struct world *world, int axis, int32_t index) {
    int32_t run = (int32_t)floor_div(index, AVENUE_SPACING);
    struct rng rng = rng_for(world, RANDOM_AVENUE, run, axis);
    return run * AVENUE_SPACING + rng_between(&rng, 1, AVENUE_SPACING - 2);
}

struct line line_at(const struct world *world, int axis, int32_t index) {
    int32_t pitch = world->settings.block_metres, place = index * pitch + TILE / 2;
    if (index == avenue_of_run(world, axis, index))
        return (struct line){snap_to_tile(place), 2};
    struct rng rng = rng_for(world, RANDOM_LINE, index, axis);
    return (struct line){snap_to_tile(place + rng_between(&rng, -pitch / 6, pitch / 6)), 1};
}

int32_t line_before(const struct world *world, int axis, int32_t metres) {
    int32_t pitch = world->settings.block_metres;
    int32_t nearest = (int32_t)floor_div(metres + pitch / 2, pitch);
    return nearest - (line_at(world, axis, nearest).place > metres);
}

int32_t avenue_near(const struct world *world, int axis, int32_t metres) {
    return avenue_of_run(world, axis, line_before(world, axis, metres));
}

static struct rect between_lines(const struct world *world, int32_t column, int32_t row,
                                 bool inside_pavements) {
    struct rect rect;
    for (int axis = 0; axis < 2; axis++) {
        int32_t index = axis == AXIS_X ? column : row;
        struct line first = line_at(world, axis, index), next = line_at(world, axis, index + 1);
        rect.min[axis] = first.place + (inside_pavements ? line_half_width(first) : 0);
        rect.max[axis] = next.place - (inside_pavements ? line_half_width(next) : 0);
    }
    return rect;
}

struct rect block_extent(const struct world *world, int32_t column, int32_t row) {
    return between_lines(world, column, row, false);
}

struct rect block_lot(const struct world *world, int32_t column, int32_t row) {
    return between_lines(world, column, row, true);
}

struct rect blocks_touching(const struct world *world, struct rect area) {
    struct rect blocks;
    for (int axis = 0; axis < 2; axis++) {
        blocks.min[axis] = line_before(world, axis, area.min[axis]);
        blocks.max[axis] = line_before(world, axis, area.max[axis] - 1) + 1;
    }
    return blocks;
}
