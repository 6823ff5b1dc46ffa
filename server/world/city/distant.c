// A city from far away, where a cell is as wide as a block or wider and few buildings are listed.
// The others become the colour and the height of the ground.
#include "server/world/city/grading.h"

// For each cell along an axis: the block at its middle, and the sixteenths that are street.
struct ruler {
    int32_t block[GROUND_SIDE], street[GROUND_SIDE];
};

static void rule(const struct world *world, int axis, int32_t start, int32_t level, int32_t count,
                 struct ruler *ruler) {
    int32_t cell = 1 << level;
    for (int i = 0; i < count; i++) {
        int32_t from = start + i * cell, to = from + cell, metres = 0;
        int32_t last = line_before(world, axis, to) + 1;
        for (int32_t index = line_before(world, axis, from); index <= last; index++) {
            struct line line = line_at(world, axis, index);
            int32_t half = line.lanes * TILE;
            metres += MAX(MIN(line.place + half, to) - MAX(line.place - half, from), 0);
        }
        ruler->block[i] = line_before(world, axis, from + cell / 2);
        ruler->street[i] = (metres * GRID_FULL_BLEND + cell / 2) >> level;
    }
}

struct mixture {
    uint8_t block, other;
    int32_t blend;
};

static struct mixture mixture_of(struct block block, int32_t street, int32_t level) {
    // A park is a speck in a cell that is wider than a quarter.
    if (block.use == BLOCK_PARK && level <= PAVED_LEVELS + 2)
        return (struct mixture){MATERIAL_LAWN, MATERIAL_OAK_LEAVES, 6};
    if (block.density >= GARDEN_DENSITY || street > GRID_FULL_BLEND / 3)
        return (struct mixture){MATERIAL_ROOFTOPS, MATERIAL_ASPHALT, MIN(street, 8)};
    return (struct mixture){MATERIAL_ROOFTOPS, MATERIAL_LAWN, 8 - block.density / 16};
}

void lay_distant_city(struct planner *planner, const struct site *site, struct ground *ground,
                      struct rect cells) {
    struct ruler across, down;
    rule(&planner->world, AXIS_X, ground->x, ground->level, cells.max[0], &across);
    rule(&planner->world, AXIS_Z, ground->z, ground->level, cells.max[1], &down);
    int32_t top = site->y * GROUND_PER_METRE;
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t *height = &ground->height[row][column];
        if (*height > top || *height < MAX(top - 8 * GROUND_PER_METRE, 0))
            continue;
        struct block block = block_zoned(planner, across.block[column], down.block[row]);
        if (block.use == BLOCK_COUNTRY)
            continue;
        int32_t x = across.street[column], z = down.street[row];
        struct mixture mixture = mixture_of(block, x + z - x * z / GRID_FULL_BLEND, ground->level);
        ground->block[row][column] = mixture.block;
        ground->other[row][column] = mixture.other;
        ground->blend[row][column] = (uint8_t)mixture.blend;
        ground->wild[row][column] = 0;
        *height = top + block.density / 32 * GROUND_PER_METRE;
    }
}
