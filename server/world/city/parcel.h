// The land between the pavements of one block, as a town hands it to a layout.
#pragma once

#include "common/hash.h"
#include "server/world/city/frame_build.h"
#include "server/world/land/climate.h"

enum { FULL_DENSITY = 255 }; // downtown's; at the edge of town it is 0

// What lies along one side of a parcel.
enum parcel_front {
    FRONTS_NOTHING, // open land, or another wharf
    FRONTS_STREET,
    FRONTS_AVENUE,
    FRONTS_WATER, // the edge is a quay's wall, and open water lies for 40 m beyond it
};

struct parcel {
    const struct world *world;
    struct worksite site;

    struct rect rect;            // in the plan, ticks
    enum parcel_front fronts[4]; // by compass
    int32_t kerb[4];             // how far beyond each side the kerb lies

    int32_t layout;
    int32_t density;
    int32_t storeys; // what the skyline would have here
    bool market;     // the block in the middle of its quarter, where a square would be

    uint32_t palette; // any bits, the same for a whole town
    struct climate climate;
    struct rng rng; // the same for whichever chunk asks
};
