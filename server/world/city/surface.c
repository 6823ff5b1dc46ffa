// Makes a city's paving the ground: exactly on voxels, and by each material's share on grids.
#include "server/world/city/grading.h"
#include "server/world/city/tally.h"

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
        // Where a road leaves town it breaks through the kerb.
        bool road = ground->block[row][column] == MATERIAL_ROAD;
        if (!block || (road && material_info[block_material(block)].label != LABEL_ROAD))
            continue;

        int32_t *height = &ground->height[row][column], *deck = &ground->deck[row][column];
        bool pier = bears_pier(*height) && is_pier(block, x, z);
        bool afloat = *height < 0 && is_street(block) && !pier;
        bool parapet = afloat && ground->level == 0 && is_parapet(block, x, z);
        *deck = afloat ? top + parapet * METRE : NO_DECK;
        *height = afloat ? *height : top;
        ground->block[row][column] = parapet ? MATERIAL_CONCRETE : block;
        ground->wild[row][column] = 0;
    }
}

// What a tile comes to from afar, in eighths. Trees are not listed there, so their leaves count.
static uint64_t tally_tile(enum material material) {
    switch (material) {
    case MATERIAL_AIR:
        return tally_of(SHADE_WILD, 8);
    case MATERIAL_GRASS:
        return tally_of(SHADE_GRASS, 5) + tally_of(SHADE_LEAVES, 3);
    case MATERIAL_LAWN:
        return tally_of(SHADE_LAWN, 6) + tally_of(SHADE_LEAVES, 2);
    case MATERIAL_VERGE:
        return tally_of(SHADE_PAVING, 5) + tally_of(SHADE_LAWN, 3);
    case MATERIAL_KERB:
        return tally_of(SHADE_PAVING, 7) + tally_of(SHADE_LAWN, 1);
    default:
        return tally_of(material_info[material].label == LABEL_ROAD ? SHADE_ASPHALT : SHADE_PAVING,
                        8);
    }
}

static void lay_grid(const struct paving *paving, int32_t top, struct ground *ground,
                     struct rect cells) {
    uint64_t tallies[MATERIAL_BLOCKS_END];
    for (int material = 0; material < MATERIAL_BLOCKS_END; material++)
        tallies[material] = tally_tile((enum material)material);

    int32_t span = 1 << (ground->level - TILE_LOG2), whole = 8 * span * span;
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t left = (column - cells.min[0]) * span, upper = (row - cells.min[1]) * span;
        uint64_t tally = 0;
        for (int32_t z = upper; z < upper + span; z++)
            for (int32_t x = left; x < left + span; x++)
                tally += tallies[block_material(paving->blocks[z][x])];

        // A cell that is mostly a field's or a road's remains so.
        bool taken = ground->block[row][column] || ground->blend[row][column];
        if (tally_share(tally, SHADE_WILD) >= (taken ? whole / 2 : whole))
            continue;
        tally_paint(tally, ground, column, row);
        ground->height[row][column] = top;
    }
}

void lay_paving(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells) {
    const struct paving *paving = pave(planner, ground_area(ground, cells));
    int32_t top = site->y * METRE;
    if (ground->level < VOXEL_LEVELS)
        lay_voxels(paving, top, ground, cells);
    else
        lay_grid(paving, top, ground, cells);
}
