// What stands on the land, as voxels: trees for the most part.
#pragma once

#include "common/material.h"

enum species {
    SPECIES_NONE,
    SPECIES_OAK,
    SPECIES_MAPLE,
    SPECIES_BIRCH,
    SPECIES_PINE,
    SPECIES_ACACIA,
    SPECIES_PALM,
    SPECIES_CACTUS,
    SPECIES_BUSH,
    SPECIES_BOULDER,
    SPECIES_COUNT,
};

enum {
    PLOT_BITS = 3, // the world is cut into plots of 8 m, and each holds one tree or none
    PLOT_METRES = 1 << PLOT_BITS,
    CROWN_REACH = 6, // cells from the trunk
    ROOT_CELLS = 2,  // the lowest layer goes on down, so that nothing floats on a slope
    TREE_VARIANTS = 8,
    TREE_LEVELS = 3,
};

// The cells of one block along X. Bit 0 lies CROWN_REACH cells short of the trunk.
struct tree_row {
    uint16_t cells;
    int8_t y, z;
    uint8_t block;
};

// Relative to the cell of air on which the trunk stands.
struct tree_shape {
    const struct tree_row *rows;
    int32_t row_count;
    int32_t reach, height; // cells
};

// Every shape at every level. They are the same in all worlds.
struct tree_cache *tree_cache_create(void);
void tree_cache_destroy(struct tree_cache *tree_cache);

const struct tree_shape *tree_cache_shape(const struct tree_cache *tree_cache, enum species species,
                                          int variant, int32_t level);
