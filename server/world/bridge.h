// What carries a road or a street over water or a valley: the deck with its parapets, and under or
// over it piers, stone arches, a steel bow or a suspension span, as the crossing calls for.
#pragma once

#include "server/world/builder.h"
#include "server/world/world.h"

enum { MAX_BRIDGE_POINTS = 1024, LAST_BRIDGE_LEVEL = 6 };

// How far beyond the caller's surface a bridge reaches, to each side.
enum { BRIDGE_MARGIN = TICKS(3) };

struct bridge_plan {
    const struct world *world;
    const struct waypoint *points; // of the surface, at most 32 m apart
    const int32_t *land;           // the height under each; below 0 is water
    int count;
    int32_t half_width; // of the surface, at most 40 m
    uint64_t bits;      // any, the same for whichever chunk asks
    bool is_lit;        // by the caller; otherwise a great span gets lamps
};

// The caller lays the surface at the levels of voxels. Further out, the deck has a plain one.
void build_bridge(struct builder *builder, const struct bridge_plan *plan);
