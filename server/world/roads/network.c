// Links the crossings and gates of each landmass in a region. One after another, each takes the
// cheapest way to what is linked already, so the roads make a tree and never cross.
#include <string.h>

#include "server/world/city/gates.h"
#include "server/world/roads/draft.h"
#include "server/world/roads/roads_state.h"

enum { GATE_LEAD = TICKS(390), LEAD_STEP = TICKS(128), STUB_LENGTH = TICKS(44) };

// A road that has nowhere else to go ends so many points from where it began.
enum { NEAREST_END = 2, FARTHEST_END = 9, END_BANK_METRES = 60 };
enum { END_SCORE_PER_POINT = 12, VILLAGE_SCORE = 200 }; // against metres of height

static void mark_around(struct road_draft *draft, int point, uint8_t flag, bool is_set) {
    for (int way = -1; way < COMPASS_POINTS; way++) {
        uint8_t *flags = &draft->flags[point + (way < 0 ? 0 : draft->survey.steps[way])];
        *flags = is_set ? *flags | flag : *flags & ~flag;
    }
}

static struct route_step *add_step(struct road_draft *draft, struct point at, int point) {
    struct route_step *step = &draft->steps[draft->step_count];
    *step = (struct route_step){.at = at, .point = point, .node = NO_NODE};
    if (draft->step_count && !step[-1].is_last)
        step->along = step[-1].along + metres_of(point_distance(step[-1].at, at));
    if (point != NO_POINT) {
        draft->step_at[point] = (int16_t)draft->step_count;
        mark_around(draft, point, DRAFT_BESIDE_ROAD, true);
    }
    draft->step_count++;
    return step;
}

static bool stands_on_survey(const struct road_node *node) {
    return node->kind == NODE_VILLAGE || node->kind == NODE_END;
}

static void take_arm(struct road_draft *draft, struct route_step *step, int node, enum arm arm) {
    step->node = node;
    step->arm = (uint8_t)arm;
    draft->network->nodes[node].arms |= (uint8_t)(1U << arm);
}

static int junction_at_step(struct road_draft *draft, int step, int32_t height) {
    struct route_step *at = &draft->steps[step];
    if (at->node == NO_NODE)
        at->node =
            draft_add_node(draft, (struct road_node){NODE_JUNCTION, point_raised(at->at, height),
                                                     .heading = draft_heading(draft, step)});
    return at->node;
}

static void add_route(struct road_draft *draft, struct terminal from,
                      const struct route_found *found) {
    struct road_node *nodes = draft->network->nodes;
    bool joins = found->target < 0;
    int to = joins ? junction_at_step(draft, found->step, found->height)
                   : draft->targets[found->target].node;
    if (!joins)
        draft->targets[found->target] = draft->targets[--draft->target_count];

    struct route_step *first = &draft->steps[draft->step_count];
    if (!stands_on_survey(&nodes[from.node]))
        add_step(draft, nodes[from.node].at, NO_POINT);
    for (int i = found->count - 1; i >= 0; i--)
        add_step(draft, survey_place(&draft->survey, found->points[i]), found->points[i]);
    if (!stands_on_survey(&nodes[to]))
        add_step(draft, nodes[to].at, NO_POINT);
    struct route_step *last = &draft->steps[draft->step_count - 1];

    last->is_last = true;
    take_arm(draft, first, from.node, ARM_AHEAD);
    take_arm(draft, last, to, joins ? found->arm : ARM_AHEAD);
    if (stands_on_survey(&nodes[from.node]))
        nodes[from.node].heading = heading_towards(first->at, first[1].at);
    if (stands_on_survey(&nodes[to]))
        nodes[to].heading = heading_towards(last->at, last[-1].at);
}

static bool link_terminal(struct road_draft *draft, struct terminal from) {
    struct route_found found;
    mark_around(draft, from.point, DRAFT_BESIDE_TERMINAL, false);
    if (draft->network->node_count == MAX_ROAD_NODES || !search_route(draft, from, &found) ||
        draft->step_count + found.count + 2 > MAX_ROUTE_STEPS)
        return false;
    add_route(draft, from, &found);
    return true;
}

static void link_at_any_cost(struct road_draft *draft, struct terminal from) {
    if (link_terminal(draft, from))
        return;
    draft->survey.route_slope = draft->survey.steepest_route_slope;
    draft->is_lenient = true;
    link_terminal(draft, from);
}

