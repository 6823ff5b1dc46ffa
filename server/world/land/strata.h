// The ground as columns of voxels. Each may have one hollow: a cave, or the space under a ledge.
#pragma once

#include "server/world/land/cover.h"

// Indexed as the cover is. Heights are in cells.
struct strata {
    _Alignas(64) plane top; // the first cell of open air
    plane floor, ceiling;   // air from one up to the other; with no hollow, both equal `top`
    byte_plane surface, soil, stone; // from the top down: one cell, SOIL_CELLS, and the rest
    byte_plane beds;                 // what lies in beds in the stone
    byte_plane plant;
};

enum { SOIL_CELLS = 3 };

typedef void strata_kernel(const struct land_params *params, const struct ground *ground,
                           const struct biome_map *biomes, const struct cover *cover,
                           struct strata *strata);
VECTOR_DECLARE(strata_kernel, stack_strata);
