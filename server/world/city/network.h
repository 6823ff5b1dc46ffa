// A town's streets as a graph, which is asked for by place and from which they are drawn.
// A junction is named by the two lines that cross there. Traffic keeps to the right.
#pragma once

#include "server/world/city/quarter.h"

enum { WIDEST_STREET_METRES = 32 }; // from its middle, with all that belongs to it
enum { KERB_HEIGHT = TICKS(0.14), CROSSING_LENGTH = TICKS(4) };

// Of the cell south-east of where two lines cross.
enum cell_use cell_use_at(struct planner *planner, const struct town *town, int32_t column,
                          int32_t row);

// What runs from one junction to the next.
struct stretch {
    const struct street_type *type; // NULL if nothing does
    int32_t density;
    bool is_avenue, is_bridge;
};

// Along `axis` from line `along` to the next, on line `across` of the other axis.
struct stretch stretch_at(struct planner *planner, const struct town *town, int axis, int32_t along,
                          int32_t across);

// The one on a side of a quarter's cell.
struct stretch stretch_beside(struct planner *planner, const struct town *town,
                              const struct quarter *quarter, int32_t column, int32_t row,
                              int compass);

static inline bool stretch_has_bays(struct stretch stretch) {
    return stretch.density >= stretch.type->bays_from_density && !stretch.is_bridge;
}

// From its middle.
static inline int32_t stretch_kerb(struct stretch stretch) {
    return street_lanes_reach(stretch.type) +
           stretch_has_bays(stretch) * stretch.type->strip_metres;
}

// Where a street only runs on, or ends at a gate, a junction has no size.
struct junction {
    int32_t index[2];
    const struct quarter *quarter; // the one to its south-east, in whose frame it lies
    struct plan_point at;

    struct stretch arms[4]; // by compass
    int arm_count;
    int32_t reach[2]; // from its middle to where the arms along each axis begin
    int gate;         // the way out of town, or NO_GATE
    bool has_signals;
};

struct junction junction_at(struct planner *planner, const struct town *town, int32_t column,
                            int32_t row);

// Whether people cross an arm, just outside the junction.
bool junction_has_crossing(const struct junction *junction, int compass);

// A stretch between the edges of its two junctions.
struct street {
    struct stretch stretch;
    struct junction ends[2];
    int compass; // EAST or SOUTH, from the first to the second
    struct plan_point start;
    int32_t length;
};

// The junction has an arm that way.
struct street street_from(struct planner *planner, const struct town *town,
                          const struct junction *junction, int compass);

// To the right of a street's middle. Lane 0 is the inner one; traffic on `side` -1 comes towards
// the street's start, and on side 1 leaves it.
static inline int32_t lane_offset(const struct street_type *type, int side, int32_t lane) {
    return side * (type->median_metres / 2 + lane * type->lane_metres + type->lane_metres / 2);
}

// Where people walk: clear of the trees and lamps, which stand by the kerb.
static inline int32_t footpath_offset(const struct street_type *type, int side) {
    return side * (street_half_width(type) - type->footway_metres / 3);
}

// The surface, so far to the right of a street's middle and ahead of its start.
struct point street_point(struct planner *planner, const struct town *town,
                          const struct street *street, int32_t right, int32_t ahead);

// Stretches that are bridges and run on into each other. The deck is humped, for room beneath.
struct street_bridge {
    int32_t first[2];        // the junction at its west or north end
    struct plan_frame frame; // from there
    int compass;
    struct stretch stretch;
    int32_t start, length; // of the deck, ahead of that junction
};

// The bridge that a stretch is part of, named as for stretch_at.
struct street_bridge bridge_at(struct planner *planner, const struct town *town, int axis,
                               int32_t along, int32_t across);

// Above the town's ground, so far along the deck.
int32_t bridge_hump(const struct street_bridge *bridge, int32_t along);

// Visits every junction that has an arm, if its own ground or that of its streets to the east and
// south may touch an area of the world.
void visit_junctions(struct planner *planner, const struct town *town, struct rect area,
                     void (*visit)(void *context, const struct junction *junction), void *context);
