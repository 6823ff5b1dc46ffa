// Sines of whole degrees.
#pragma once

#include <assert.h>

#include "server/world/rect.h"

enum { UNIT = 1 << 12 };

// In UNITs, within 0.2%, by Bhaskara's formula.
static inline int32_t sine_of(int32_t degrees) {
    assert(degrees >= 0);
    int32_t turn = degrees % FULL_TURN, arch = turn % 180 * (180 - turn % 180);
    int32_t sine = 4 * UNIT * arch / (40500 - arch);
    return turn < 180 ? sine : -sine;
}

static inline int32_t cosine_of(int32_t degrees) {
    return sine_of(degrees + 90);
}
