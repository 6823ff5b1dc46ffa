// Where a city's avenues leave town, for roads to join.
#pragma once

#include "server/world/city/frame.h"
#include "server/world/city/sites.h"

enum { MAX_GATES = 4 };

// The end of an avenue, beyond the last houses and on dry land.
struct gate {
    struct point at;    // the middle of the carriageway, and its height
    uint16_t heading;   // out of town
    int32_t slope;      // by which it rises that way
    int32_t bank;       // and to the right
    int32_t lanes;      // each way
    int32_t half_width; // of the carriageway, ticks
    int32_t median;     // the width of the strip down its middle
};

// At most one for each heading of the city's grid: water or hills may leave it fewer. Returns how
// many. A city that was not asked for lately is first surveyed, which takes about 0.3 ms.
int city_gates(struct planner *planner, const struct site *site, struct gate gates[MAX_GATES]);
