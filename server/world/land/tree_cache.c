#include "server/world/land/tree_cache.h"

#include <string.h>

#include "common/basics.h"

enum { MOST_ROWS = TREE_PARTS * TREE_MODEL_SIDE * (ROOT_CELLS + TREE_MODEL_HEIGHT) };

static_assert((int)TREE_MODEL_SIDE <= TREE_ROW_BITS, "a row fits its mask");

struct tree_cache {
    struct tree_shape shapes[MAX_SPECIES][TREE_VARIANTS][TREE_LEVELS];
};

// A cell is leaves where enough of its voxels are: fewer in a crown that is only a sheet.
// Of the wood, the trunk's own column stays.
static uint8_t coarse_part(const struct tree_model *tree, int x, int y, int z, int32_t level,
                           bool is_thin) {
    int size = 1 << level, filled = 0;
    int first_x = CROWN_REACH + x * size - size / 2, first_z = CROWN_REACH + z * size - size / 2;
    bool leafy = false;
    for (int at_z = MAX(first_z, 0); at_z < MIN(first_z + size, TREE_MODEL_SIDE); at_z++)
        for (int at_y = y * size; at_y < (y + 1) * size; at_y++)
            for (int at_x = MAX(first_x, 0); at_x < MIN(first_x + size, TREE_MODEL_SIDE); at_x++) {
                filled += tree->parts[at_z][at_y][at_x] != PART_NONE;
                leafy |= tree->parts[at_z][at_y][at_x] == PART_LEAVES;
            }
    return leafy && filled * (is_thin ? 4 : 2) >= size * size * size ? PART_LEAVES : PART_NONE;
}

static void coarsen(const struct tree_model *fine, int32_t level, bool is_thin,
                    struct tree_model *coarse) {
    *coarse = (struct tree_model){0};
    int reach = (CROWN_REACH >> level) + 1;
    bool under_crown = false;
    for (int y = (TREE_MODEL_HEIGHT >> level) - 1; y >= 0; y--) {
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++)
                coarse->parts[z + CROWN_REACH][y][x + CROWN_REACH] =
                    coarse_part(fine, x, y, z, level, is_thin);

        uint8_t *trunk = &coarse->parts[CROWN_REACH][y][CROWN_REACH];
        if (under_crown && !*trunk)
            *trunk = fine->parts[CROWN_REACH][0][CROWN_REACH];
        under_crown |= *trunk != PART_NONE;
    }
}

// At the last level a tree is one box, as wide and as high as its crown on the whole.
static void coarsen_to_box(const struct tree_model *fine, int32_t level,
                           struct tree_model *coarse) {
    int widest = 0, height = 0;
    for (int y = 0; y < TREE_MODEL_HEIGHT; y++) {
        int area = 0;
        for (int z = 0; z < TREE_MODEL_SIDE; z++)
            for (int x = 0; x < TREE_MODEL_SIDE; x++)
                area += fine->parts[z][y][x] != PART_NONE;
        widest = MAX(widest, area);
        height = area > 4 ? y + 1 : height;
    }

    int cells = (widest + (1 << 2 * level) / 3) >> 2 * level;
    *coarse = (struct tree_model){0};
    for (int y = 0; y < (height + 1) >> level; y++)
        for (int cell = 0; cell < (cells > 2 ? 4 : cells); cell++)
            coarse->parts[CROWN_REACH - cell / 2][y][CROWN_REACH - cell % 2] = PART_LEAVES;
}

// The highest leaves of each column take the cap, if there are more below to show from the side.
static void put_cap(struct tree_model *tree) {
    for (int z = 0; z < TREE_MODEL_SIDE; z++)
        for (int y = 1; y < TREE_MODEL_HEIGHT; y++)
            for (int x = 0; x < TREE_MODEL_SIDE; x++) {
                bool open = y == TREE_MODEL_HEIGHT - 1 || !tree->parts[z][y + 1][x];
                if (open && tree->parts[z][y][x] == PART_LEAVES && tree->parts[z][y - 1][x])
                    tree->parts[z][y][x] = PART_CAP;
            }
}

