// What voxels and grids share about colour, so that it matches from level to level.
#pragma once

#include "common/chunk.h"

// The factor for tinted materials at a place, in cells.
void climate_tint(const struct chunk *chunk, float x, float z, float tint[3]);

// Whether a material lies where street lamps stand.
static inline bool material_is_lamplit(enum material material) {
    return material >= MATERIAL_ASPHALT && material <= MATERIAL_PARKING;
}
