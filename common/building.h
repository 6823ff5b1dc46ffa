// A building, as a chunk lists it. common/shapes.h turns it into polygons.
#pragma once

#include "common/units.h"

enum { MAX_BUILDINGS = 512, MAX_RADIUS = 256 }; // in a chunk, and metres
enum { SPOTLIGHT_COLOURS = 8 };
enum { MAX_SIDES = 30, MAX_TIERS = 4, STOREY_METRES = 4, BUILDING_SPOTLIGHTS = 3 };

enum { TIER_UNIT_SCALE = UINT8_MAX };

struct tier {
    uint8_t storeys;
    uint8_t scale; // TIER_UNIT_SCALE is the building's radius
};

// A stack of prisms on a polygon that is inscribed in a circle.
struct building {
    int32_t x, z;    // the circle's centre, fine
    int16_t y;       // the ground, metres
    uint16_t radius; // fine
    uint16_t yaw;    // of the first corner, degrees
    uint8_t sides;
    uint8_t angles[MAX_SIDES]; // degrees clockwise from each corner to the next; 360 in all
    uint8_t tier_count;
    struct tier tiers[MAX_TIERS];
    uint8_t facade, roof;
    uint8_t lot_half_x, lot_half_z; // metres; the lot is centred on the circle
    uint8_t spotlight_yaw;          // degrees, below 120; the other two follow at thirds of a turn
    uint8_t spotlight_colour;       // below SPOTLIGHT_COLOURS
};

static inline int32_t building_metres_high(const struct building *building) {
    int32_t storeys = 0;
    for (int i = 0; i < building->tier_count; i++)
        storeys += building->tiers[i].storeys;
    return storeys * STOREY_METRES;
}
