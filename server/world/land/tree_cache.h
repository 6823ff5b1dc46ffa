// What stands on the land, as voxels: trees for the most part.
#pragma once

#include "server/world/ground.h"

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

enum { PLOT_BITS = 3, PLOT_METRES = 1 << PLOT_BITS }; // each plot holds one tree or none
enum { CROWN_REACH = 6 };                             // cells from the trunk
enum { ROOT_CELLS = 2 }; // the lowest layer goes on down, so that nothing floats on a slope
enum { TREE_VARIANTS = 8, TREE_LEVELS = FIRST_GRID_LEVEL, TREE_ROW_BITS = 16 };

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

enum { TREE_MODEL_SIDE = 2 * CROWN_REACH + 1, TREE_MODEL_HEIGHT = 24 };

// Indexed [z][y][x], with the trunk in the middle.
struct tree_model {
    uint8_t blocks[TREE_MODEL_SIDE][TREE_MODEL_HEIGHT][TREE_MODEL_SIDE];
};

// Later variants are larger.
void tree_model_build(enum species species, int variant, struct tree_model *model);
