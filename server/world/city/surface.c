// Makes a city the ground's surface: exactly on voxels, and by each material's share on grids.
#include "server/world/city/grading.h"

// A grid's cell shows two materials, where a city may have half a dozen. A coverage packs each
// one's share into a byte, so one addition adds them all.
enum land_cover {
    COVER_WILD, // whatever is there by nature
    COVER_ASPHALT,
    COVER_PAVING,
    COVER_LAWN,
    COVER_GRASS,
    COVER_LEAVES,
    COVER_FLAT_ROOF,
    COVER_TILED_ROOF,
    COVER_COUNT,
};

static uint64_t coverage_of(enum land_cover cover, int32_t share) {
    return (uint64_t)share << 8 * cover;
}

static int32_t coverage_share(uint64_t coverage, int cover) {
    return (int32_t)(coverage >> 8 * cover & 0xff);
}

static const uint8_t materials[COVER_COUNT] = {
    [COVER_WILD] = MATERIAL_AIR,           [COVER_ASPHALT] = MATERIAL_ASPHALT,
    [COVER_PAVING] = MATERIAL_PAVING,      [COVER_LAWN] = MATERIAL_LAWN,
    [COVER_GRASS] = MATERIAL_GRASS,        [COVER_LEAVES] = MATERIAL_BIRCH_LEAVES,
    [COVER_FLAT_ROOF] = MATERIAL_ROOFTOPS, [COVER_TILED_ROOF] = MATERIAL_TILED_ROOFTOPS,
};

// A part is a share with its cover in the low bits, so parts compare by share.
static int32_t part_share(int32_t part) {
    return part / COVER_COUNT;
}

// Two parts become one, which takes the cover of either with odds in proportion to their shares.
static int32_t merged(int32_t a, int32_t b, uint8_t roll) {
    int32_t share = part_share(a) + part_share(b);
    return share * COVER_COUNT + (roll * share / 256 < part_share(a) ? a : b) % COVER_COUNT;
}

// Sets a cell's block, other and blend. Over many cells, each cover keeps its share.
static void coverage_paint(uint64_t coverage, struct ground *ground, int32_t column, int32_t row) {
    uint64_t roll =
        hash_point(0, (ground->x >> ground->level) + column, (ground->z >> ground->level) + row);
    int32_t larger = 0, smaller = 0;
    for (; coverage; roll >>= 8) {
        int cover = __builtin_ctzll(coverage) / 8;
        int32_t share = coverage_share(coverage, cover), part = share * COVER_COUNT + cover;
        coverage -= coverage_of((enum land_cover)cover, share);
        int32_t largest = MAX(larger, part);
        int32_t rest = merged(MIN(larger, part), smaller, (uint8_t)roll);
        larger = MAX(largest, rest);
        smaller = MIN(largest, rest);
    }

    // Blends go in steps of two, which look the same and take fewer bytes.
    int32_t whole = MAX(part_share(larger) + part_share(smaller), 1);
    int32_t blend = (part_share(smaller) * GRID_FULL_BLEND / 2 + whole / 2) / whole * 2;
    ground->block[row][column] = materials[larger % COVER_COUNT];
    ground->other[row][column] = blend ? materials[smaller % COVER_COUNT] : MATERIAL_AIR;
    ground->blend[row][column] = (uint8_t)blend;
    ground->wild[row][column] = 0;
}

enum { PIER_TILES = 8, WHOLE_TILE = 8 };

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
        bool over_water = *height < 0 && is_street(block) && !pier;
        bool parapet = over_water && ground->level == 0 && is_parapet(block, x, z);
        *deck = over_water ? top + parapet * METRE : NO_DECK;
        *height = over_water ? *height : top;
        ground->block[row][column] = parapet ? MATERIAL_CONCRETE : block;
        ground->wild[row][column] = 0;
    }
}

// What a tile comes to from afar, in eighths. Trees are not listed there, so their leaves count.
static uint64_t coverage_tile(enum material material) {
    switch (material) {
    case MATERIAL_AIR:
        return coverage_of(COVER_WILD, WHOLE_TILE);
    case MATERIAL_GRASS:
        return coverage_of(COVER_GRASS, 5) + coverage_of(COVER_LEAVES, 3);
    case MATERIAL_LAWN:
        return coverage_of(COVER_LAWN, 6) + coverage_of(COVER_LEAVES, 2);
    case MATERIAL_VERGE:
        return coverage_of(COVER_PAVING, 5) + coverage_of(COVER_LAWN, 3);
    case MATERIAL_KERB:
        return coverage_of(COVER_PAVING, 7) + coverage_of(COVER_LAWN, 1);
    default:
        return coverage_of(
            material_info[material].label == LABEL_ROAD ? COVER_ASPHALT : COVER_PAVING, WHOLE_TILE);
    }
}

