// Puts villages along a draft's routes, and cuts the routes into stretches.
#include "server/world/roads/draft.h"
#include "server/world/roads/roads_state.h"

enum { VILLAGE_BANK_METRES = 240, VILLAGE_ROOM = 3, VILLAGE_BORDER_METRES = 3 * SURVEY_METRES };
enum { HIGHEST_VILLAGE = TICKS(1900) }; // the knots of a slope hold little more
enum { VILLAGE_EARTHWORK = TICKS(3), VILLAGE_LEVEL_METRES = 320 };

bool is_fit_for_village(const struct road_draft *draft, int point) {
    const struct villages *villages = &draft->world->recipe->highways->villages;
    const struct survey *survey = &draft->survey;
    const struct land_probe *land = &survey->land[point];
    if (!villages->exist || survey->flags[point] || land->bank < VILLAGE_BANK_METRES ||
        !rect_holds(rect_grown(survey->area, 1 - VILLAGE_BORDER_METRES), land->x, land->z))
        return false;

    int32_t steepest = SURVEY_METRES * TICKS_PER_METRE * villages->slope_percent / 100;
    for (int way = 0; way < COMPASS_POINTS; way += 2) {
        int32_t height = survey->land[point + survey->steps[way]].height;
        if (height < 0 || abs(height - land->height) > steepest)
            return false;
    }
    return land->height >= LOWEST_ROAD && land->height < HIGHEST_VILLAGE;
}

// Whether a point lies beside a road other than the one that has this step, or beside another
// part of that.
static bool is_crowded(const struct road_draft *draft, int step) {
    enum { OWN_STEPS = 2 };
    for (int way = 0; way < COMPASS_POINTS; way++) {
        int other = draft->step_at[draft->steps[step].point + draft->survey.steps[way]];
        if (other != NO_STEP && abs(other - step) > OWN_STEPS)
            return true;
    }
    return false;
}

static bool has_village_within(const struct road_network *network, struct point at,
                               int32_t metres) {
    for (int i = 0; i < network->node_count; i++)
        if (network->nodes[i].kind == NODE_VILLAGE &&
            metres_of(point_distance(network->nodes[i].at, at)) < metres)
            return true;
    return false;
}

// It leans with the land, but gently.
static void tilt_village(const struct survey *survey, struct road_node *node) {
    enum { STEEPEST = SLOPE_UNIT * 4 / 100, RUN = 2 * SURVEY_METRES * TICKS_PER_METRE };
    const struct land_probe *land = &survey->land[survey_point_near(survey, node->at)];
    struct point rise = {land[1].height - land[-1].height, 0,
                         land[survey->side].height - land[-survey->side].height};
    rise = unrotated(rise, rotation_of(node->heading));

    int64_t steepest = MIN(STEEPEST, survey->route_slope / 2);
    steepest = MIN(steepest, (node->at.y - LOWEST_ROAD) * SLOPE_UNIT / (2 * TICKS(VILLAGE_METRES)));
    node->slope = (int32_t)CLAMP(-rise.z * SLOPE_UNIT / RUN, -steepest, steepest);
    node->bank = (int32_t)CLAMP(rise.x * SLOPE_UNIT / RUN, -steepest, steepest);
}

static void try_village(struct road_draft *draft, int index) {
    struct route_step *step = &draft->steps[index];
    if (step->node != NO_NODE || !is_fit_for_village(draft, step->point) ||
        draft_room(draft, index) < VILLAGE_ROOM || is_crowded(draft, index))
        return;

    int32_t spacing = draft->world->recipe->highways->villages.spacing_metres;
    struct height_range range = draft_heights(draft, index, VILLAGE_LEVEL_METRES);
    int32_t land = draft->survey.land[step->point].height;
    int32_t height = CLAMP(land, range.low, range.high);
    if (range.low > range.high || abs(height - land) > VILLAGE_EARTHWORK ||
        has_village_within(draft->network, step->at, spacing) ||
        draft_turn(draft, index) > COMPASS_TURN)
        return;
    step->node =
        draft_add_node(draft, (struct road_node){NODE_VILLAGE, point_raised(step->at, height),
                                                 .heading = draft_heading(draft, index)});
}

