// The steps of city_grade, in their order. `cells` are columns and rows of the ground's lattice.
#pragma once

#include "server/world/city/planner.h"

static inline struct rect ground_area(const struct ground *ground, struct rect cells) {
    int32_t cell = 1 << ground->level;
    return (struct rect){{ground->x + cells.min[0] * cell, ground->z + cells.min[1] * cell},
                         {ground->x + cells.max[0] * cell, ground->z + cells.max[1] * cell}};
}

static inline struct rect ground_cells(const struct ground *ground) {
    return (struct rect){{0, 0}, {ground->columns, ground->rows}};
}

// Shallow water may be a brook, which a pier would block.
static inline bool bears_pier(int32_t height) {
    return height >= 0 || height < -4 * METRE;
}

typedef void level_kernel(const struct site *site, struct ground *ground, struct rect cells);
VECTOR_DECLARE(level_kernel, level_land);

void sow_fields(const struct world *world, const struct site *site, struct ground *ground,
                struct rect cells);

// Returns whether the road touched the ground.
bool cut_road(const struct road *road, struct ground *ground);

// Below PAVED_LEVELS.
void lay_paving(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells);

// From PAVED_LEVELS up.
void lay_distant_city(struct planner *planner, const struct site *site, struct ground *ground,
                      struct rect cells);
