#include "server/world/land/tree_cache.h"

#include <string.h>

#include "common/basics.h"

// A row of cells holds a trunk and leaves at the most.
enum { MOST_ROWS = 2 * TREE_MODEL_SIDE * (ROOT_CELLS + TREE_MODEL_HEIGHT) };

static_assert((int)TREE_MODEL_SIDE <= TREE_ROW_BITS, "a row fits its mask");

struct tree_cache {
    struct tree_shape shapes[SPECIES_COUNT][TREE_VARIANTS][TREE_LEVELS];
};

static bool is_wood(uint8_t block) {
    return block == MATERIAL_BARK || block == MATERIAL_BIRCH_BARK;
}

// A cell is leaves where enough of its voxels are. Of the wood, the trunk's own column stays.
static uint8_t coarse_block(const struct tree_model *tree, int x, int y, int z, int32_t level) {
    int size = 1 << level, filled = 0;
    int first_x = CROWN_REACH + x * size - size / 2, first_z = CROWN_REACH + z * size - size / 2;
    uint8_t leaves = MATERIAL_AIR;
    for (int at_z = MAX(first_z, 0); at_z < MIN(first_z + size, TREE_MODEL_SIDE); at_z++)
        for (int at_y = y * size; at_y < (y + 1) * size; at_y++)
            for (int at_x = MAX(first_x, 0); at_x < MIN(first_x + size, TREE_MODEL_SIDE); at_x++) {
                uint8_t block = tree->blocks[at_z][at_y][at_x];
                filled += block != MATERIAL_AIR;
                leaves = block && !is_wood(block) ? block : leaves;
            }
    return filled * 2 >= size * size * size ? leaves : MATERIAL_AIR;
}

static void coarsen(const struct tree_model *fine, int32_t level, struct tree_model *coarse) {
    *coarse = (struct tree_model){0};
    int reach = (CROWN_REACH >> level) + 1;
    bool under_crown = false;
    for (int y = (TREE_MODEL_HEIGHT >> level) - 1; y >= 0; y--) {
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++)
                coarse->blocks[z + CROWN_REACH][y][x + CROWN_REACH] =
                    coarse_block(fine, x, y, z, level);

        uint8_t *trunk = &coarse->blocks[CROWN_REACH][y][CROWN_REACH];
        if (under_crown && !*trunk)
            *trunk = fine->blocks[CROWN_REACH][0][CROWN_REACH];
        under_crown |= *trunk != MATERIAL_AIR;
    }
}

// At the last level a tree is one box, as wide and as high as its crown on the whole.
static void coarsen_to_box(const struct tree_model *fine, int32_t level,
                           struct tree_model *coarse) {
    int widest = 0, height = 0;
    uint8_t leaves = MATERIAL_AIR;
    for (int y = 0; y < TREE_MODEL_HEIGHT; y++) {
        int area = 0;
        for (int z = 0; z < TREE_MODEL_SIDE; z++)
            for (int x = 0; x < TREE_MODEL_SIDE; x++) {
                area += fine->blocks[z][y][x] != MATERIAL_AIR;
                leaves = fine->blocks[z][y][x] ? fine->blocks[z][y][x] : leaves;
            }
        widest = MAX(widest, area);
        height = area > 4 ? y + 1 : height;
    }

    int cells = (widest + (1 << 2 * level) / 3) >> 2 * level;
    *coarse = (struct tree_model){0};
    for (int y = 0; y < (height + 1) >> level; y++)
        for (int cell = 0; cell < (cells > 2 ? 4 : cells); cell++)
            coarse->blocks[CROWN_REACH - cell / 2][y][CROWN_REACH - cell % 2] = leaves;
}

// Its rows are NULL if memory ran out.
static struct tree_shape shape_of(const struct tree_model *tree) {
    struct tree_row rows[MOST_ROWS];
    struct tree_shape shape = {0};
    for (int z = -CROWN_REACH; z <= CROWN_REACH; z++)
        for (int y = -ROOT_CELLS; y < TREE_MODEL_HEIGHT; y++)
            for (int x = -CROWN_REACH, first = shape.row_count; x <= CROWN_REACH; x++) {
                uint8_t block = tree->blocks[z + CROWN_REACH][MAX(y, 0)][x + CROWN_REACH];
                if (!block)
                    continue;
                int row = first + (first < shape.row_count && rows[first].block != block);
                assert(row < MOST_ROWS);
                if (row == shape.row_count)
                    rows[shape.row_count++] = (struct tree_row){0, (int8_t)y, (int8_t)z, block};
                rows[row].cells |= (uint16_t)(1 << (x + CROWN_REACH));
                shape.reach = MAX(shape.reach, MAX(abs(x), abs(z)));
                shape.height = MAX(shape.height, y + 1);
            }

    struct tree_row *kept = calloc(shape.row_count + 1, sizeof *kept);
    shape.rows = kept ? memcpy(kept, rows, shape.row_count * sizeof *kept) : NULL;
    return shape;
}

// At every level. False if memory ran out.
static bool grow_variant(enum species species, int variant, struct tree_shape shapes[TREE_LEVELS]) {
    struct tree_model fine, coarse;
    tree_model_build(species, variant, &fine);
    for (int32_t level = 0; level < TREE_LEVELS; level++) {
        if (level > 0)
            (level < TREE_LEVELS - 1 ? coarsen : coarsen_to_box)(&fine, level, &coarse);
        shapes[level] = shape_of(level > 0 ? &coarse : &fine);
        if (!shapes[level].rows)
            return false;
    }
    return true;
}

struct tree_cache *tree_cache_create(void) {
    struct tree_cache *tree_cache = calloc(1, sizeof *tree_cache);
    for (int species = SPECIES_NONE + 1; tree_cache && species < SPECIES_COUNT; species++)
        for (int variant = 0; variant < TREE_VARIANTS; variant++)
            if (!grow_variant(species, variant, tree_cache->shapes[species][variant])) {
                tree_cache_destroy(tree_cache);
                return NULL;
            }
    return tree_cache;
}

void tree_cache_destroy(struct tree_cache *tree_cache) {
    if (!tree_cache)
        return;
    for (int species = 0; species < SPECIES_COUNT; species++)
        for (int variant = 0; variant < TREE_VARIANTS; variant++)
            for (int level = 0; level < TREE_LEVELS; level++)
                free((void *)tree_cache->shapes[species][variant][level].rows);
    free(tree_cache);
}

const struct tree_shape *tree_cache_shape(const struct tree_cache *tree_cache, enum species species,
                                          int variant, int32_t level) {
    assert(species < SPECIES_COUNT && variant < TREE_VARIANTS && level < TREE_LEVELS);
    return &tree_cache->shapes[species][variant][level];
}
