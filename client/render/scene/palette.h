// What voxels and grids share about colour, so that it matches from level to level.
#pragma once

#include "common/chunk.h"

// X and Z are in cells.
uint8_t climate_at(const struct chunk *chunk, float x, float z);

// Whether a material lies where street lamps stand.
static inline bool material_is_lamplit(enum material material) {
    return material >= MATERIAL_ASPHALT && material <= MATERIAL_PARKING;
}
