// A town's parks, and its landmark. docs/parks.md is the manual.
#pragma once

#include "server/world/city/planner.h"

struct parcel;

void lay_out_park(const struct parcel *parcel);
void lay_out_landmark(const struct parcel *parcel);

struct landmark {
    const char *title; // such as "Cathedral"; it lasts as long as the recipe
    int32_t at[3];     // the ground at its middle, in metres
};

// False if the city has none.
bool landmark_of(struct planner *planner, const struct site *site, struct landmark *landmark);
