// A vector of places, and what every step of the relief needs to know there.
#pragma once

#include "server/world/land/noise.h"
#include "server/world/land/relief.h"

struct site {
    lanes x, z;
    const struct geology *geology;
    int32_t level;
};

INLINE struct octave octave_of(const struct site *site, enum noise_name name, int32_t metres) {
    return octave_at(site->x, site->z, site->geology->salts[name], metres);
}

INLINE lanes fractal_of(const struct site *site, enum noise_name name, int32_t metres, int count,
                        int32_t gain) {
    return fractal(octave_of(site, name, metres), count, gain, site->level);
}