void settle_routes(struct road_draft *draft) {
    enum { KEPT_FOR_JOINTS = MAX_ROUTE_STEPS / MAX_GUIDES / 2 };
    for (int step = 0; step < draft->step_count; step++)
        if (draft->network->node_count < MAX_ROAD_NODES - KEPT_FOR_JOINTS)
            try_village(draft, step);
    for (int i = 0; i < draft->network->node_count; i++)
        if (draft->network->nodes[i].kind == NODE_VILLAGE)
            tilt_village(&draft->survey, &draft->network->nodes[i]);
}

// The height at which a road would pass a step, were it never to leave the land but by a tunnel.
static int32_t natural_height(const struct road_draft *draft, int index, int first, int last) {
    int32_t height = INT32_MAX;
    for (int other = first + 1; other < last; other++) {
        int32_t land = MAX(draft->survey.land[draft->steps[other].point].height, LOWEST_ROAD);
        int32_t metres = abs(draft->steps[other].along - draft->steps[index].along);
        height = MIN(height, land + survey_climb(&draft->survey, metres));
    }
    return height;
}

// Divides the way between two nodes, where the road will be on the ground if it can.
static void add_joint(struct road_draft *draft, int first, int last) {
    enum { SHORTEST = 5, WET = TICKS(400), BANK_METRES = 100, TURN_COST = TICKS(4) / 256 };
    struct road_node joint = {.kind = NODE_JOINT};
    int best = NO_STEP;
    int32_t least = INT32_MAX;
    for (int index = first + SHORTEST; index <= MIN(first + MAX_GUIDES, last - SHORTEST); index++) {
        const struct land_probe *land = &draft->survey.land[draft->steps[index].point];
        struct height_range range = draft_heights(draft, index, 0);
        int32_t height = natural_height(draft, index, first, last);
        height = CLAMP(height, range.low, range.high);

        int32_t cost = abs(height - land->height) + TURN_COST * draft_turn(draft, index) / 32 +
                       (land->height < 0 || land->bank < BANK_METRES ? WET : 0);
        if (cost <= least) {
            least = cost;
            best = index;
            joint.at = point_raised(draft->steps[index].at, height);
        }
    }
    joint.heading = draft_heading(draft, best);
    draft->steps[best].node = draft_add_node(draft, joint);
}

static int next_node_step(const struct road_draft *draft, int step) {
    do
        step++;
    while (draft->steps[step].node == NO_NODE);
    return step;
}

static void add_stretch(struct road_draft *draft, int first, int last) {
    struct road_network *network = draft->network;
    const struct route_step *from = &draft->steps[first], *to = &draft->steps[last];
    struct road_stretch *stretch = &network->stretches[network->stretch_count++];
    *stretch = (struct road_stretch){
        .ends = {{(uint8_t)from->node, from->along ? ARM_AHEAD : from->arm},
                 {(uint8_t)to->node, to->is_last ? to->arm : ARM_BACK}},
    };
    for (int end = 0; end < 2; end++)
        network->nodes[stretch->ends[end].node].arms |= (uint8_t)(1U << stretch->ends[end].arm);

    for (const struct route_step *step = from + 1; step < to; step++) {
        bool is_tight = draft->survey.flags[step->point] & SURVEY_OUTSKIRTS ||
                        is_crowded(draft, (int)(step - draft->steps));
        stretch->guides[stretch->guide_count++] =
            (struct guide){metres_of(step->at.x), metres_of(step->at.z), is_tight};
    }
}

void divide_routes(struct road_draft *draft) {
    for (int first = 0, last; first < draft->step_count;
         first = last + draft->steps[last].is_last) {
        last = next_node_step(draft, first);
        if (last - first - 1 > MAX_GUIDES) {
            add_joint(draft, first, last);
            last = next_node_step(draft, first);
        }
        if (last - first - 1 <= MAX_GUIDES && draft->network->stretch_count < MAX_STRETCHES)
            add_stretch(draft, first, last);
    }
}
