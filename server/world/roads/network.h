// The graph of the roads between towns. Each region plans its own part, from nothing but the land
// within it and its city. Wherever land crosses a border, both regions find the same crossing, and
// each links all the crossings and gates of one landmass. So any way over land has a road beside
// it.
#pragma once

#include "server/world/builder.h"

enum { SURVEY_METRES = 256 }; // between the points at which a region's land is known
enum { MAX_ROAD_NODES = 96, MAX_STRETCHES = 96, MAX_GUIDES = 16 };
enum { LOWEST_ROAD = TICKS(3) };

enum node_kind {
    NODE_BORDER,   // the next region has a node at the same place
    NODE_GATE,     // a city's avenue goes on from here
    NODE_JUNCTION, // of three arms or four
    NODE_VILLAGE,  // its street goes on from each arm
    NODE_JOINT,    // only divides a long road, so that a chunk need not work out all of it
    NODE_END,      // a place to turn round
    NODE_KINDS,
};

// Quarter turns clockwise from a node's heading. At a junction, the side arms give way.
enum arm { ARM_AHEAD, ARM_RIGHT, ARM_BACK, ARM_LEFT, ARMS };

struct road_node {
    enum node_kind kind;
    struct point at;
    uint16_t heading;
    uint8_t arms;       // a bit for each that has a stretch
    int32_t slope;      // by which it rises ahead; only gates and villages are not level
    int32_t bank;       // and to the right
    int32_t half_width; // of a gate's carriageway
    int32_t median;     // and the width of the strip down its middle
    int32_t way_out;    // how far the road from a gate must run straight, to be clear of the town
};

struct stretch_end {
    uint8_t node, arm;
};

// A point of the survey that a stretch passes near, in metres.
struct guide {
    int32_t x, z;
    bool is_tight; // a town or another road is near, so it may not stray
};

// A road from one node to the next, with a lane each way.
struct road_stretch {
    struct stretch_end ends[2];
    int guide_count;
    struct guide guides[MAX_GUIDES];
};

struct road_network {
    int32_t column, row; // of the region
    int node_count, stretch_count;
    struct road_node nodes[MAX_ROAD_NODES];
    struct road_stretch stretches[MAX_STRETCHES];
};

// A memo, which lasts until the planner is asked for a region NETWORK_MEMOS or more away.
enum { NETWORK_MEMOS = 8 };
struct planner;
const struct road_network *network_of_region(struct planner *planner, int32_t column, int32_t row);

struct road_link {
    const struct road_network *network;
    int node;
};

// The same border node, as the next region has it.
struct road_link node_beyond(struct planner *planner, const struct road_network *network,
                             const struct road_node *node);

// From a node's middle to where its stretches begin.
enum { JUNCTION_REACH = TICKS(14), TURNING_REACH = TICKS(12), VILLAGE_REACH = TICKS(160) };

static inline int32_t node_reach(const struct road_node *node) {
    static const int32_t reaches[NODE_KINDS] = {[NODE_JUNCTION] = JUNCTION_REACH,
                                                [NODE_VILLAGE] = VILLAGE_REACH,
                                                [NODE_END] = TURNING_REACH};
    return reaches[node->kind];
}

static inline bool node_has_arm(const struct road_node *node, int arm) {
    return node->arms >> arm & 1;
}

// A village's street runs right through it, even if no stretch goes on.
static inline bool node_has_way(const struct road_node *node, int arm) {
    return node_has_arm(node, arm) || (node->kind == NODE_VILLAGE && arm == ARM_BACK);
}

static inline uint16_t arm_heading(const struct road_node *node, int arm) {
    return (uint16_t)(node->heading + arm * HEADING_QUARTER);
}

// Where a stretch leaves a node.
struct road_mouth {
    struct waypoint waypoint;
    int32_t slope;
    bool goes_on; // another stretch begins at this very point
};

struct road_mouth node_mouth(const struct road_node *node, int arm);

static inline struct road_mouth stretch_mouth(const struct road_network *network,
                                              const struct road_stretch *stretch, int end) {
    return node_mouth(&network->nodes[stretch->ends[end].node], stretch->ends[end].arm);
}

// A rough course, which needs no centre line: index -1 is its first node, and `guide_count` its
// last.
struct point stretch_guide(const struct road_network *network, const struct road_stretch *stretch,
                           int index);
