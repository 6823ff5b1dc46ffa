// A region's network while it is being planned: routes over the points of its survey.
#pragma once

#include "server/world/roads/survey.h"

enum { MAX_ROUTE_STEPS = 1024, NO_NODE = -1, NO_STEP = -1, NO_POINT = -1 };

// A route is a run of these, whose first and last have nodes.
struct route_step {
    struct point at;
    int point;     // of the survey; NO_POINT at a gate or a crossing
    int32_t along; // metres from the route's start
    int node;
    uint8_t arm; // at a route's first and last step, the node's arm that it takes
    bool is_last;
};

// Where a route may begin or end.
struct terminal {
    int node;
    int point; // the first of the survey in front of it, or the one that it stands on
};

enum draft_flags {
    DRAFT_BESIDE_ROAD = 1,
    DRAFT_BESIDE_TERMINAL = 2, // kept clear, for the route that is yet to come
};

struct road_draft {
    const struct world *world;
    struct survey survey;
    struct road_network *network;
    bool is_lenient; // a route could not be found, so now a junction may need heavy earthworks

    int step_count;
    struct route_step steps[MAX_ROUTE_STEPS];
    int16_t step_at[MAX_SURVEY_POINTS];
    uint8_t flags[MAX_SURVEY_POINTS];

    // Of the landmass in hand: its first step, and the terminals that the next route may end at.
    int first_step, target_count;
    struct terminal targets[MAX_ROAD_NODES];
};

// The heights from which a node at a step could reach those before and after it, if `level_metres`
// of each way were level. Empty if there are none.
struct height_range {
    int32_t low, high;
};

struct height_range draft_heights(const struct road_draft *draft, int step, int32_t level_metres);

// The steps to the nearer of the nodes before and after one that has none.
int draft_room(const struct road_draft *draft, int step);

// The route's heading at a step within it, and how far it turns there.
uint16_t draft_heading(const struct road_draft *draft, int step);
int32_t draft_turn(const struct road_draft *draft, int step);

// The cheapest way from a terminal to one of the targets, or to a junction on one of the routes.
struct route_found {
    int count;
    uint16_t points[MAX_SURVEY_POINTS]; // from the last back to the terminal's
    int target;                         // its index, or -1 for a junction
    int step;                           // where that is
    int32_t height;
    enum arm arm;
};

bool search_route(const struct road_draft *draft, struct terminal from, struct route_found *found);

// Plans `draft->network`, whose column and row are set.
void plan_network(struct planner *planner, struct road_draft *draft);

// Its last two steps: nodes along the routes, and then the stretches between all the nodes.
void settle_routes(struct road_draft *draft);
void divide_routes(struct road_draft *draft);

// Whether a village could stand at a point of the survey.
bool is_fit_for_village(const struct road_draft *draft, int point);

// Its index, or NO_NODE if the network is full.
int draft_add_node(struct road_draft *draft, struct road_node node);
