// Crowns are a few boxes with their edges taken off. Those look round, and mesh into a third of
// the quads that a true ball does.
#include "common/basics.h"
#include "common/hash.h"
#include "server/world/land/tree_cache.h"

enum { BUTTRESSED_SIZE = 7 };

struct voxel_offset {
    int x, y, z;
};

static const struct voxel_offset headings[] = {{1, 0, 0},  {1, 0, 1},   {0, 0, 1},  {-1, 0, 1},
                                               {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}};

static struct voxel_offset toward(int heading, int distance, int y) {
    struct voxel_offset step = headings[heading % COUNT_OF(headings)];
    return (struct voxel_offset){step.x * distance, y, step.z * distance};
}

// Upwards from `base`, into air only.
static void fill_box(struct tree_model *tree, struct voxel_offset base, int reach_x, int reach_z,
                     int height, enum tree_part part) {
    for (int z = MAX(base.z - reach_z, -CROWN_REACH); z <= MIN(base.z + reach_z, CROWN_REACH); z++)
        for (int y = base.y; y < MIN(base.y + height, TREE_MODEL_HEIGHT); y++)
            for (int x = MAX(base.x - reach_x, -CROWN_REACH);
                 x <= MIN(base.x + reach_x, CROWN_REACH); x++) {
                uint8_t *cell = &tree->parts[z + CROWN_REACH][y][x + CROWN_REACH];
                *cell = *cell ? *cell : (uint8_t)part;
            }
}

static void fill_column(struct tree_model *tree, struct voxel_offset base, int height,
                        enum tree_part part) {
    fill_box(tree, base, 0, 0, height, part);
}

// A box without its upright edges.
static void fill_octagon(struct tree_model *tree, struct voxel_offset base, int reach, int height,
                         enum tree_part part) {
    int inner = reach - (reach > 3 ? 2 : 1);
    fill_box(tree, base, reach, inner, height, part);
    fill_box(tree, base, inner, reach, height, part);
    fill_box(tree, base, reach - 1, reach - 1, height, part);
}

// A fill_octagon on a smaller one, under a dome of smaller ones still.
static void fill_crown(struct tree_model *tree, struct voxel_offset base, int reach, int height,
                       enum tree_part part) {
    for (int inset = 0; inset < MIN(reach, 3); inset++) {
        struct voxel_offset foot = {base.x, base.y + (inset != 1), base.z};
        int top = base.y + height - (reach > 2 ? 2 : 1) + inset;
        if (reach - inset > 1)
            fill_octagon(tree, foot, reach - inset, top - foot.y, part);
        else
            fill_box(tree, foot, 1, 1, top - foot.y, part);
    }
}

static void broadleaf(struct tree_model *tree, struct rng *rng, int size) {
    int trunk = 3 + size * size / 7, crown = 5 + size / 4, reach = 3 + size / 5;
    fill_column(tree, (struct voxel_offset){0}, trunk + 2, PART_WOOD);
    if (size >= BUTTRESSED_SIZE)
        for (int heading = 0; heading < 3; heading++)
            fill_column(tree, toward(heading, 1, 0), trunk + 2 - 5 * heading % 7, PART_WOOD);
    fill_crown(tree, (struct voxel_offset){0, trunk + 1, 0}, reach, crown, PART_LEAVES);

    int heading = rng_between(rng, 0, 7);
    for (int bough = 0; bough < 1 + (size + 2) / 4; bough++) {
        int y = bough == 1 ? trunk + crown - 4 : trunk - !bough;
        if (!bough && size > 3)
            fill_column(tree, toward(heading & 6, 1, y), 2, PART_WOOD);
        fill_crown(tree, toward(heading, reach - (bough == 1 || heading & 1), y + 1), 2, 4,
                   PART_LEAVES);
        heading += rng_between(rng, 2, 3);
    }
}

static void birch(struct tree_model *tree, struct rng *rng, int size) {
    int trunk = 4 + size / 2, crown = 5 + size / 3;
    fill_column(tree, (struct voxel_offset){0}, trunk + 2, PART_WOOD);
    fill_crown(tree, (struct voxel_offset){0, trunk, 0}, 2 + (size > 3), crown, PART_LEAVES);
    struct voxel_offset crest = toward(rng_between(rng, 0, 7), 1, trunk + crown - 2);
    fill_crown(tree, crest, 1 + (size > 3), 4, PART_LEAVES);
}

