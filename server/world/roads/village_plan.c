#include "server/world/roads/roads_state.h"
#include "server/world/roads/village.h"

// In metres.
enum { LANE_HALF_WIDTH = 2, TURNING_HALF_WIDTH = 6, SECOND_LANE_PERCENT = 55 };
static const struct recipe_range row_depths = {26, 36}, row_lengths = {48, 84};
static const struct recipe_range lane_lengths = {80, 132}, lane_places = {-36, 36};
static const struct recipe_range green_lengths = {60, 72}, green_depths = {52, 60};
static const struct recipe_range open_ends = {8, 56}; // where the road has no houses yet
enum { SHORTEST_ROW = TICKS(20), LANE_ROW_DEPTH = TICKS(28), DEEPEST_ROW = TICKS(36) };

// One side of the street.
struct village_side {
    struct village_plan *plan;
    struct rng *rng;
    int outwards; // EAST or WEST
    int32_t edge; // of the asphalt
};

static int32_t draw(const struct village_side *side, struct recipe_range metres) {
    return rng_in_range(side->rng, metres) * TICKS_PER_METRE;
}

// Between two distances from the middle of the street, and two places along it.
static void add_piece(const struct village_side *side, enum village_use use, int front,
                      int32_t near, int32_t far, int32_t north, int32_t south) {
    bool is_east = side->outwards == EAST;
    struct rect rect = {{is_east ? near : -far, north}, {is_east ? far : -near, south}};
    assert(side->plan->count < MAX_VILLAGE_PIECES);
    if (!rect_is_empty(rect))
        side->plan->pieces[side->plan->count++] = (struct village_piece){use, rect, front % 4};
}

// Rows of uneven depth, so that the village has no straight back.
static void add_houses(const struct village_side *side, int32_t north, int32_t south) {
    int32_t near = side->edge + FOOTWAY_WIDTH;
    for (int32_t end; south - north >= SHORTEST_ROW; north = end) {
        end = north + draw(side, row_lengths);
        end = south - end < 2 * SHORTEST_ROW ? south : end;
        add_piece(side, VILLAGE_HOUSES, side->outwards + 2, near, near + draw(side, row_depths),
                  north, end);
    }
}

static void add_footway(const struct village_side *side, int32_t north, int32_t south) {
    add_piece(side, VILLAGE_FOOTWAY, NORTH, side->edge, side->edge + FOOTWAY_WIDTH, north, south);
}

// Its houses begin behind those of the street, and it ends in a place to turn.
static void add_lane(const struct village_side *side, int32_t place) {
    int32_t half = TICKS(LANE_HALF_WIDTH), head = TICKS(TURNING_HALF_WIDTH);
    int32_t first = side->edge + FOOTWAY_WIDTH + DEEPEST_ROW, last = draw(side, lane_lengths);
    add_piece(side, VILLAGE_LANE, side->outwards, side->edge, last, place - half, place + half);
    add_piece(side, VILLAGE_LANE, side->outwards, last, last + 2 * head, place - head,
              place + head);
    add_piece(side, VILLAGE_HOUSES, SOUTH, first, last, place - half - LANE_ROW_DEPTH,
              place - half);
    add_piece(side, VILLAGE_HOUSES, NORTH, first, last, place + half,
              place + half + LANE_ROW_DEPTH);
}

// From one end of a side to a lane, or from a lane to the other end.
static void add_frontage(const struct village_side *side, int32_t north, int32_t south) {
    add_footway(side, north, south);
    add_houses(side, north, south);
}

struct rng village_rng(const struct world *world, const struct road_node *node) {
    return rng_for(world, RANDOM_VILLAGE, metres_of(node->at.x), metres_of(node->at.z));
}

// A lane leaves on one side. Opposite lies the green, and beyond that perhaps a second lane.
void plan_village(const struct world *world, const struct road_node *node,
                  struct village_plan *plan) {
    struct rng rng = village_rng(world, node);
    int32_t edge = world->recipe->highways->highways.half_width, half = TICKS(LANE_HALF_WIDTH);
    struct village_side side = {plan, &rng, rng_percent(&rng, 50) ? EAST : WEST, edge};
    plan->count = 0;
    add_piece(&side, VILLAGE_STREET, NORTH, -edge, edge, -VILLAGE_REACH, VILLAGE_REACH);
    if (!node_has_arm(node, ARM_BACK))
        add_piece(&side, VILLAGE_LANE, SOUTH, -2 * edge, 2 * edge, VILLAGE_REACH,
                  VILLAGE_REACH + TICKS(2 * TURNING_HALF_WIDTH));

    int32_t middle = draw(&side, lane_places);
    add_frontage(&side, draw(&side, open_ends) - VILLAGE_REACH, middle - half);
    add_lane(&side, middle);
    add_frontage(&side, middle + half, VILLAGE_REACH - draw(&side, open_ends));

    side.outwards = (side.outwards + 2) % 4;
    int32_t length = draw(&side, green_lengths), near = edge + FOOTWAY_WIDTH;
    int32_t north = middle - length / 2, south = north + length;
    add_footway(&side, north, south);
    add_piece(&side, VILLAGE_GREEN, side.outwards + 2, near, near + draw(&side, green_depths),
              north, south);

    int32_t ends[2] = {draw(&side, open_ends) - VILLAGE_REACH};
    ends[1] = VILLAGE_REACH - draw(&side, open_ends);
    int32_t lane =
        middle < 0 ? south + LANE_ROW_DEPTH + 4 * half : north - LANE_ROW_DEPTH - 4 * half;
    bool has_lane = rng_percent(&rng, SECOND_LANE_PERCENT);
    for (int end = 0; end < 2; end++) {
        int32_t from = end ? south : ends[0], to = end ? ends[1] : north;
        if (has_lane && lane > from && lane < to) {
            add_frontage(&side, from, lane - half);
            add_lane(&side, lane);
            from = lane + half;
        }
        add_frontage(&side, from, to);
    }
}
