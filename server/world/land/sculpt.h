// Each species' recipe, in voxels of one metre.
#pragma once

#include "server/world/land/species.h"

enum { SCULPTURE_SIDE = 2 * CROWN_REACH + 1, SCULPTURE_HEIGHT = 24 };

// Indexed [z][y][x], with the trunk in the middle.
struct sculpture {
    uint8_t blocks[SCULPTURE_SIDE][SCULPTURE_HEIGHT][SCULPTURE_SIDE];
};

// Later variants are larger.
void sculpt(enum species species, int variant, struct sculpture *sculpture);
