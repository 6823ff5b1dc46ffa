// Turns an order for a building into one that a chunk can list.
#pragma once

#include "common/building.h"
#include "common/hash.h"
#include "server/world/world.h"

// Lengths are fine. Any values will do: what is out of range is brought within it.
struct building_order {
    int style;            // among the recipe's "building_styles"
    int32_t width, depth; // along the front, and back from it. A style may fit a polygon in these.
    int32_t storeys;      // 0 leaves it to the style
    uint8_t street_walls; // of WALL_ bits. They have shops and balconies, as the front always has.
    uint8_t party_walls;  // touch a neighbour: they are blank, and nothing overhangs them

    // An L has a corner cut out: on the right for a positive width, at the back for a positive
    // depth. Or the footprint is any simple polygon about the origin, clockwise from above.
    int32_t notch_width, notch_depth;
    const int16_t (*corners)[2];
    int corner_count;

    int32_t plinth;   // how far the lowest ground lies below that at the door
    uint32_t palette; // any bits that a city keeps to: they favour some facades, roofs and colours
    bool snow;
};

// Its place and its yaw are left at zero.
struct building building_design(const struct world *world, const struct building_order *order,
                                struct rng *rng);

// The tier on whose roof a point in the building's own axes lies, or -1 for the ground. False if
// it is within `clearance` of a wall.
bool building_tier_at(const struct building *building, int32_t x, int32_t z, int32_t clearance,
                      int *tier);
