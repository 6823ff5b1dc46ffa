#include "server/world/roads/draft.h"

int draft_add_node(struct road_draft *draft, struct road_node node) {
    struct road_network *network = draft->network;
    if (network->node_count == MAX_ROAD_NODES)
        return NO_NODE;
    network->nodes[network->node_count] = node;
    return network->node_count++;
}

static const struct route_step *next_node(const struct route_step *step, int direction) {
    do
        step += direction;
    while (step->node == NO_NODE);
    return step;
}

struct height_range draft_heights(const struct road_draft *draft, int step, int32_t level_metres) {
    struct height_range range = {LOWEST_ROAD, INT32_MAX};
    for (int direction = -1; direction <= 1; direction += 2) {
        const struct route_step *other = next_node(&draft->steps[step], direction);
        int32_t height = (int32_t)draft->network->nodes[other->node].at.y;
        int32_t climb = survey_climb(&draft->survey,
                                     abs(other->along - draft->steps[step].along) - level_metres);
        range.low = MAX(range.low, height - climb);
        range.high = MIN(range.high, height + climb);
    }
    return range;
}

int draft_room(const struct road_draft *draft, int step) {
    const struct route_step *here = &draft->steps[step];
    return (int)MIN(here - next_node(here, -1), next_node(here, 1) - here);
}

uint16_t draft_heading(const struct road_draft *draft, int step) {
    return heading_towards(draft->steps[step - 1].at, draft->steps[step + 1].at);
}

int32_t draft_turn(const struct road_draft *draft, int step) {
    const struct route_step *here = &draft->steps[step];
    return abs(heading_change(heading_towards(here[-1].at, here->at),
                              heading_towards(here->at, here[1].at)));
}