static void lay_grid(const struct paving *paving, int32_t top, struct ground *ground,
                     struct rect cells) {
    uint64_t coverages[MATERIAL_BLOCKS_END];
    for (int material = 0; material < MATERIAL_BLOCKS_END; material++)
        coverages[material] = coverage_tile((enum material)material);

    int32_t span = 1 << (ground->level - TILE_LOG2), whole = WHOLE_TILE * span * span;
    assert(whole <= UINT8_MAX);
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t left = (column - cells.min[0]) * span, upper = (row - cells.min[1]) * span;
        uint64_t coverage = 0;
        for (int32_t z = upper; z < upper + span; z++)
            for (int32_t x = left; x < left + span; x++)
                coverage += coverages[block_material(paving->blocks[z][x])];

        // A cell that is mostly a field's or a road's remains so.
        bool taken = ground->block[row][column] || ground->blend[row][column];
        if (coverage_share(coverage, COVER_WILD) >= (taken ? whole / 2 : whole))
            continue;
        coverage_paint(coverage, ground, column, row);
        ground->height[row][column] = top;
    }
}

void lay_paving(struct planner *planner, const struct site *site, struct ground *ground,
                struct rect cells) {
    const struct paving *paving = pave(planner, ground_area(ground, cells));
    int32_t top = site->y * METRE;
    if (ground->level < FIRST_GRID_LEVEL)
        lay_voxels(paving, top, ground, cells);
    else
        lay_grid(paving, top, ground, cells);
}

// From far away a cell is half a block wide or more, and few buildings are listed. The others
// become the colour and the height of the ground.
enum { DENSITY_PER_METRE = 32, LOWEST_BANK = 8 * METRE }; // of roofs; below the streets
enum { WHOLE = 64 };                                      // a cell's coverage adds up to this

// What a row or a column of cells holds.
struct band {
    int32_t block;   // the index of the one at its middle
    int32_t asphalt; // of WHOLE
    int32_t street;  // the same, with the pavements
};

static int32_t overlap(struct line line, int32_t half_width, int32_t from, int32_t to) {
    return MAX(MIN(line.place + half_width, to) - MAX(line.place - half_width, from), 0);
}

// The streets' exact shares, so that they never beat against the cells.
static struct band band_at(const struct world *world, int axis, int32_t from, int32_t cell) {
    int32_t to = from + cell, asphalt = 0, street = 0, last = line_before(world, axis, to) + 1;
    for (int32_t index = line_before(world, axis, from); index <= last; index++) {
        struct line line = line_at(world, axis, index);
        asphalt += overlap(line, line.lanes * TILE, from, to);
        street += overlap(line, line_half_width(line), from, to);
    }
    return (struct band){line_before(world, axis, from + cell / 2), asphalt * WHOLE / cell,
                         street * WHOLE / cell};
}

static int32_t combined_share(int32_t a, int32_t b) {
    return a + b - a * b / WHOLE;
}

static uint64_t greenery(enum land_cover floor, int32_t share) {
    return coverage_of(COVER_LEAVES, share / 4) + coverage_of(floor, share - share / 4);
}

static uint64_t coverage_block(struct block block, struct band across, struct band down) {
    if (block.use == BLOCK_GROVE)
        return greenery(COVER_GRASS, WHOLE);

    int32_t asphalt = combined_share(across.asphalt, down.asphalt);
    int32_t street = MAX(combined_share(across.street, down.street), asphalt), lot = WHOLE - street;
    bool leafy = block.use == BLOCK_PARK || block.house;
    int32_t paved = (street - asphalt) / (leafy ? 2 : 1);
    int32_t roof = block.use == BLOCK_PARK ? 0 : lot * (block.house ? 4 : 7) / 8;
    return coverage_of(COVER_ASPHALT, asphalt) + coverage_of(COVER_PAVING, paved) +
           coverage_of(block.roof == ROOF_TILES ? COVER_TILED_ROOF : COVER_FLAT_ROOF, roof) +
           greenery(COVER_LAWN, WHOLE - asphalt - paved - roof);
}

void lay_distant_city(struct planner *planner, const struct site *site, struct ground *ground,
                      struct rect cells) {
    int32_t cell = 1 << ground->level, top = site->y * METRE;
    const int32_t corner[2] = {ground->x, ground->z};
    struct band bands[2][GROUND_SIDE];
    for (int axis = 0; axis < 2; axis++)
        for (int32_t i = cells.min[axis]; i < cells.max[axis]; i++)
            bands[axis][i] = band_at(&planner->world, axis, corner[axis] + i * cell, cell);

    struct block block = {.column = INT32_MIN};
    FOR_EACH_IN_RECT(column, row, cells) {
        int32_t *height = &ground->height[row][column];
        if (*height > top || *height < MAX(top - LOWEST_BANK, 0))
            continue;

        struct band across = bands[AXIS_X][column], down = bands[AXIS_Z][row];
        if (block.column != across.block || block.row != down.block)
            block = block_zoned(planner, across.block, down.block);
        if (block.use == BLOCK_COUNTRY)
            continue;

        coverage_paint(coverage_block(block, across, down), ground, column, row);
        *height = top + block.density / DENSITY_PER_METRE * METRE;
    }
}
