// What stands on the land, as voxels: trees for the most part.
#pragma once

#include "server/world/land/land_recipe.h"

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

// Every species of a recipe, in every variant and at every level. NULL if memory ran out.
struct tree_cache *tree_cache_create(const struct land_recipe *recipe);
void tree_cache_destroy(struct tree_cache *tree_cache);

const struct tree_shape *tree_cache_shape(const struct tree_cache *tree_cache, int species,
                                          int variant, int32_t level);

static inline bool form_has_crown(enum tree_form form) {
    return form < FORM_CACTUS;
}

enum { TREE_MODEL_SIDE = 2 * CROWN_REACH + 1, TREE_MODEL_HEIGHT = 24 };

enum tree_part { PART_NONE, PART_WOOD, PART_LEAVES, PART_CAP, TREE_PARTS };

// Indexed [z][y][x], with the trunk in the middle.
struct tree_model {
    uint8_t parts[TREE_MODEL_SIDE][TREE_MODEL_HEIGHT][TREE_MODEL_SIDE];
};

// Of wood and leaves. Later variants are larger.
void tree_model_build(const struct species_recipe *species, int variant, struct tree_model *model);