// The next region's road comes to a crossing whether or not this one can take it on.
static void end_at_once(struct road_draft *draft, int crossing) {
    const struct road_node *node = &draft->network->nodes[crossing];
    struct point at = point_moved(node->at, node->heading, STUB_LENGTH, 0);
    if (draft->step_count + 2 > MAX_ROUTE_STEPS)
        return;
    int end = draft_add_node(
        draft, (struct road_node){NODE_END, at, .heading = node->heading ^ HEADING_HALF});
    if (end == NO_NODE)
        return;

    take_arm(draft, add_step(draft, node->at, NO_POINT), crossing, ARM_AHEAD);
    struct route_step *last = add_step(draft, at, NO_POINT);
    take_arm(draft, last, end, ARM_AHEAD);
    last->is_last = true;
}

static bool has_water_between(const struct survey *survey, int from, int to, int steps) {
    for (int step = 1; step < steps; step++) {
        struct point at =
            point_between(survey_place(survey, from), survey_place(survey, to), step, steps);
        if (!survey_is_dry(survey, survey_point_near(survey, at)))
            return true;
    }
    return false;
}

// The best place on a landmass for a road from `from` to end, if there is one.
static int best_end(const struct road_draft *draft, int landmass, int from) {
    const struct survey *survey = &draft->survey;
    int best = NO_POINT;
    int32_t best_score = INT32_MIN;
    for (int point = 0; point < survey->count; point++) {
        const struct land_probe *land = &survey->land[point];
        if (survey->landmass[point] != landmass || land->height < LOWEST_ROAD ||
            land->bank < END_BANK_METRES || draft->flags[point] ||
            survey->flags[point] & (SURVEY_RIM | SURVEY_OUTSKIRTS))
            continue;

        int points = FARTHEST_END;
        if (from != NO_POINT)
            points = MAX(abs(land->x - survey->land[from].x), abs(land->z - survey->land[from].z)) /
                     SURVEY_METRES;
        bool is_fit = is_fit_for_village(draft, point);
        int32_t score = END_SCORE_PER_POINT * MIN(points, 2 * FARTHEST_END - points) +
                        VILLAGE_SCORE * is_fit - metres_of(land->height);
        if (points >= NEAREST_END && score > best_score &&
            (is_fit || from == NO_POINT || !has_water_between(survey, from, point, points))) {
            best = point;
            best_score = score;
        }
    }
    return best;
}

static struct terminal add_end(struct road_draft *draft, int point) {
    const struct survey *survey = &draft->survey;
    struct road_node node = {
        is_fit_for_village(draft, point) ? NODE_VILLAGE : NODE_END,
        .at = point_raised(survey_place(survey, point), survey->land[point].height)};
    return (struct terminal){draft_add_node(draft, node), point};
}

static void link_to_an_end(struct road_draft *draft, int landmass) {
    int point = best_end(draft, landmass, draft->targets[0].point);
    if (point == NO_POINT)
        return;
    struct terminal end = add_end(draft, point);
    if (end.node != NO_NODE && !link_terminal(draft, end))
        draft->network->node_count--;
}

static void add_target(struct road_draft *draft, struct terminal terminal) {
    if (terminal.node != NO_NODE)
        draft->targets[draft->target_count++] = terminal;
}

// As far as the town lies ahead, or close beside the way.
static int32_t way_out_of(const struct site *site, const struct gate *gate) {
    enum { LONGEST = TICKS(1220), STEP = TICKS(64), BESIDE = TICKS(100) };
    for (int32_t ahead = LONGEST; ahead > STEP; ahead -= STEP)
        for (int32_t right = -BESIDE; right <= BESIDE; right += 2 * BESIDE) {
            struct point at = point_moved(gate->at, gate->heading, ahead, right);
            if (site_beyond(site, metres_of(at.x), metres_of(at.z)) < 0)
                return ahead;
        }
    return 0;
}

// Finds the first free point well ahead of a gate, and keeps other roads off the way there.
static int reserve_approach(struct survey *survey, const struct gate *gate, int32_t way_out) {
    int point = NO_POINT;
    int32_t lead = way_out + GATE_LEAD;
    for (; lead <= way_out + 2 * GATE_LEAD; lead += LEAD_STEP) {
        point = survey_point_near(survey, point_moved(gate->at, gate->heading, lead, 0));
        if (!(survey->flags[point] & SURVEY_TOWN))
            break;
    }

    for (int32_t ahead = 0; ahead < lead - GATE_LEAD / 2; ahead += LEAD_STEP / 2)
        for (int32_t right = -LEAD_STEP / 2; right <= LEAD_STEP / 2; right += LEAD_STEP) {
            int passed =
                survey_point_near(survey, point_moved(gate->at, gate->heading, ahead, right));
            survey->flags[passed] |= passed == point ? 0 : SURVEY_TOWN | SURVEY_OUTSKIRTS;
        }
    return point;
}

