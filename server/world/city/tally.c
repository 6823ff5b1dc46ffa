#include "server/world/city/tally.h"

static const uint8_t materials[SHADE_COUNT] = {
    [SHADE_WILD] = MATERIAL_AIR,           [SHADE_ASPHALT] = MATERIAL_ASPHALT,
    [SHADE_PAVING] = MATERIAL_PAVING,      [SHADE_LAWN] = MATERIAL_LAWN,
    [SHADE_GRASS] = MATERIAL_GRASS,        [SHADE_LEAVES] = MATERIAL_BIRCH_LEAVES,
    [SHADE_FLAT_ROOF] = MATERIAL_ROOFTOPS, [SHADE_TILED_ROOF] = MATERIAL_TILED_ROOFTOPS,
};

// A part is a share with its shade in the low bits, so parts compare by share.
static int32_t part_share(int32_t part) {
    return part / SHADE_COUNT;
}

// Two parts become one, which takes the shade of either with odds in proportion to their shares.
static int32_t merged(int32_t a, int32_t b, uint8_t luck) {
    int32_t share = part_share(a) + part_share(b);
    return share * SHADE_COUNT + (luck * share / 256 < part_share(a) ? a : b) % SHADE_COUNT;
}

void tally_paint(uint64_t tally, struct ground *ground, int32_t column, int32_t row) {
    uint64_t luck =
        hash_point(0, (ground->x >> ground->level) + column, (ground->z >> ground->level) + row);
    int32_t larger = 0, smaller = 0;
    for (; tally; luck >>= 8) {
        int shade = __builtin_ctzll(tally) / 8;
        int32_t share = tally_share(tally, shade), part = share * SHADE_COUNT + shade;
        tally -= tally_of((enum shade)shade, share);
        int32_t largest = MAX(larger, part),
                rest = merged(MIN(larger, part), smaller, (uint8_t)luck);
        larger = MAX(largest, rest);
        smaller = MIN(largest, rest);
    }
    // Blends go in steps of two, which look the same and take fewer bytes.
    int32_t whole = MAX(part_share(larger) + part_share(smaller), 1);
    int32_t blend = (part_share(smaller) * GRID_FULL_BLEND / 2 + whole / 2) / whole * 2;
    ground->block[row][column] = materials[larger % SHADE_COUNT];
    ground->other[row][column] = blend ? materials[smaller % SHADE_COUNT] : MATERIAL_AIR;
    ground->blend[row][column] = (uint8_t)blend;
    ground->wild[row][column] = 0;
}
