// Dividing a rectangle of a plan by cutting strips off its sides. A side is a compass, modulo 4. No
// cut goes beyond what there is: when room runs out the pieces are empty, and nothing is put there.
#pragma once

#include "server/world/city/frame.h"

// Add one to the way that something faces, to get that side of it.
enum { FRONT, RIGHT, BACK, LEFT, SIDES };

static inline int32_t edge_of(struct rect rect, int side) {
    return (compass_sign(side) > 0 ? rect.max : rect.min)[compass_axis(side)];
}

static inline struct rect with_edge(struct rect rect, int side, int32_t edge) {
    (compass_sign(side) > 0 ? rect.max : rect.min)[compass_axis(side)] = edge;
    return rect;
}

// From a side to the one opposite.
static inline int32_t depth_from(struct rect rect, int side) {
    return MAX(rect_size(rect, compass_axis(side)), 0);
}

static inline int32_t length_along(struct rect rect, int side) {
    return depth_from(rect, side + RIGHT);
}

static inline struct plan_point middle_of(struct rect rect) {
    return (struct plan_point){rect_middle(rect, AXIS_X), rect_middle(rect, AXIS_Z)};
}

// The corner at which a side starts, going clockwise.
static inline struct plan_point start_of(struct rect rect, int side) {
    int32_t across = edge_of(rect, side), along = edge_of(rect, side + LEFT);
    return compass_axis(side) == AXIS_X ? (struct plan_point){across, along}
                                        : (struct plan_point){along, across};
}

// What lies within `depth` of a side, and what is left without that.
static inline struct rect strip_of(struct rect rect, int side, int32_t depth) {
    depth = CLAMP(depth, 0, depth_from(rect, side));
    return with_edge(rect, side + BACK, edge_of(rect, side) - compass_sign(side) * depth);
}

static inline struct rect inset_by(struct rect rect, int side, int32_t depth) {
    return with_edge(rect, side, edge_of(strip_of(rect, side, depth), side + BACK));
}

static inline struct rect cut_off(struct rect *rect, int side, int32_t depth) {
    struct rect strip = strip_of(*rect, side, depth);
    *rect = inset_by(*rect, side, depth);
    return strip;
}

static inline struct rect pushed_out(struct rect rect, int side, int32_t by) {
    return with_edge(rect, side, edge_of(rect, side) + compass_sign(side) * by);
}

// What lies within `depth` outside a side.
static inline struct rect strip_beyond(struct rect rect, int side, int32_t depth) {
    return pushed_out(strip_of(rect, side, 0), side, depth);
}

// What lies outside a side, as far as the same side of `outer`.
static inline struct rect strip_between(struct rect rect, int side, struct rect outer) {
    return with_edge(strip_beyond(rect, side, 0), side, edge_of(outer, side));
}

// At most `length` along a side, about the middle.
static inline struct rect narrowed_to(struct rect rect, int side, int32_t length) {
    int32_t spare = length_along(rect, side) - length;
    return strip_of(inset_by(rect, side + LEFT, spare / 2), side + LEFT, length);
}

// As many bays of `pitch` as fit along a side, about its middle.
static inline struct rect whole_bays(struct rect row, int side, int32_t pitch) {
    return narrowed_to(row, side, length_along(row, side) / MAX(pitch, 1) * pitch);
}

static inline bool rects_meet(struct rect a, struct rect b) {
    return !rect_is_empty(rect_overlap(a, b));
}

// The side that starts a rectangle's longer pair.
static inline int longer_side(struct rect rect) {
    return rect_size(rect, AXIS_X) >= rect_size(rect, AXIS_Z) ? NORTH : EAST;
}
