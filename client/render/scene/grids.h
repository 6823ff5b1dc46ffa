// The height grids of far chunks.
#pragma once

#include "client/render/scene/grid_paint.h"

enum {
    GRID_STEPS = 4,        // squares of 1, 2, 4 and 8 cells
    SHORT_SKIRT_CELLS = 1, // hides the cracks between steps, for fewer pixels than a long skirt
};

struct scene_grid {
    float errors[GRID_STEPS]; // metres by which each step strays from the finest
    struct grid_paint paint;
};

// The caller frees it.
struct scene_grid *scene_grid_create(const struct chunk *chunk, const struct assets *assets);
