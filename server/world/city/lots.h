// How a built block's lot is divided, and the one building on it.
#pragma once

#include "server/world/city/blocks.h"

enum building_class { CLASS_HOUSE, CLASS_MID_RISE, CLASS_TOWER };

// What takes the end of a lot that is longer than its building.
enum annex { ANNEX_NONE, ANNEX_GREEN, ANNEX_SQUARE, ANNEX_CAR_PARK };

struct lot {
    struct block block;
    enum building_class kind;
    int32_t sides;    // of the building
    int long_axis;    // the annex lies at one end of it
    struct rect yard; // the building stands in its middle
    int32_t half[2];  // the building's footprint stays within these, fine
    bool garden;      // the yard is green
    enum annex annex;
    struct rect annex_area;
};

struct lot lot_of(const struct world *world, struct block block);

// Its X and Z are left at 0, for the middle of the yard.
struct building building_of(const struct world *world, const struct lot *lot);

// The highest tier above a point, given in fine units from the centre; -1 is the ground. False if
// a wall comes nearer than `clearance`.
bool building_tier_at(const struct building *building, int32_t x, int32_t z, int32_t clearance,
                      int *tier);
