// The pixels that one vector holds: a block of a tile, or some of its rows.
#pragma once

#include "client/render/raster/gather.h"
#include "client/render/raster/tile.h"
#include "client/render/raster/triple.h"

enum { SPOT_WIDTH = 4, SPOT_HEIGHT = LANES / SPOT_WIDTH };

struct spot {
    int x, y; // of its first pixel
};

INLINE int spot_index(struct spot spot) {
    return (spot.y & ~3) * TILE_WIDTH + (spot.x + (spot.y & 3)) * 4;
}

INLINE reals spot_columns(struct spot spot) {
    return real(lane_numbers() & 3) + (float)spot.x;
}

INLINE reals spot_rows(struct spot spot) {
    return real(lane_numbers() >> 2) + (float)spot.y;
}

INLINE reals spot_nearness(const struct tile *tile, struct spot spot) {
    return (reals)load((const int32_t *)&tile->nearness[spot_index(spot)]);
}

// From its low bits an owner holds what its kind makes of them, its marking, and its kind.
enum { OWN_BITS = 26, MARKING_BITS = 4, KIND_SHIFT = OWN_BITS + MARKING_BITS };

_Static_assert(MARKINGS <= 1 << MARKING_BITS, "an owner can name each marking");

INLINE lanes owned_by(const struct piece *piece, lanes own) {
    return own | (int32_t)((uint32_t)piece->kind << KIND_SHIFT | piece->marking << OWN_BITS);
}

INLINE int32_t number_of(const struct tile *tile, const struct piece *piece) {
    return (int32_t)(piece - tile->sitting->pieces);
}

// What is seen at a spot. Lanes that are not `wanted` may be given any light.
struct sight {
    lanes wanted, own;
    struct triple at;
    reals depth, range;
};
