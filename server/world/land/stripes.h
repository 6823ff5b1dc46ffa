// Noise made of parallel waves, for what runs in rows: gullies and dunes.
#pragma once

#include "server/world/land/noise.h"

// Newton's steps towards length 1. Short vectors stay short, so the result is smooth through zero.
INLINE void stretch_to_unit(lanes *x, lanes *z, int steps) {
    while (steps--) {
        lanes growth = (3 * ONE - times(*x, *x) - times(*z, *z)) >> 1;
        *x = times(*x, growth);
        *z = times(*z, growth);
    }
}

struct wave {
    lanes cosine, sine;
};

// One wave to a square along `direction`, from each corner at a phase of its own, blended.
INLINE struct wave stripes(struct octave at, lanes direction_u, lanes direction_v) {
    enum { PHASE_SHIFT = 18 };
    struct square square = square_around(at.u, at.v, at.salt);
    lanes travelled = times(square.u, direction_u) + times(square.v, direction_v);
    lanes cosines[4], sines[4];
    for (int corner = 0; corner < 4; corner++) {
        lanes angle = travelled - direction_u * (corner & 1) - direction_v * (corner >> 1) +
                      (square.bits[corner] >> PHASE_SHIFT);
        sines[corner] = sine(angle);
        cosines[corner] = sine(angle + ONE / 4);
    }
    lanes along_u = smooth(square.u), along_v = smooth(square.v);
    struct wave wave = {mix_corners(cosines, along_u, along_v),
                        mix_corners(sines, along_u, along_v)};
    stretch_to_unit(&wave.cosine, &wave.sine, 1);
    return wave;
}
