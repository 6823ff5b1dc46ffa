// The climate of a place, for whatever is built or grown there.
#pragma once

#include <stdint.h>

enum climate_zone {
    CLIMATE_SNOWY,
    CLIMATE_COLD,
    CLIMATE_TEMPERATE,
    CLIMATE_TROPICAL,
    CLIMATE_ARID,
    CLIMATE_ZONES,
};

// As recipes spell them, with NULL after the last.
extern const char *const climate_zone_names[CLIMATE_ZONES + 1];

struct climate {
    enum climate_zone zone; // a river's green banks in a desert are arid too
    int32_t heat;           // about -100 to 100; 0 is temperate
    int32_t dryness, snow;  // percent
    const char *biome;
};

// Takes a few microseconds, and leaves the caller's lattices alone.
struct land;
struct climate land_climate(struct land *land, int32_t x, int32_t z);
