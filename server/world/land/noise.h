// Gradient noise at any points, so that one noise may bend another.
//
// A point is carried in the noise's own plane, where a lattice square is 2^20 wide and coordinates
// wrap. The way there is a whole-number matrix, which is exact however far out the point lies, and
// which turns the lattice: no two octaves share their axes, and none shares the world's.
#pragma once

#include "server/world/land/fixed_point.h"

enum { SQUARE_BITS = 20, SQUARE = 1 << SQUARE_BITS };

// Odd multipliers that mix bits: of a lattice's coordinates, of a hash, and of one salt for the
// next.
enum { HASH_U = 0x27d4eb2d, HASH_V = 0x165667b1, HASH_MIX = 0x2c1b3c6d };
enum { SALT_MULTIPLIER = 69069, SALT_TO_V = 40503 };

struct octave {
    lanes u, v;
    int32_t salt;
    int32_t metres; // the width of a square
};

INLINE struct octave octave_at(lanes x, lanes z, int32_t salt, int32_t metres) {
    int32_t along = SQUARE * 4 / 5 / metres | 1, across = SQUARE * 3 / 5 / metres;
    return (struct octave){x * along + z * across + salt, z * along - x * across + salt * SALT_TO_V,
                           salt, metres};
}

// Smaller by the root of 5, and turned by 27 degrees.
INLINE struct octave octave_finer(struct octave at) {
    return (struct octave){2 * at.u + at.v, 2 * at.v - at.u, at.salt * SALT_MULTIPLIER + 1,
                           at.metres * 229 / 512};
}

// Finer noise would only alias on a lattice of this level.
INLINE bool octave_shows(struct octave at, int32_t level) {
    return at.metres >= 2 << level;
}

// The square around each point: random bits for its corners, and the point's place within.
struct square {
    lanes bits[4]; // bit 0 of the index is the side along U, and bit 1 that along V
    lanes u, v;
};

INLINE lanes scramble(lanes bits) {
    return (bits ^ (lanes)((unsigned_lanes)bits >> 15)) * HASH_MIX;
}

INLINE struct square square_around(lanes u, lanes v, int32_t salt) {
    lanes u0 = (u >> SQUARE_BITS) * HASH_U + salt, v0 = (v >> SQUARE_BITS) * HASH_V;
    lanes u1 = ((u + SQUARE) >> SQUARE_BITS) * HASH_U + salt;
    lanes v1 = ((v + SQUARE) >> SQUARE_BITS) * HASH_V;
    return (struct square){
        {scramble(u0 ^ v0), scramble(u1 ^ v0), scramble(u0 ^ v1), scramble(u1 ^ v1)},
        u >> (SQUARE_BITS - FRACTION_BITS) & (ONE - 1),
        v >> (SQUARE_BITS - FRACTION_BITS) & (ONE - 1)};
}

INLINE lanes mix_corners(const lanes corners[4], lanes along_u, lanes along_v) {
    return mix(mix(corners[0], corners[1], along_u), mix(corners[2], corners[3], along_u), along_v);
}

// A corner's bits are its gradient. Taking ONE from a 16-bit fraction flips its top bit.
INLINE void corner_heights(const struct square *square, lanes heights[4]) {
    lanes offset = pair(square->u, square->v);
    heights[0] = pair_dot(square->bits[0], offset) >> FRACTION_BITS;
    heights[1] = pair_dot(square->bits[1], offset ^ ONE) >> FRACTION_BITS;
    heights[2] = pair_dot(square->bits[2], offset ^ INT32_MIN) >> FRACTION_BITS;
    heights[3] = pair_dot(square->bits[3], offset ^ (INT32_MIN | ONE)) >> FRACTION_BITS;
}

static inline lanes noise_in_plane(lanes u, lanes v, int32_t salt) {
    struct square square = square_around(u, v, salt);
    lanes heights[4];
    corner_heights(&square, heights);
    return mix_corners(heights, smooth(square.u), smooth(square.v));
}

// Between -ONE and ONE, with a standard deviation of a fifth.
INLINE lanes noise(struct octave at) {
    return noise_in_plane(at.u, at.v, at.salt);
}

// Up to `count` octaves, each with `gain` of the last one's strength.
INLINE lanes fractal(struct octave at, int count, int32_t gain, int32_t level) {
    lanes sum = {0};
    for (int32_t strength = ONE; count-- && octave_shows(at, level); at = octave_finer(at)) {
        sum += times(noise(at), all(strength));
        strength = strength * gain / ONE;
    }
    return sum;
}
