// A park is laid out round its middle: a pond or a fountain, then lawns, then a walk that winds
// round them, with a path to each corner. A place is a heading from the middle, and a share of the
// way out to a wavy oval that just fits the parcel.
#pragma once

#include "server/world/city/populate.h"
#include "server/world/lots/plot.h"
#include "server/world/parks/parks_recipe.h"

enum { OVAL = 256, WALK_SHARE = 200, POND_SHARE = 130 };
enum { WALK_WIDTH = TICKS(3), COURT_RADIUS = TICKS(7.5) };
enum { PATH_LIFT = TICKS(0.04) };

struct park {
    const struct parcel *parcel;
    const struct park_rules *rules;
    const struct planting *planting;
    struct plan_point middle;
    int32_t half[2];
    uint16_t waves[2];  // the phases of the oval's waves
    int32_t pond_share; // 0 for none
    struct rng rng;     // each step takes a copy
};

static inline int32_t narrower_half(const struct park *park) {
    return MIN(park->half[AXIS_X], park->half[AXIS_Z]);
}

// Of the lawn that slopes down from a pond.
static inline int32_t bank_width(const struct park *park) {
    enum { NARROWEST = TICKS(2.5), WIDEST = TICKS(9), PER_HALF = 12 };
    return CLAMP(narrower_half(park) / PER_HALF, NARROWEST, WIDEST);
}

struct plan_point park_place(const struct park *park, uint16_t heading, int32_t share);

// The way back. The share may pass OVAL.
int32_t park_share(const struct park *park, struct plan_point place);

// Water lies level, so on a slope a pond is smaller, or there is none.
int32_t pond_share_for(const struct park *park);
void lay_pond(const struct park *park);

void lay_walks(const struct park *park);
bool is_off_the_walks(const struct park *park, struct plan_point place, int32_t clearance);