// Its rows are NULL if memory ran out.
static struct tree_shape shape_of(const struct tree_model *tree, const int32_t blocks[TREE_PARTS]) {
    struct tree_row rows[MOST_ROWS];
    struct tree_shape shape = {0};
    for (int z = -CROWN_REACH; z <= CROWN_REACH; z++)
        for (int y = -ROOT_CELLS; y < TREE_MODEL_HEIGHT; y++) {
            static const uint8_t empty[TREE_MODEL_SIDE];
            const uint8_t *parts = tree->parts[z + CROWN_REACH][MAX(y, 0)];
            if (memcmp(parts, empty, sizeof empty) == 0)
                continue;

            uint16_t cells[TREE_PARTS] = {0};
            for (int x = 0; x < TREE_MODEL_SIDE; x++) {
                cells[parts[x]] |= (uint16_t)(1 << x);
                shape.reach = MAX(shape.reach, parts[x] ? MAX(abs(x - CROWN_REACH), abs(z)) : 0);
            }
            shape.height = MAX(shape.height, y + 1);
            for (int part = PART_WOOD; part < TREE_PARTS; part++)
                if (cells[part])
                    rows[shape.row_count++] =
                        (struct tree_row){cells[part], (int8_t)y, (int8_t)z, (uint8_t)blocks[part]};
        }

    struct tree_row *kept = calloc(shape.row_count + 1, sizeof *kept);
    shape.rows = kept ? memcpy(kept, rows, shape.row_count * sizeof *kept) : NULL;
    return shape;
}

// At every level. False if memory ran out.
static bool grow_variant(const struct species_recipe *species, int variant,
                         struct tree_shape shapes[TREE_LEVELS]) {
    const int32_t blocks[TREE_PARTS] = {
        [PART_WOOD] = species->bark, [PART_LEAVES] = species->leaves, [PART_CAP] = species->cap};
    struct tree_model fine, model;
    tree_model_build(species, variant, &fine);
    for (int32_t level = 0; level < TREE_LEVELS; level++) {
        if (level == 0)
            model = fine;
        else if (level < TREE_LEVELS - 1)
            coarsen(&fine, level, species->form == FORM_PALM, &model);
        else
            coarsen_to_box(&fine, level, &model);

        // A box is capped whole or not at all, so that a wood keeps its colour from afar.
        if (species->cap != NO_NAME && (level < TREE_LEVELS - 1 || variant % 2))
            put_cap(&model);
        shapes[level] = shape_of(&model, blocks);
        if (!shapes[level].rows)
            return false;
    }
    return true;
}

struct tree_cache *tree_cache_create(const struct land_recipe *recipe) {
    struct tree_cache *tree_cache = calloc(1, sizeof *tree_cache);
    for (int species = 0; tree_cache && species < recipe->species.count; species++)
        for (int variant = 0; variant < TREE_VARIANTS; variant++)
            if (!grow_variant(&recipe->species.items[species], variant,
                              tree_cache->shapes[species][variant])) {
                tree_cache_destroy(tree_cache);
                return NULL;
            }
    return tree_cache;
}

void tree_cache_destroy(struct tree_cache *tree_cache) {
    if (!tree_cache)
        return;
    for (int species = 0; species < MAX_SPECIES; species++)
        for (int variant = 0; variant < TREE_VARIANTS; variant++)
            for (int level = 0; level < TREE_LEVELS; level++)
                free((void *)tree_cache->shapes[species][variant][level].rows);
    free(tree_cache);
}

const struct tree_shape *tree_cache_shape(const struct tree_cache *tree_cache, int species,
                                          int variant, int32_t level) {
    assert(species >= 0 && species < MAX_SPECIES && variant < TREE_VARIANTS && level < TREE_LEVELS);
    return &tree_cache->shapes[species][variant][level];
}
