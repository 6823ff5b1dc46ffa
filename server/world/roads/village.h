// A village: rows of plots along the road and a lane or two, round a green. It lies on a plane,
// and its plan has the road along Z, with the node's heading for north.
#pragma once

#include "server/world/city/parcel.h"
#include "server/world/roads/network.h"

enum { MAX_VILLAGE_PIECES = 40, FOOTWAY_WIDTH = TICKS(2), VILLAGE_KERB = TICKS(0.1) };

enum village_use { VILLAGE_STREET, VILLAGE_LANE, VILLAGE_FOOTWAY, VILLAGE_HOUSES, VILLAGE_GREEN };

// No two overlap.
struct village_piece {
    enum village_use use;
    struct rect rect;
    int front; // of houses and the green; for a lane, the way in which it leaves the street
};

struct village_plan {
    int count;
    struct village_piece pieces[MAX_VILLAGE_PIECES];
};

struct rng village_rng(const struct world *world, const struct road_node *node);
void plan_village(const struct world *world, const struct road_node *node,
                  struct village_plan *plan);
