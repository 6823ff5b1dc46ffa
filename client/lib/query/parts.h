// A chunk cut into parts that are small enough to test polygon by polygon: a quad, a patch of the
// grid, a piece of the ribbons and pads, a building, a prop. A part's number is its kind above its
// index.
#pragma once

#include "client/lib/query/models.h"

// The kinds before these are the groups of quads.
enum { PART_PATCH = QUAD_GROUPS, PART_PIECE, PART_BUILDING, PART_PROP, PART_KIND_SHIFT = 16 };

static inline int part_kind(uint32_t part) {
    return (int)(part >> PART_KIND_SHIFT);
}

static inline uint32_t part_index(uint32_t part) {
    return part & ((1 << PART_KIND_SHIFT) - 1);
}

// The parts' boxes, in metres from the chunk's origin. NULL if memory ran out.
struct bvh *parts_tree(const struct chunk *chunk, struct models *models);

// A part's polygons, or at least those in the probe's way. The chunk's tree has been made.
void part_shape(const struct chunk *chunk, const struct models *models, uint32_t part,
                const struct probe *probe, struct polygon_sink sink);
