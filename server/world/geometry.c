#include "server/world/geometry.h"

enum { SERIES_BITS = 30 };

int32_t heading_sine(uint16_t heading) {
    // Taylor's series for sin(x pi / 2), from the eleventh power down.
    static const int64_t TERMS[] = {3864, 172272, 5026995, 85569306, 693598668, 1686629713};
    int32_t in_half = heading % HEADING_HALF;
    int64_t x = ((int64_t)MIN(in_half, HEADING_HALF - in_half) << SERIES_BITS) / HEADING_QUARTER;
    int64_t square = x * x >> SERIES_BITS, sum = 0;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++)
        sum = TERMS[i] - (sum * square >> SERIES_BITS);

    int64_t exact = sum * x / ((1LL << 2 * SERIES_BITS) / SINE_UNIT);
    int32_t sine = in_half == HEADING_QUARTER ? SINE_UNIT : (int32_t)exact;
    return heading < HEADING_HALF ? sine : -sine;
}

// CORDIC: turns the way towards heading 0 by ever smaller angles, and adds them up.
uint16_t heading_towards(struct point from, struct point to) {
    // The angles whose tangents are 1, 1/2, 1/4 ..., where a turn is 2^32.
    static const uint32_t ANGLES[] = {536870912, 316933406, 167458907, 85004756, 42667331,
                                      21354465,  10679838,  5340245,   2670163,  1335087,
                                      667544,    333772,    166886,    83443,    41722,
                                      20861,     10430,     5215,      2608};
    enum { HEADROOM_BITS = 20 };
    int64_t right = (to.x - from.x) * (1 << HEADROOM_BITS);
    int64_t ahead = (from.z - to.z) * (1 << HEADROOM_BITS);
    if (!right && !ahead)
        return 0;

    uint32_t angle = 0;
    if (ahead < 0) {
        angle = (uint32_t)HEADING_HALF * HEADING_TURN;
        right = -right;
        ahead = -ahead;
    }
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        int64_t sign = right < 0 ? -1 : 1, before = ahead;
        ahead += sign * (right >> i);
        right -= sign * (before >> i);
        angle += (uint32_t)sign * ANGLES[i];
    }
    return (uint16_t)((angle + HEADING_HALF) / HEADING_TURN);
}
