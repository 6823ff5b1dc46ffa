// What stands between the pavements of a town. docs/lots.md is the manual.
#pragma once

#include "server/world/city/parcel.h"

// Builds the chunk's share of all that a parcel holds, and its ground. Only the sides that front a
// street get doors, so a parcel with one such side is a row of plots along a road.
void lay_out_parcel(const struct parcel *parcel);

// What a height grid shows in the place of the layout of that number.
struct far_look {
    int32_t ground, roof, trees; // blocks
    int32_t roof_percent, tree_percent;
    int32_t last_level; // further out, only what is tall is listed
};

struct far_look layout_far_look(const struct world *world, int32_t number, enum climate_zone zone);
