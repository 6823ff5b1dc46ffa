// Rectangles along the axes, in integers.
#pragma once

#include "common/basics.h"
#include "common/chunk.h"

enum axis { AXIS_X, AXIS_Z };

// From `min` up to but not including `max`, indexed by axis. Metres unless it says otherwise.
struct rect {
    int32_t min[2], max[2];
};

static inline int32_t rect_size(struct rect rect, int axis) {
    return rect.max[axis] - rect.min[axis];
}

static inline int32_t rect_middle(struct rect rect, int axis) {
    return rect.min[axis] + rect_size(rect, axis) / 2;
}

static inline bool rect_is_empty(struct rect rect) {
    return rect.min[0] >= rect.max[0] || rect.min[1] >= rect.max[1];
}

static inline bool rect_holds(struct rect rect, int32_t x, int32_t z) {
    return x >= rect.min[0] && x < rect.max[0] && z >= rect.min[1] && z < rect.max[1];
}

static inline struct rect rect_around(int32_t x, int32_t z, int32_t reach) {
    return (struct rect){{x - reach, z - reach}, {x + reach, z + reach}};
}

static inline struct rect rect_grown(struct rect rect, int32_t by) {
    return (struct rect){{rect.min[0] - by, rect.min[1] - by},
                         {rect.max[0] + by, rect.max[1] + by}};
}

static inline struct rect rect_overlap(struct rect a, struct rect b) {
    return (struct rect){{MAX(a.min[0], b.min[0]), MAX(a.min[1], b.min[1])},
                         {MIN(a.max[0], b.max[0]), MIN(a.max[1], b.max[1])}};
}

// The part of a rectangle from `from` to `to` along one axis.
static inline struct rect rect_slice(struct rect rect, int axis, int32_t from, int32_t to) {
    rect.min[axis] = from;
    rect.max[axis] = to;
    return rect;
}

#define FOR_EACH_IN_RECT(x, z, rect)                            \
    for (int32_t z = (rect).min[1]; (z) < (rect).max[1]; (z)++) \
        for (int32_t x = (rect).min[0]; (x) < (rect).max[0]; (x)++)

// The edge of the square that reaches `ring` steps from the middle, row by row.
#define FOR_EACH_ON_RING(x, z, ring)                \
    for (int32_t z = -(ring); (z) <= (ring); (z)++) \
        for (int32_t x = -(ring); (x) <= (ring); (x) += abs(z) == (ring) ? 1 : 2 * (ring))

// The value `part` / `whole` of the way from one to the other.
static inline int32_t between(int32_t from, int32_t to, int32_t part, int32_t whole) {
    return from + (int32_t)((int64_t)(to - from) * part / whole);
}

static inline int32_t length_of(int32_t x, int32_t z) {
    return (int32_t)square_root((uint64_t)((int64_t)x * x + (int64_t)z * z));
}

// Whether any of a rectangle lies within `reach` of a point.
static inline bool rect_is_within(struct rect rect, const int32_t point[2], int32_t reach) {
    int64_t x = CLAMP(point[0], rect.min[0], rect.max[0]) - point[0];
    int64_t z = CLAMP(point[1], rect.min[1], rect.max[1]) - point[1];
    return x * x + z * z <= (int64_t)reach * reach;
}

// To be grown by rect_with.
static inline struct rect rect_nowhere(void) {
    return (struct rect){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
}

static inline struct rect rect_with(struct rect rect, int32_t x, int32_t z) {
    return (struct rect){{MIN(rect.min[0], x), MIN(rect.min[1], z)},
                         {MAX(rect.max[0], x + 1), MAX(rect.max[1], z + 1)}};
}
