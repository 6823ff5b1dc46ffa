#include "client/render/scene/grids.h"

#include "common/basics.h"

static float surface_at(const struct grid *grid, int x, int z) {
    return (float)MAX(grid->height[z][x], 0) / GRID_UNITS_PER_METRE;
}

// The points that doubling the step to `step` drops lie half way along an edge or a diagonal.
static float error_of_doubling(const struct grid *grid, int step) {
    float worst = 0;
    for (int z = 0; z < GRID_POINTS; z += step / 2)
        for (int x = 0; x < GRID_POINTS; x += step / 2) {
            int dx = x % step, dz = z % step;
            float between =
                (surface_at(grid, x - dx, z - dz) + surface_at(grid, x + dx, z + dz)) / 2;
            worst = glm_max(worst, fabsf(between - surface_at(grid, x, z)));
        }
    return worst;
}

struct scene_grid *scene_grid_create(const struct chunk *chunk, const struct assets *assets) {
    struct scene_grid *grid = or_exit(malloc(sizeof *grid));
    grid->errors[0] = 0;
    for (int step = 1; step < GRID_STEPS; step++)
        grid->errors[step] = grid->errors[step - 1] + error_of_doubling(chunk->grid, 1 << step);
    grid_paint(&grid->paint, chunk, assets);
    return grid;
}
