// Roads between the cities of neighbouring regions. A road follows the main avenue out of one
// city, finds its way over the land, and enters the next by that one's main avenue.
#pragma once

#include "server/world/city/sites.h"

enum { ROAD_LEVELS = 7 }; // on coarser ones a road would not show
enum { ROAD_STEP_LOG2 = 7, ROAD_STEP = 1 << ROAD_STEP_LOG2, MAX_ROAD_POINTS = 128 };
enum { ROAD_STRAY_METRES = 640 }; // how far it goes aside, beyond both of its ends

// A road never turns back along its axis. Its place across that axis and its height are quadratic
// B-splines, with a point every ROAD_STEP.
struct road {
    bool exists;
    int axis;
    int32_t start, end; // along the axis
    int32_t first;      // where its first point lies along the axis
    int32_t middle;     // across the axis; the points are measured from here
    int32_t count;
    int32_t aside[MAX_ROAD_POINTS], height[MAX_ROAD_POINTS]; // in GROUND_PER_METRE
};

// The road from a region to the next along an axis, or NULL if there is none or it is sure to
// miss `area`. It lasts until the next call.
const struct road *road_from(struct planner *planner, int32_t column, int32_t row, int axis,
                             struct rect area);

// Where its middle lies across its axis, at a place along it from `start` to `end`. Both in metres.
int32_t road_across_at(const struct road *road, int32_t along);
