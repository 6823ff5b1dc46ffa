#include "common/basics.h"
#include "common/hash.h"
#include "server/world/land/voxels.h"

static bool touches_chunk(const struct tree *tree) {
    int32_t reach = tree->shape->reach + 1;
    return tree->shape->row_count && tree->x >= -reach && tree->x < CHUNK_CELLS + reach &&
           tree->z >= -reach && tree->z < CHUNK_CELLS + reach;
}

void plant_trees(struct scene *scene, const struct geology *geology,
                 const struct nursery *nursery) {
    const struct ground *ground = scene->ground;
    int32_t level = ground->level, plot_cells = PLOT_METRES >> level;
    scene->tree_count = 0;
    for (int plot_row = 0; plot_row < GROUND_SIDE; plot_row += plot_cells)
        for (int plot_column = 0; plot_column < GROUND_SIDE; plot_column += plot_cells) {
            struct dice dice = {hash_point((uint32_t)geology->salts[NOISE_TREES],
                                           ground->x + (plot_column << level),
                                           ground->z + (plot_row << level))};
            int column = plot_column + (dice_between(&dice, 0, PLOT_METRES - 2) >> level);
            int row = plot_row + (dice_between(&dice, 0, PLOT_METRES - 2) >> level);
            if (MAX(row, column) == GROUND_SIDE - 1 || !scene->strata.species[row][column])
                continue;
            int variant = dice_between(&dice, 0, TREE_VARIANTS - 1);
            struct tree tree = {
                nursery_shape(nursery, scene->strata.species[row][column], variant, level),
                column - VOXEL_MARGIN, scene->strata.top[row][column], row - VOXEL_MARGIN};
            if (touches_chunk(&tree))
                scene->trees[scene->tree_count++] = tree;
        }
}
