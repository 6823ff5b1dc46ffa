// Rivers as a network. Nodes lie on a jittered lattice and each drains to its lowest neighbour, so
// every river descends until it meets the sea, or a hollow, which gets a lake.
#pragma once

#include "server/world/ground.h"

enum { REACH_PER_METRE = 16, REACH_UNIT_BITS = 12, LAST_RIVER_LEVEL = MAX_LEVEL };
enum { VALLEY_METRES = 1100 }; // beyond this from the water, a river has no effect
enum { MEANDER_METRES = 700 }; // the most that noise moves a river

// A straight stretch of river, before it is made to meander. A lake is one of little length.
struct reach {
    int32_t x, z;                       // its upper end, metres
    int32_t direction_x, direction_z;   // a unit vector
    int32_t length, radius;             // in REACH_PER_METRE; below 0 a radius makes a dry valley
    int32_t widening;                   // of the radius, per unit of length
    int32_t min_x, max_x, min_z, max_z; // the box that it can affect, metres
};

struct reaches {
    const struct reach *items;
    int count;
};

struct land_params;

struct rivers *rivers_create(const struct land_params *params, enum vector_path path);
void rivers_destroy(struct rivers *rivers);

// All that affect a box no wider than a ground of LAST_RIVER_LEVEL. They last until the next call.
struct reaches rivers_near(struct rivers *rivers, int32_t min_x, int32_t min_z, int32_t max_x,
                           int32_t max_z);