// In a small or crooked town, the ways out of two gates may meet. Gates face by quarter turns.
static bool crosses_an_earlier(const struct gate *gates, const struct gate *gate) {
    enum { MARGIN = TICKS(80) };
    for (const struct gate *other = gates; other < gate; other++) {
        struct point way = unrotated(point_minus(other->at, gate->at), rotation_of(gate->heading));
        int32_t turn = heading_change(gate->heading, other->heading);
        if (abs(turn) == HEADING_QUARTER && way.z < MARGIN && (turn > 0 ? way.x : -way.x) < MARGIN)
            return true;
    }
    return false;
}

static void add_gates(struct planner *planner, struct road_draft *draft, const struct site *site) {
    struct gate gates[MAX_GATES];
    int count = city_gates(planner, site, gates);
    for (const struct gate *gate = gates; gate < gates + count; gate++) {
        if (crosses_an_earlier(gates, gate))
            continue;
        int32_t way_out = way_out_of(site, gate);
        int point = reserve_approach(&draft->survey, gate, way_out);
        struct road_node node = {NODE_GATE,
                                 gate->at,
                                 gate->heading,
                                 .slope = gate->slope,
                                 .bank = gate->bank,
                                 .half_width = gate->half_width,
                                 .median = gate->median,
                                 .way_out = way_out};
        add_target(draft, (struct terminal){draft_add_node(draft, node), point});
    }
}

// An island that has neither a city nor a crossing gets a road only if it can have a village.
static void add_first_village(struct road_draft *draft, int landmass) {
    int point = best_end(draft, landmass, NO_POINT);
    if (point != NO_POINT && is_fit_for_village(draft, point))
        add_target(draft, add_end(draft, point));
}

static void link_landmass(struct road_draft *draft, int landmass, const struct terminal *crossings,
                          int count) {
    for (const struct terminal *crossing = crossings; crossing < crossings + count; crossing++) {
        if (draft->survey.landmass[crossing->point] != landmass)
            continue;
        if (draft->target_count || draft->step_count > draft->first_step) {
            link_at_any_cost(draft, *crossing);
        } else {
            mark_around(draft, crossing->point, DRAFT_BESIDE_TERMINAL, false);
            add_target(draft, *crossing);
        }
    }

    if (draft->step_count > draft->first_step)
        return;
    if (!draft->target_count)
        add_first_village(draft, landmass);
    if (draft->target_count)
        link_to_an_end(draft, landmass);
}

// Those in the hills come last, when there are more roads for them to climb down to.
static int add_crossings(struct planner *planner, struct road_draft *draft,
                         struct terminal terminals[MAX_CROSSINGS]) {
    struct crossing crossings[MAX_CROSSINGS];
    int count = survey_crossings(planner, &draft->survey, crossings);

    int added = 0;
    for (int in_hills = 0; in_hills <= 1; in_hills++)
        for (const struct crossing *next = crossings; next < crossings + count; next++)
            if ((next->node.at.y >= HIGHLAND) == in_hills) {
                terminals[added++] =
                    (struct terminal){draft_add_node(draft, next->node), next->point};
                mark_around(draft, next->point, DRAFT_BESIDE_TERMINAL, true);
            }
    return count;
}

void plan_network(struct planner *planner, struct road_draft *draft) {
    struct road_network *network = draft->network;
    struct survey *survey = &draft->survey;
    survey_region(planner, network->column, network->row, survey);
    draft->world = &planner->world;
    draft->is_lenient = false;
    network->node_count = network->stretch_count = draft->step_count = 0;
    memset(draft->step_at, NO_STEP, survey->count * sizeof *draft->step_at);
    memset(draft->flags, 0, survey->count);

    struct terminal crossings[MAX_CROSSINGS];
    int count = add_crossings(planner, draft, crossings);
    const struct site *site = site_of_region(planner, network->column, network->row);
    struct point centre = point_at_metres(site->centre[AXIS_X], 0, site->centre[AXIS_Z]);
    for (int landmass = 1; landmass <= survey->landmass_count; landmass++) {
        draft->first_step = draft->step_count;
        draft->target_count = 0;
        if (site->exists && survey->landmass[survey_point_near(survey, centre)] == landmass)
            add_gates(planner, draft, site);
        link_landmass(draft, landmass, crossings, count);
    }

    for (int i = 0; i < count; i++)
        if (!network->nodes[crossings[i].node].arms)
            end_at_once(draft, crossings[i].node);
    settle_routes(draft);
    divide_routes(draft);
}
