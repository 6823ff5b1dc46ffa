// A town is planned in rectangles, on axes of its own. A frame takes a plan to the world: it bends
// it a little, turns it, and lays it on the town's slope. All lengths are in ticks.
#pragma once

#include "server/world/city/slope.h"

// The directions of a plan, clockwise from its -Z. Functions take them modulo 4.
enum compass { NORTH, EAST, SOUTH, WEST };

static inline int compass_axis(int compass) {
    return compass % 2 ? AXIS_X : AXIS_Z;
}

static inline int compass_sign(int compass) {
    return compass % 4 == EAST || compass % 4 == SOUTH ? 1 : -1;
}

static inline uint16_t compass_heading(int compass) {
    return (uint16_t)(compass * HEADING_QUARTER);
}

struct plan_point {
    int32_t x, z;
};

// The place that lies to the right and ahead of another, for one who faces that way.
static inline struct plan_point plan_step(struct plan_point from, int compass, int32_t right,
                                          int32_t ahead) {
    int32_t forwards = ahead * compass_sign(compass), sideways = right * compass_sign(compass + 1);
    return compass_axis(compass) == AXIS_X
               ? (struct plan_point){from.x + forwards, from.z + sideways}
               : (struct plan_point){from.x + sideways, from.z + forwards};
}

// Waves that displace the plan within an area, and die away at its edges.
struct bend {
    struct rect area;
    int32_t sway[2];  // how far at most, along each axis
    int32_t waves[2]; // how many times a line swings to one side or the other
};

struct plan_frame {
    struct point origin;
    uint16_t heading; // of the plan's NORTH
    struct rotation rotation;
    struct bend bend;
    const struct slope *slope;
};

// With no bend. The slope must outlast it.
struct plan_frame frame_at(struct point origin, uint16_t heading, const struct slope *slope);

static inline bool frame_is_bent(const struct plan_frame *frame) {
    return frame->bend.sway[AXIS_X] || frame->bend.sway[AXIS_Z];
}

// On the town's ground, which is the top of its pavements.
struct point frame_to_world(const struct plan_frame *frame, struct plan_point point);

// The way back, to within half a metre, for places within 1,000 km of the origin.
struct plan_point frame_to_plan(const struct plan_frame *frame, struct point point);
struct plan_point frame_unbent(const struct plan_frame *frame,
                               struct plan_point bent); // its last step

// What a heading of the plan comes to in the world, at a place.
uint16_t frame_heading(const struct plan_frame *frame, struct plan_point point, uint16_t heading);

// The world's metres that hold a rectangle of the plan, and the other way round.
struct rect frame_world_area(const struct plan_frame *frame, struct rect rect);
struct rect frame_plan_area(const struct plan_frame *frame, struct rect metres);
