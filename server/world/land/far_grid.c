#include "server/world/land/far_grid.h"

#include "common/basics.h"

enum { GROUND_PER_UNIT = GROUND_PER_METRE / GRID_UNITS_PER_METRE, CLEAR_WATER = METRES(24) };
enum { CELL_STEP_BITS = 4 };

// Heights are rounded to a sixteenth of a cell, which is all that the eye gets and far fewer bytes.
// None is 0, where land and water would fight for the same pixels.
static void fill_heights(const struct ground *ground, const struct cover *cover, struct grid *grid,
                         struct bounds *bounds) {
    int32_t step = GRID_UNITS_PER_METRE << MIN(ground->level, LAST_ROUNDED_LEVEL) >> CELL_STEP_BITS;
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++) {
            int32_t height = ground->height[z][x];
            int32_t canopy = ground->block[z][x] ? 0 : METRES(cover->canopy[z][x]);
            int32_t units = ((height + canopy) / GROUND_PER_UNIT + step / 2 - 1) & -step;
            units = height < 0 ? MIN(units, -step) : MAX(units, step);
            units &= height < -CLEAR_WATER ? -4 * step : -1; // too deep to be seen well
            grid->height[z][x] = (int16_t)units;
            lowest = MIN(lowest, units);
            highest = MAX(highest, units);
        }

    bounds->min[1] = (int32_t)floor_div(lowest, GRID_UNITS_PER_METRE);
    bounds->max[1] = MAX((highest + GRID_UNITS_PER_METRE - 1) / GRID_UNITS_PER_METRE, 0);
}

// In the plan's materials, air stands for whatever is there by nature.
static void fill_materials(const struct ground *ground, const struct cover *cover,
                           struct grid *grid) {
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            uint8_t natural = cover->material[z][x];
            uint8_t block = ground->block[z][x];
            uint8_t other = ground->other[z][x], blend = ground->blend[z][x];
            bool built = block | blend;
            uint8_t natural_other = cover->other[z][x], natural_blend = cover->blend[z][x];
            other = built ? (other ? other : natural) : natural_other;
            blend = built ? blend : natural_blend;
            block = block ? block : natural;

            grid->material[z][x] = block;
            grid->other[z][x] = blend ? other : block;
            grid->blend[z][x] = other == block ? 0 : blend;
        }
}

void far_grid_fill(const struct ground *ground, const struct cover *cover, struct grid *grid,
                   uint64_t wet[CHUNK_CELLS], struct bounds *bounds) {
    fill_heights(ground, cover, grid, bounds);
    fill_materials(ground, cover, grid);

    for (int z = 0; z < CHUNK_CELLS; z++) {
        const int16_t *near = grid->height[z], *far = grid->height[z + 1];
        wet[z] = 0;
        for (int x = 0; x < CHUNK_CELLS && bounds->min[1] < 0; x++)
            wet[z] |= (uint64_t)((near[x] | near[x + 1] | far[x] | far[x + 1]) < 0) << x;
    }
}
