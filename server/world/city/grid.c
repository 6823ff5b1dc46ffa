#include "server/world/city/grid.h"

#include "server/world/city/streets_recipe.h"
#include "server/world/recipe.h"

enum { JITTER_DIVISOR = 9 }; // a street strays from its place by up to this part of the pitch

struct street_grid grid_choose(const struct world *world, const int32_t origin[2], uint16_t heading,
                               struct rng *rng) {
    const struct street_rules *rules = &world->recipe->streets->streets;
    struct street_grid grid = {
        rng_bits(rng),
        {origin[0], origin[1]},
        heading,
        rotation_of(heading),
        .pitch = {world->settings.block_metres, world->settings.block_metres}};
    int stretched = rng_between(rng, AXIS_X, AXIS_Z);
    grid.pitch[stretched] = grid.pitch[stretched] * rng_in_range(rng, rules->stretch_percent) / 100;

    for (int axis = 0; axis < 2; axis++) {
        int32_t pitch = grid.pitch[axis], fewest = (LEAST_QUARTER_METRES + pitch - 1) / pitch;
        int32_t cells = (int32_t)round_div(rng_in_range(rng, rules->quarter_metres), pitch);
        grid.cells[axis] = CLAMP(cells, MAX(fewest, 2), MAX_QUARTER_CELLS);
    }
    return grid;
}

int32_t grid_line(const struct street_grid *grid, int axis, int32_t index) {
    int32_t pitch = grid->pitch[axis];
    if (grid_is_avenue(grid, axis, index))
        return index * pitch;
    struct rng rng = grid_rng(grid, RANDOM_LINE, index, axis);
    return index * pitch + rng_between(&rng, -pitch / JITTER_DIVISOR, pitch / JITTER_DIVISOR);
}

struct point grid_to_world(const struct street_grid *grid, int32_t x, int32_t z) {
    return point_plus(point_at_metres(grid->origin[AXIS_X], 0, grid->origin[AXIS_Z]),
                      rotated(point_at_metres(x, 0, z), grid->rotation));
}

struct point grid_quarter_middle(const struct street_grid *grid, int32_t column, int32_t row) {
    int32_t width = grid_quarter_metres(grid, AXIS_X), depth = grid_quarter_metres(grid, AXIS_Z);
    return grid_to_world(grid, column * width + width / 2, row * depth + depth / 2);
}

void grid_quarter_at(const struct street_grid *grid, int32_t x, int32_t z, int32_t quarter[2]) {
    struct point way = {(int64_t)x - grid->origin[AXIS_X], 0, (int64_t)z - grid->origin[AXIS_Z]};
    struct point place = unrotated(way, grid->rotation);
    quarter[AXIS_X] = (int32_t)floor_div(place.x, grid_quarter_metres(grid, AXIS_X));
    quarter[AXIS_Z] = (int32_t)floor_div(place.z, grid_quarter_metres(grid, AXIS_Z));
}

struct rect grid_quarters_touching(const struct street_grid *grid, struct rect area) {
    struct rect quarters = rect_nowhere();
    for (int corner = 0; corner < 4; corner++) {
        int32_t quarter[2];
        grid_quarter_at(grid, corner % 2 ? area.max[0] : area.min[0],
                        corner / 2 ? area.max[1] : area.min[1], quarter);
        quarters = rect_with(quarters, quarter[AXIS_X], quarter[AXIS_Z]);
    }
    return quarters;
}

bool grid_quarter_touches(const struct street_grid *grid, int32_t column, int32_t row,
                          struct rect area) {
    struct rect bounds = rect_nowhere();
    for (int corner = 0; corner < 4; corner++) {
        struct point at =
            grid_to_world(grid, (column + corner % 2) * grid_quarter_metres(grid, AXIS_X),
                          (row + corner / 2) * grid_quarter_metres(grid, AXIS_Z));
        bounds = rect_with(bounds, metres_of(at.x), metres_of(at.z));
    }
    return !rect_is_empty(rect_overlap(bounds, area));
}
