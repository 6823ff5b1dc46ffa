// Makes a city's paving the ground: exactly on voxels, and by each material's share on grids.
#include "server/world/city/grading.h"

enum { PIER_TILES = 8 };

static bool is_street(uint8_t block) {
    enum material material = block_material(block);
    return material_info[material].label == LABEL_ROAD || material == MATERIAL_KERB ||
           material == MATERIAL_VERGE || material == MATERIAL_KERB_CORNER;
}

static bool is_pier(uint8_t block, int32_t x, int32_t z) {
    enum material material = block_material(block);
    int32_t along = heading_axis(block_turns(block)) == AXIS_X ? x : z;
    return (material == MATERIAL_LANE_ONLY || material == MATERIAL_LANE_INNER) &&
           ((along >> TILE_LOG2) & (PIER_TILES - 1)) == 0;
}

// The last metre of a pavement, away from its kerb.
static bool is_parapet(uint8_t block, int32_t x, int32_t z) {
    int outwards = block_turns(block) + 1;
    int32_t across = (heading_axis(outwards) == AXIS_X ? x : z) & (TILE - 1);
    return block_material(block) == MATERIAL_KERB &&
           across == (heading_sign(outwards) > 0 ? TILE - 1 : 0);
}

static void lay_voxels(const struct paving *paving, int32_t top, struct ground *ground,
                       struct rect cells) {
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t x = ground->x + (column << ground->level), z = ground->z + (row << ground->level);
        uint8_t block = paving_at(paving, x >> TILE_LOG2, z >> TILE_LOG2);
        // Where a road leaves town it breaks through kerbs and lawns.
        bool road = ground->block[row][column] == MATERIAL_ROAD;
        if (!block || (road && material_info[block_material(block)].label != LABEL_ROAD))
            continue;

        int32_t *height = &ground->height[row][column], *deck = &ground->deck[row][column];
        bool afloat = *height < 0 && is_street(block) && !is_pier(block, x, z);
        bool parapet = afloat && ground->level == 0 && is_parapet(block, x, z);
        *deck = afloat ? top + parapet * GROUND_PER_METRE : NO_DECK;
        *height = afloat ? *height : top;
        ground->block[row][column] = parapet ? MATERIAL_CONCRETE : block;
        ground->wild[row][column] = 0;
    }
}

// What tiles come to from afar. A tally has one byte for each, so adding tallies counts them all.
static const uint8_t far_materials[] = {MATERIAL_ASPHALT, MATERIAL_LAWN, MATERIAL_PAVING,
                                        MATERIAL_PLAZA,   MATERIAL_PATH, MATERIAL_AIR};

static uint64_t tally_of(enum material material) {
    if (material_info[material].label == LABEL_ROAD)
        material = MATERIAL_ASPHALT;
    else if (material == MATERIAL_VERGE)
        material = MATERIAL_LAWN;
    for (size_t i = 0; i < COUNT_OF(far_materials); i++)
        if (far_materials[i] == material)
            return (uint64_t)1 << 8 * i;
    return tally_of(MATERIAL_PAVING);
}

// Removes the most common material from a tally, and returns its count.
static int32_t take_commonest(uint64_t *tally, uint8_t *material) {
    int32_t most = 0;
    size_t which = 0;
    for (size_t i = 0; i < COUNT_OF(far_materials); i++) {
        int32_t count = (int32_t)(*tally >> 8 * i & 0xff);
        which = count > most ? i : which;
        most = MAX(most, count);
    }
    *tally &= ~((uint64_t)0xff << 8 * which);
    *material = far_materials[which];
    return most;
}

static void lay_grid(const struct paving *paving, int32_t top, struct ground *ground,
                     struct rect cells) {
    uint64_t tallies[MATERIAL_BLOCKS_END];
    for (int material = 0; material < MATERIAL_BLOCKS_END; material++)
        tallies[material] = tally_of((enum material)material);

    int32_t span = 1 << (ground->level - TILE_LOG2);
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t left = (column - cells.min[0]) * span, upper = (row - cells.min[1]) * span;
        uint64_t tally = 0;
        for (int32_t z = upper; z < upper + span; z++)
            for (int32_t x = left; x < left + span; x++)
                tally += tallies[block_material(paving->blocks[z][x])];

        uint8_t block, other;
        int32_t most = take_commonest(&tally, &block), next = take_commonest(&tally, &other);
        if (!block && (!next || ground->block[row][column] || ground->blend[row][column]))
            continue;
        ground->block[row][column] = block;
        ground->other[row][column] = next ? other : MATERIAL_AIR;
        ground->blend[row][column] = (uint8_t)(next * GRID_FULL_BLEND / (most + next));
        ground->height[row][column] = top;
        ground->wild[row][column] = 0;
    }
}

void lay_paving(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells) {
    const struct paving *paving = pave(planner, ground_area(ground, cells));
    int32_t top = site->y * GROUND_PER_METRE;
    if (ground->level < VOXEL_LEVELS)
        lay_voxels(paving, top, ground, cells);
    else
        lay_grid(paving, top, ground, cells);
}
