// Points and headings in integers, for all who plan. The units are those of common/units.h.
#pragma once

#include "server/world/rect.h"

// A place in the world, or the way from one to another, in ticks.
struct point {
    int64_t x, y, z;
};

static inline struct point point_at_metres(int32_t x, int32_t y, int32_t z) {
    return (struct point){(int64_t)x * TICKS_PER_METRE, (int64_t)y * TICKS_PER_METRE,
                          (int64_t)z * TICKS_PER_METRE};
}

// Rounded down.
static inline int32_t metres_of(int64_t ticks) {
    return (int32_t)floor_div(ticks, TICKS_PER_METRE);
}

// To the nearest. The divisor is positive.
static inline int64_t round_div(int64_t dividend, int64_t divisor) {
    return floor_div(dividend + divisor / 2, divisor);
}

static inline struct point point_plus(struct point a, struct point b) {
    return (struct point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct point point_minus(struct point a, struct point b) {
    return (struct point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct point point_raised(struct point point, int64_t by) {
    return (struct point){point.x, point.y + by, point.z};
}

// `part` / `whole` of the way from one to the other.
static inline struct point point_between(struct point from, struct point to, int64_t part,
                                         int64_t whole) {
    return (struct point){from.x + round_div((to.x - from.x) * part, whole),
                          from.y + round_div((to.y - from.y) * part, whole),
                          from.z + round_div((to.z - from.z) * part, whole)};
}

// On the level, for points up to 8,000 km apart.
static inline int64_t point_distance(struct point a, struct point b) {
    struct point way = point_minus(b, a);
    return square_root((uint64_t)(way.x * way.x + way.z * way.z));
}

// How far to turn clockwise, by the shorter way.
static inline int32_t heading_change(uint16_t from, uint16_t to) {
    return (int16_t)(to - from);
}

static inline uint16_t heading_of_degrees(int32_t degrees) {
    return (uint16_t)round_div((int64_t)degrees * HEADING_TURN, FULL_TURN);
}

// Exact at the quarters, and elsewhere within a few parts in SINE_UNIT.
enum { SINE_UNIT = 1 << 24 };
int32_t heading_sine(uint16_t heading);

static inline int32_t heading_cosine(uint16_t heading) {
    return heading_sine((uint16_t)(heading + HEADING_QUARTER));
}

// The heading that looks from one to the other; 0 if they are the same.
uint16_t heading_towards(struct point from, struct point to);

// A heading's sine and cosine, worked out once for many points.
struct rotation {
    int32_t sine, cosine;
};

static inline struct rotation rotation_of(uint16_t heading) {
    return (struct rotation){heading_sine(heading), heading_cosine(heading)};
}

// Turns a way clockwise, so that -Z comes to look along the heading and +X to its right.
static inline struct point rotated(struct point way, struct rotation by) {
    return (struct point){round_div(way.x * by.cosine - way.z * by.sine, SINE_UNIT), way.y,
                          round_div(way.x * by.sine + way.z * by.cosine, SINE_UNIT)};
}

static inline struct point unrotated(struct point way, struct rotation by) {
    return rotated(way, (struct rotation){-by.sine, by.cosine});
}

static inline struct point point_moved(struct point from, uint16_t heading, int64_t ahead,
                                       int64_t right) {
    return point_plus(from, rotated((struct point){right, 0, -ahead}, rotation_of(heading)));
}
