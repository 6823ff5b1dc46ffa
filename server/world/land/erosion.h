// Ridges and gullies, without simulating water: stripes that run down the slope. The sides of one
// octave's stripes steer the next, smaller octave, and so they branch as a drainage pattern does.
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

// Two parabolas. The angle is in turns.
INLINE lanes sine(lanes angle) {
    lanes from_half = pair_low(angle * 2);
    return from_half * (ONE - magnitude(from_half)) >> (FRACTION_BITS - 2);
}

struct wave {
    lanes cosine, sine;
};

// One wave to a square along `direction`, from each corner at a phase of its own, blended.
INLINE struct wave stripes(struct octave at, lanes direction_u, lanes direction_v) {
    struct square square = square_around(at.u, at.v, at.salt);
    lanes travelled = times(square.u, direction_u) + times(square.v, direction_v);
    lanes cosines[4], sines[4];
    for (int corner = 0; corner < 4; corner++) {
        lanes angle = travelled - direction_u * (corner & 1) - direction_v * (corner >> 1) +
                      (square.bits[corner] >> 18);
        sines[corner] = sine(angle);
        cosines[corner] = sine(angle + ONE / 4);
    }
    lanes along_u = smooth(square.u), along_v = smooth(square.v);
    struct wave wave = {mix_corners(cosines, along_u, along_v),
                        mix_corners(sines, along_u, along_v)};
    stretch_to_unit(&wave.cosine, &wave.sine, 1);
    return wave;
}

// What to add to a hillside whose climb is given along the axes of `at`. About -ONE to ONE.
INLINE lanes gullies(struct octave at, struct hillside side, int32_t level) {
    enum { FINEST_METRES = 20, GAIN = PERCENT(48), STEERING = PERCENT(42) };
    lanes sum = {0};
    for (int32_t strength = ONE / 2; at.metres >= FINEST_METRES && octave_shows(at, level);) {
        lanes across_u = clamp(-side.v, -ONE, ONE), across_v = clamp(side.u, -ONE, ONE);
        stretch_to_unit(&across_u, &across_v, 4);
        struct wave wave = stripes(at, across_u, across_v);

        // Creasing the cosine sharpens crests and beds. Where there is no slope to follow, the
        // stripes would swirl, so they weaken.
        lanes profile = times(wave.cosine, ONE - times(magnitude(wave.sine), all(PERCENT(45))));
        lanes sloping = (3 * (times(across_u, across_u) + times(across_v, across_v)) + ONE) >> 2;
        lanes exposed = clamp(ONE + sum, PERCENT(50), ONE); // valleys fill with rubble
        sum += times(times(times(profile, sloping), exposed), all(strength));

        lanes flank = times(clamp(wave.sine * 2, -ONE, ONE), all(STEERING));
        side.u -= times(flank, across_u);
        side.v -= times(flank, across_v);
        at = (struct octave){at.u * 2, at.v * 2, at.salt * 69069 + 1, at.metres / 2};
        strength = strength * GAIN / ONE;
    }
    return sum;
}
