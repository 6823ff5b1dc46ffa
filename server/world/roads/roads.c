// The memos, and the questions that are asked of them by place.
#include "server/world/roads/draft.h"
#include "server/world/roads/roads_state.h"
#include "server/world/roads/village.h"

struct network_memo {
    struct memo_place place;
    struct road_network network;
};

struct line_key {
    struct memo_place region;
    int stretch;
};

struct road_memos {
    struct road_draft draft;
    struct network_memo networks[NETWORK_MEMOS][NETWORK_MEMOS];
    struct line_key keys[LINE_MEMOS];
    struct road_line lines[LINE_MEMOS];
    int oldest_line;
};

struct road_memos *road_memos_create(void) {
    return calloc(1, sizeof(struct road_memos));
}

void road_memos_destroy(struct road_memos *memos) {
    free(memos);
}

const struct road_network *network_of_region(struct planner *planner, int32_t column, int32_t row) {
    struct road_memos *memos = planner->roads;
    struct network_memo *memo =
        &memos->networks[row & (NETWORK_MEMOS - 1)][column & (NETWORK_MEMOS - 1)];
    if (memo_is_new(&memo->place, column, row)) {
        memo->network.column = column;
        memo->network.row = row;
        memos->draft.network = &memo->network;
        plan_network(planner, &memos->draft);
    }
    return &memo->network;
}

struct road_link node_beyond(struct planner *planner, const struct road_network *network,
                             const struct road_node *node) {
    assert(node->kind == NODE_BORDER);
    struct point back = point_moved((struct point){0}, node->heading, -1, 0);
    struct road_link link = {.network =
                                 network_of_region(planner, network->column + (int32_t)back.x,
                                                   network->row + (int32_t)back.z)};
    while (point_distance(link.network->nodes[link.node].at, node->at))
        link.node++;
    assert(link.node < link.network->node_count);
    return link;
}

const struct road_line *line_of_stretch(struct planner *planner, const struct road_network *network,
                                        const struct road_stretch *stretch) {
    struct road_memos *memos = planner->roads;
    int index = (int)(stretch - network->stretches);
    for (int i = 0; i < LINE_MEMOS; i++)
        if (memos->keys[i].stretch == index &&
            memo_holds(&memos->keys[i].region, network->column, network->row))
            return &memos->lines[i];

    int slot = memos->oldest_line;
    memos->oldest_line = (slot + 1) % LINE_MEMOS;
    memos->keys[slot] = (struct line_key){{true, network->column, network->row}, index};
    align_line(planner, network, stretch, &memos->lines[slot]);
    profile_line(planner, network, stretch, &memos->lines[slot]);
    return &memos->lines[slot];
}

static struct rect regions_with_roads(const struct world *world, struct rect area) {
    return world->settings.cities == CITIES_SCATTERED ? regions_touching(world, area)
                                                      : (struct rect){0};
}

struct road_mouth node_mouth(const struct road_node *node, int arm) {
    const int32_t slopes[ARMS] = {node->slope, node->bank, -node->slope, -node->bank};
    uint16_t heading = arm_heading(node, arm);
    struct point at = point_moved(node->at, heading, node_reach(node), 0);
    at.y += node_reach(node) * slopes[arm] / SLOPE_UNIT;
    return (struct road_mouth){{at, heading, .bank = (int16_t)slopes[(arm + 1) % ARMS]},
                               slopes[arm],
                               node->kind == NODE_BORDER || node->kind == NODE_JOINT};
}

struct point stretch_guide(const struct road_network *network, const struct road_stretch *stretch,
                           int index) {
    if (index >= 0 && index < stretch->guide_count)
        return point_at_metres(stretch->guides[index].x, 0, stretch->guides[index].z);
    return network->nodes[stretch->ends[index >= 0].node].at;
}