// Skirts of needles from the tip down, each wider than the last and with a waist above it.
static void conifer(struct tree_model *tree, struct rng *rng, int size) {
    (void)rng;
    int skirts = size < 2 ? 2 : size < 6 ? 3 : 4, drop = 3 + (size & 1);
    int y = 2 + size / 3 + skirts * drop - drop + 2;
    fill_column(tree, (struct voxel_offset){0}, y - 2, PART_WOOD);
    fill_column(tree, (struct voxel_offset){0, y - 2, 0}, 4, PART_LEAVES);
    y -= 2;
    for (int reach = 1; reach <= skirts; reach++, y -= drop) {
        fill_octagon(tree, (struct voxel_offset){0, y, 0}, reach, 2, PART_LEAVES);
        if (reach > 1)
            fill_box(tree, (struct voxel_offset){0, y, 0}, MAX(reach - 2, 1), MAX(reach - 2, 1),
                     drop, PART_LEAVES);
    }
}

// Returns the air above a trunk that shifts by a cell on its way up.
static struct voxel_offset leaning_trunk(struct tree_model *tree, int heading, int height) {
    fill_column(tree, (struct voxel_offset){0}, height / 2 + 1, PART_WOOD);
    fill_column(tree, toward(heading, 1, height / 2), height - height / 2, PART_WOOD);
    return toward(heading, 1, height);
}

static void umbrella(struct tree_model *tree, struct rng *rng, int size) {
    struct voxel_offset top = leaning_trunk(tree, 2 * rng_between(rng, 0, 3), 4 + size / 3);
    fill_octagon(tree, top, 3 + size / 4, 1, PART_LEAVES);
    fill_octagon(tree, top, 2 + size / 4, 2, PART_LEAVES);
}

// Four long fronds arch out and hang, and four short ones stand between them.
static void palm(struct tree_model *tree, struct rng *rng, int size) {
    static const int long_frond[] = {0, 1, 1, 0, -1}, short_frond[] = {1, 0, -1};
    struct voxel_offset top = leaning_trunk(tree, 2 * rng_between(rng, 0, 3), 6 + size);
    fill_column(tree, top, 2, PART_LEAVES);
    for (int heading = 0; heading < (int)COUNT_OF(headings); heading++) {
        const int *rises = heading & 1 ? short_frond : long_frond + (size < 4);
        int length = heading & 1 ? 2 + (size > 1) : 4 + (size >= 4);
        for (int out = 0; out < length; out++) {
            struct voxel_offset leaf = toward(heading, out + 1, top.y + rises[out]);
            fill_column(tree, (struct voxel_offset){top.x + leaf.x, leaf.y, top.z + leaf.z}, 1,
                        PART_LEAVES);
        }
    }
}

static void cactus(struct tree_model *tree, struct rng *rng, int size) {
    fill_column(tree, (struct voxel_offset){0}, 3 + size * 2 / 3, PART_LEAVES);
    int heading = 2 * rng_between(rng, 0, 3);
    for (int arm = 0; arm < size / 3; arm++, heading += 4) {
        fill_column(tree, toward(heading, 1, 2 + arm), 1, PART_LEAVES);
        fill_column(tree, toward(heading, 2, 2 + arm), 3 - (size < 5), PART_LEAVES);
    }
}

static void mound(struct tree_model *tree, struct rng *rng, int size) {
    fill_octagon(tree, (struct voxel_offset){0}, 1 + size / 6, 1 + size / 6, PART_LEAVES);
    fill_box(tree, toward(rng_between(rng, 0, 7), size > 2, 0), size > 3, size > 1, 2 + size / 6,
             PART_LEAVES);
}

// Low knobs round a head.
static void coral(struct tree_model *tree, struct rng *rng, int size) {
    fill_octagon(tree, (struct voxel_offset){0}, 1 + size / 5, 1, PART_LEAVES);
    fill_column(tree, (struct voxel_offset){0}, 1 + (size > 2), PART_LEAVES);
    for (int knob = 0; knob < 1 + size / 2; knob++) {
        int heading = rng_between(rng, 0, 7);
        fill_column(tree, toward(heading, 2, 0), rng_between(rng, 1, 2), PART_LEAVES);
    }
}

void tree_model_build(const struct species_recipe *species, int variant, struct tree_model *model) {
    static void (*const growers[])(struct tree_model *, struct rng *, int) = {
        [FORM_BROADLEAF] = broadleaf, [FORM_BIRCH] = birch, [FORM_CONIFER] = conifer,
        [FORM_UMBRELLA] = umbrella,   [FORM_PALM] = palm,   [FORM_CACTUS] = cactus,
        [FORM_MOUND] = mound,         [FORM_CORAL] = coral,
    };
    struct recipe_range sizes = species->size;
    int size = sizes.low + (sizes.high - sizes.low + 1) * variant / TREE_VARIANTS;
    struct rng rng = {hash_point(0, (int32_t)species->form + 1, variant)};
    *model = (struct tree_model){0};
    growers[species->form](model, &rng, size);
}
