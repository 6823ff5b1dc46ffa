// A* over a survey. Costs are in metres of level road.
#include <string.h>

#include "server/world/city/random.h"
#include "server/world/roads/draft.h"

enum { DIAGONAL_METRES = SURVEY_METRES * 99 / 70, NO_WAY = INT32_MAX / 2, ANY_WAY = -1 };

// For each step.
enum { EASY_CLIMB = TICKS(14), DEAREST_CLIMB = 2600 }; // an easy one doubles the cost
enum { WATER_COST = 2200, OPEN_SEA_COST = 8000, BANK_COST = 400, BANK_METRES = 140 };
enum { BESIDE_ROAD_COST = 900, BESIDE_TERMINAL_COST = 1500, WANDER_COST = 127 };
static const int32_t turn_costs[] = {0, 50, 450}; // by points of the compass
enum { SHARPEST_TURN = COUNT_OF(turn_costs) - 1 };

// A junction is dearer than a free gate nearby, and more so where it needs earthworks.
enum { JUNCTION_COST = 1500, CROSSROADS_COST = 700, EARTHWORK_COST_PER_METRE = 150 };
enum { DEEPEST_JUNCTION = TICKS(16), JUNCTION_BANK_METRES = 70, JUNCTION_ROOM = 3 };
enum { WIDEST_APPROACH = HEADING_TURN * 50 / FULL_TURN, SHARPEST_THROUGH = COMPASS_TURN * 5 / 4 };
enum { LEVEL_METRES_AT_NODE = 200 };

// The estimate is raised by this much, which finds nearly the best way after far fewer points.
enum { GREED_PERCENT = 160 };

enum { POINT_BITS = 12 };
_Static_assert(MAX_SURVEY_POINTS <= 1 << POINT_BITS, "a heap's entry holds a point");

struct route_search {
    const struct road_draft *draft;
    const struct road_node *start;
    struct route_found *found;
    int32_t best_cost;
    int last_point;

    int32_t estimate[MAX_SURVEY_POINTS], cost[MAX_SURVEY_POINTS], metres[MAX_SURVEY_POINTS];
    int8_t way[MAX_SURVEY_POINTS]; // the point of the compass by which it was reached
    bool is_settled[MAX_SURVEY_POINTS];

    int heap_count;
    int64_t heap[MAX_SURVEY_POINTS]; // the cost and estimate, above the point
};

