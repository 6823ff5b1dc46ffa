// The builder's calls in the coordinates of a plan, which stand things on the town's ground.
#pragma once

#include "server/world/builder.h"
#include "server/world/city/frame.h"

// A plan, and the chunk that it is built into.
struct worksite {
    struct builder *builder;
    const struct plan_frame *frame;
    int32_t level;
    struct rect near; // of the plan: nothing outside it can belong to the chunk
};

struct worksite worksite_of(struct builder *builder, const struct plan_frame *frame);

// Ask before working out what stands in a rectangle.
static inline bool worksite_touches(const struct worksite *site, struct rect rect) {
    return !rect_is_empty(rect_overlap(site->near, rect_grown(rect, 1)));
}

// The prop's `at` is added to the place, and its heading is the plan's.
void lay_prop(const struct worksite *site, struct plan_point place, struct prop_plan prop);

// The same for what stands on wheels, and so leans with the ground.
void lay_vehicle(const struct worksite *site, struct plan_point place, struct prop_plan prop);

// The style's heading is the plan's. A polygon is one pad, but a rectangle is cut into as many as
// it takes to follow the slope and the bend.
void lay_polygon(const struct worksite *site, struct pad_style style,
                 const struct plan_point *corners, int count, int32_t lift);
void lay_rect(const struct worksite *site, struct pad_style style, struct rect rect, int32_t lift);

// A station that banks and spreads, so that a section `half_width` to each side meets the ground.
struct waypoint frame_waypoint(const struct plan_frame *frame, struct plan_point place, int compass,
                               int32_t half_width);

// A ribbon along a line of the plan. Posts, walls and hedges stay upright with a `half_width` of 0.
struct plan_line {
    struct plan_point from;
    int compass;
    int32_t length, half_width, lift;
};

// Finds the ribbon's points itself.
void lay_line(const struct worksite *site, struct plan_line line, struct ribbon_plan ribbon);
