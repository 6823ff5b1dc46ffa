// A grid's cell shows two materials, where a city may have half a dozen. A tally holds each one's
// share in a byte, so adding tallies adds them all at once.
#pragma once

#include "server/world/city/chance.h"
#include "server/world/ground.h"

enum shade {
    SHADE_WILD, // whatever is there by nature
    SHADE_ASPHALT,
    SHADE_PAVING,
    SHADE_LAWN,
    SHADE_GRASS,
    SHADE_LEAVES,
    SHADE_FLAT_ROOF,
    SHADE_TILED_ROOF,
    SHADE_COUNT,
};

static inline uint64_t tally_of(enum shade shade, int32_t share) {
    return (uint64_t)share << 8 * shade;
}

static inline int32_t tally_share(uint64_t tally, int shade) {
    return (int32_t)(tally >> 8 * shade & 0xff);
}

// Sets a cell's block, other and blend. Over many cells, each shade keeps its share.
void tally_paint(uint64_t tally, struct ground *ground, int32_t column, int32_t row);
