// The units that things in a chunk are measured in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WORLD_BOTTOM = -512, // metres; nothing lies outside these heights
    WORLD_TOP = 3584,
    FINE_PER_METRE = 16,   // buildings and props are placed in these "fine" units
    TICKS_PER_METRE = 256, // and ribbons and pads in "ticks"
    TICKS_PER_FINE = TICKS_PER_METRE / FINE_PER_METRE,
};

// For constants: TICKS(0.15) is 15 cm.
#define TICKS(metres) ((int32_t)((metres)*TICKS_PER_METRE + ((metres) < 0 ? -0.5 : 0.5)))

enum { FULL_TURN = 360 }; // degrees

// A heading is a uint16_t, so it wraps by itself. It turns clockwise seen from above: 0 looks
// along -Z, and a quarter along +X.
enum {
    HEADING_TURN = 1 << 16,
    HEADING_HALF = HEADING_TURN / 2,
    HEADING_QUARTER = HEADING_TURN / 4
};

enum { SLOPE_UNIT = 1 << 12 }; // a slope is the rise over this run