static void push(struct route_search *search, int point) {
    if (search->heap_count == (int)COUNT_OF(search->heap))
        return;
    int64_t entry = (int64_t)(search->cost[point] + search->estimate[point]) << POINT_BITS | point;
    int at = search->heap_count++;
    for (; at && search->heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = entry;
}

static int pop(struct route_search *search) {
    int64_t *heap = search->heap, top = heap[0], entry = heap[--search->heap_count];
    int at = 0;
    for (int child = 1; child < search->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap_count && heap[child + 1] < heap[child];
        if (entry < heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
    return (int)(top & ((1 << POINT_BITS) - 1));
}

// The distance to the nearest place where the route may end, by a sweep down and one back up.
static void estimate_costs(struct route_search *search) {
    enum { STRAIGHT = SURVEY_METRES * GREED_PERCENT / 100 };
    enum { DIAGONAL = DIAGONAL_METRES * GREED_PERCENT / 100 };
    const struct road_draft *draft = search->draft;
    int32_t *estimate = search->estimate;
    int side = draft->survey.side, count = draft->survey.count;
    for (int point = 0; point < count; point++)
        estimate[point] = NO_WAY;
    for (int step = draft->first_step; step < draft->step_count; step++)
        if (draft->steps[step].point != NO_POINT)
            estimate[draft->steps[step].point] = CROSSROADS_COST;
    for (int i = 0; i < draft->target_count; i++)
        estimate[draft->targets[i].point] = 0;

    for (int way = 1; way >= -1; way -= 2)
        for (int row = 1; row < side - 1; row++) {
            int32_t *at = &estimate[way > 0 ? row * side + 1 : count - 2 - row * side];
            for (int column = 1; column < side - 1; column++, at += way) {
                int32_t straight = MIN(at[-way], at[-way * side]) + STRAIGHT;
                int32_t diagonal = MIN(at[-way * side - 1], at[-way * side + 1]) + DIAGONAL;
                *at = MIN(*at, MIN(straight, diagonal));
            }
        }
}

static int32_t step_cost(const struct road_draft *draft, int from, int to, int32_t metres) {
    const struct survey *survey = &draft->survey;
    const struct land_probe *land = &survey->land[to];
    int64_t climb = MAX(land->height, 0) - MAX(survey->land[from].height, 0);
    climb = climb * climb * SURVEY_METRES / (EASY_CLIMB * EASY_CLIMB);
    int32_t cost =
        metres + (int32_t)MIN(metres > SURVEY_METRES ? climb * 5 / 7 : climb, DEAREST_CLIMB);

    if (land->height < 0)
        cost += survey->landmass[to] == OPEN_SEA ? OPEN_SEA_COST : WATER_COST;
    else if (land->bank < BANK_METRES || land->height < LOWEST_ROAD)
        cost += BANK_COST;
    cost += draft->flags[to] & DRAFT_BESIDE_ROAD ? BESIDE_ROAD_COST : 0;
    cost += draft->flags[to] & DRAFT_BESIDE_TERMINAL ? BESIDE_TERMINAL_COST : 0;
    return cost + (int32_t)(hash_point(draft->world->seed, land->x, land->z) & WANDER_COST);
}

// What the route can climb on its way to a point and so many metres more.
static int32_t climb_to(const struct route_search *search, int point, int32_t more) {
    int32_t level = LEVEL_METRES_AT_NODE + metres_of(node_reach(search->start));
    return survey_climb(&search->draft->survey, search->metres[point] + more - level);
}

// In points of the compass, from the way by which a target's point is reached to that of its node.
static int turn_into(const struct road_draft *draft, int target, int way) {
    const struct road_node *node = &draft->network->nodes[draft->targets[target].node];
    uint16_t outwards = (uint16_t)(way * COMPASS_TURN + HEADING_HALF);
    bool has_heading = node->kind == NODE_GATE || node->kind == NODE_BORDER;
    return has_heading
               ? (abs(heading_change(outwards, node->heading)) + COMPASS_TURN / 2) / COMPASS_TURN
               : 0;
}

// A point is settled by one way only, so a target's must not be taken by one that cannot turn in.
static bool may_enter(const struct route_search *search, int point, int way) {
    const struct road_draft *draft = search->draft;
    for (int i = 0; !search->estimate[point] && i < draft->target_count; i++)
        if (draft->targets[i].point == point && draft->step_at[point] == NO_STEP)
            return turn_into(draft, i, way) <= SHARPEST_TURN;
    return !(draft->survey.flags[point] & (SURVEY_RIM | SURVEY_TOWN));
}

static void try_target(struct route_search *search, int point, int target) {
    const struct road_draft *draft = search->draft;
    const struct road_node *node = &draft->network->nodes[draft->targets[target].node];
    int32_t more = metres_of(point_distance(node->at, survey_place(&draft->survey, point)));
    if (llabs(node->at.y - search->start->at.y) >
        climb_to(search, point, more - metres_of(node_reach(node))))
        return;

    int32_t cost = search->cost[point];
    if (search->way[point] != ANY_WAY)
        cost += turn_costs[MIN(turn_into(draft, target, search->way[point]), SHARPEST_TURN)];
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->last_point = point;
        search->found->target = target;
    }
}

// The heights at which there can be a junction at a step, and the heading of the through road.
static struct height_range junction_heights(const struct road_draft *draft, int step,
                                            uint16_t *heading) {
    static const struct height_range none = {1, 0};
    const struct route_step *at = &draft->steps[step];
    if (at->node != NO_NODE) {
        const struct road_node *node = &draft->network->nodes[at->node];
        *heading = node->heading;
        int32_t height = (int32_t)node->at.y;
        return node->kind == NODE_JUNCTION ? (struct height_range){height, height} : none;
    }

    const struct land_probe *land = &draft->survey.land[at->point];
    bool is_wet = land->height < 0 || land->bank < JUNCTION_BANK_METRES;
    if ((is_wet && !draft->is_lenient) ||
        draft_room(draft, step) < JUNCTION_ROOM - draft->is_lenient ||
        draft_turn(draft, step) > SHARPEST_THROUGH)
        return none;
    *heading = draft_heading(draft, step);
    return draft_heights(draft, step, LEVEL_METRES_AT_NODE);
}

static void try_junction(struct route_search *search, int from, int way, int32_t cost,
                         int32_t metres) {
    const struct road_draft *draft = search->draft;
    int point = from + draft->survey.steps[way], step = draft->step_at[point];
    if (step < draft->first_step)
        return;

    uint16_t heading = 0;
    struct height_range range = junction_heights(draft, step, &heading);
    int32_t start = (int32_t)search->start->at.y, climb = climb_to(search, from, metres);
    range = (struct height_range){MAX(range.low, start - climb), MIN(range.high, start + climb)};
    int32_t land = draft->survey.land[point].height, height = CLAMP(land, range.low, range.high);
    if (range.low > range.high ||
        abs(height - land) > (draft->is_lenient ? 3 : 1) * DEEPEST_JUNCTION)
        return;

    int32_t side = heading_change(heading, (uint16_t)(way * COMPASS_TURN + HEADING_HALF));
    enum arm arm = side > 0 ? ARM_RIGHT : ARM_LEFT;
    int node = draft->steps[step].node;
    if (abs(abs(side) - HEADING_QUARTER) > WIDEST_APPROACH ||
        (node != NO_NODE && node_has_arm(&draft->network->nodes[node], arm)))
        return;

    cost += (node == NO_NODE ? JUNCTION_COST : CROSSROADS_COST) +
            metres_of(abs(height - land)) * EARTHWORK_COST_PER_METRE;
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->last_point = from;
        search->found->target = -1;
        search->found->step = step;
        search->found->height = height;
        search->found->arm = arm;
    }
}

static bool is_taken(const struct road_draft *draft, int point) {
    return draft->step_at[point] != NO_STEP || draft->survey.flags[point] & SURVEY_TOWN;
}

// Whether a diagonal step would slip between two points of a road, or of the way out of a gate.
static bool crosses_road(const struct road_draft *draft, int from, int way) {
    const int *steps = draft->survey.steps;
    return way % 2 && is_taken(draft, from + steps[way - 1]) &&
           is_taken(draft, from + steps[(way + 1) % COMPASS_POINTS]);
}

static void go_on(struct route_search *search, int from, int way, int32_t turn_cost) {
    const struct road_draft *draft = search->draft;
    int to = from + draft->survey.steps[way];
    if (search->is_settled[to] || !may_enter(search, to, way) || crosses_road(draft, from, way))
        return;

    int32_t metres = way % 2 ? DIAGONAL_METRES : SURVEY_METRES;
    int32_t cost = search->cost[from] + turn_cost + step_cost(draft, from, to, metres);
    if (draft->step_at[to] != NO_STEP) {
        try_junction(search, from, way, cost - BESIDE_ROAD_COST, metres);
    } else if (cost < search->cost[to]) {
        search->cost[to] = cost;
        search->metres[to] = search->metres[from] + metres;
        search->way[to] = (int8_t)way;
        push(search, to);
    }
}

static void settle(struct route_search *search, int point) {
    search->is_settled[point] = true;
    for (int i = 0; !search->estimate[point] && i < search->draft->target_count; i++)
        if (search->draft->targets[i].point == point)
            try_target(search, point, i);

    if (search->way[point] == ANY_WAY)
        for (int way = 0; way < COMPASS_POINTS; way++)
            go_on(search, point, way, 0);
    else
        for (int turn = -SHARPEST_TURN; turn <= SHARPEST_TURN; turn++)
            go_on(search, point, (search->way[point] + COMPASS_POINTS + turn) % COMPASS_POINTS,
                  turn_costs[abs(turn)]);
}

bool search_route(const struct road_draft *draft, struct terminal from, struct route_found *found) {
    const struct survey *survey = &draft->survey;
    if (draft->step_at[from.point] != NO_STEP)
        return false;

    struct route_search search;
    search.draft = draft;
    search.start = &draft->network->nodes[from.node];
    search.found = found;
    search.best_cost = NO_WAY;
    search.heap_count = 0;
    memset(search.is_settled, false, survey->count);
    for (int point = 0; point < survey->count; point++)
        search.cost[point] = NO_WAY;
    estimate_costs(&search);

    int32_t lead = metres_of(point_distance(search.start->at, survey_place(survey, from.point)));
    int way = (uint16_t)(search.start->heading + COMPASS_TURN / 2) / COMPASS_TURN;
    search.cost[from.point] = 0;
    search.metres[from.point] = lead;
    search.way[from.point] = (int8_t)(lead ? way : ANY_WAY);
    push(&search, from.point);
    while (search.heap_count && search.heap[0] >> POINT_BITS < search.best_cost) {
        int point = pop(&search);
        if (!search.is_settled[point])
            settle(&search, point);
    }
    if (search.best_cost == NO_WAY)
        return false;

    found->count = 0;
    for (int point = search.last_point; point != from.point;
         point -= survey->steps[search.way[point]])
        found->points[found->count++] = (uint16_t)point;
    found->points[found->count++] = (uint16_t)from.point;
    return true;
}