bool stretch_may_enter(const struct road_network *network, const struct road_stretch *stretch,
                       struct rect area) {
    area = rect_grown(area, STRAY_METRES);
    for (int i = 0; i <= stretch->guide_count; i++) {
        struct point a = stretch_guide(network, stretch, i - 1);
        struct point b = stretch_guide(network, stretch, i);
        if (metres_of(MAX(a.x, b.x)) >= area.min[AXIS_X] &&
            metres_of(MIN(a.x, b.x)) < area.max[AXIS_X] &&
            metres_of(MAX(a.z, b.z)) >= area.min[AXIS_Z] &&
            metres_of(MIN(a.z, b.z)) < area.max[AXIS_Z])
            return true;
    }
    return false;
}

static bool node_enters(const struct road_node *node, struct rect area) {
    int32_t reach = node->kind == NODE_VILLAGE ? VILLAGE_METRES : metres_of(node_reach(node));
    return reach && node->arms &&
           rect_holds(rect_grown(area, reach + 1), metres_of(node->at.x), metres_of(node->at.z));
}

void visit_roads(struct planner *planner, struct rect area, const struct road_visitor *visitor,
                 void *context) {
    struct rect regions = regions_with_roads(&planner->world, area);
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct road_network *network = network_of_region(planner, column, row);
        for (int i = 0; visitor->node && i < network->node_count; i++)
            if (node_enters(&network->nodes[i], area))
                visitor->node(context, &network->nodes[i]);
        for (int i = 0; visitor->stretch && i < network->stretch_count; i++)
            if (stretch_may_enter(network, &network->stretches[i], area))
                visitor->stretch(context, network, &network->stretches[i]);
    }
}

struct village_list {
    const struct world *world;
    struct rect area;
    struct village *villages;
    int count, most;
};

static void list_village(void *context, const struct road_node *node) {
    struct village_list *list = context;
    if (node->kind == NODE_VILLAGE && list->count < list->most &&
        rect_holds(list->area, metres_of(node->at.x), metres_of(node->at.z)))
        list->villages[list->count++] =
            (struct village){node->at, node->heading, village_rng(list->world, node).state};
}

int villages_in(struct planner *planner, struct rect area, struct village villages[], int most) {
    struct village_list list = {&planner->world, area, villages, 0, most};
    visit_roads(planner, area, &(struct road_visitor){.node = list_village}, &list);
    return list.count;
}

struct nearest_road {
    struct planner *planner;
    struct point place;
    int64_t distance;
};

static void measure_to_node(void *context, const struct road_node *node) {
    struct nearest_road *nearest = context;
    int64_t reach = node->kind == NODE_VILLAGE ? TICKS(VILLAGE_METRES) : node_reach(node);
    int64_t distance = MAX(point_distance(nearest->place, node->at) - reach, 0);
    nearest->distance = MIN(nearest->distance, distance);
}

static void measure_to_stretch(void *context, const struct road_network *network,
                               const struct road_stretch *stretch) {
    struct nearest_road *nearest = context;
    const struct road_line *line = line_of_stretch(nearest->planner, network, stretch);
    for (int i = 0; i < line->count; i++) {
        struct point way = point_minus(line->points[i].at, nearest->place);
        int64_t at_least = MAX(llabs(way.x), llabs(way.z));
        if (at_least >= nearest->distance) // and so are the next few
            i += (int)((at_least - nearest->distance) / (2 * STATION_SPACING));
        else if (line->facts[i].carrier != IN_TUNNEL)
            nearest->distance =
                MIN(nearest->distance, point_distance(line->points[i].at, nearest->place));
    }
}

int32_t roads_distance(struct planner *planner, int32_t x, int32_t z, int32_t most) {
    static const struct road_visitor visitor = {measure_to_node, measure_to_stretch};
    struct nearest_road nearest = {planner, point_at_metres(x, 0, z),
                                   (int64_t)most * TICKS_PER_METRE};
    visit_roads(planner, rect_around(x, z, most + 1), &visitor, &nearest);
    return metres_of(nearest.distance);
}
