// What the relief's kernels share. Heights are in GROUND_PER_METRE.
#pragma once

#include "server/world/land/noise.h"
#include "server/world/land/relief.h"

// A vector of places, and what every step needs to know there.
struct places {
    lanes x, z;
    const struct land_params *params;
    int32_t level;
};

INLINE struct octave octave_of(const struct places *places, enum noise_name name) {
    return octave_at(places->x, places->z, places->params->salts[name],
                     places->params->wavelengths[name]);
}

INLINE lanes fractal_of(const struct places *places, enum noise_name name, int octaves,
                        int32_t gain) {
    return fractal(octave_of(places, name), octaves, gain, places->level);
}

// How far a place is from the water, between two distances.
INLINE lanes from_bank(lanes distance, int32_t from_metres, int32_t to_metres) {
    return ramp(distance, from_metres * REACH_PER_METRE, to_metres * REACH_PER_METRE);
}

// Along one axis, how far from the middle of the island, where its radius is ONE / 2.
INLINE lanes across_island(const struct places *places, lanes metres) {
    enum { EXTRA_BITS = 12 };
    int32_t width = 2 * places->params->island_radius;
    return clamp(metres, -width, width) * ((ONE << EXTRA_BITS) / width) >> EXTRA_BITS;
}

#define uplift_height VECTOR_KERNEL(uplift_height)
#define mountains_at VECTOR_KERNEL(mountains_at)
#define desert_at VECTOR_KERNEL(desert_at)

// Mountains stand where this fraction is above 0.
lanes uplift_height(const struct places *places);

// `headroom` is the share of their height that the coast and the rivers leave them.
lanes mountains_at(const struct places *places, lanes headroom);

// What a desert adds: dunes and mesas as far as there is headroom, and plateaus.
struct desert_heights {
    lanes low, plateau;
};

struct desert_heights desert_at(const struct places *places, lanes heat, lanes inland, lanes bank);
