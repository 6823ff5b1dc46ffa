#include "server/world/features.h"

#include "server/world/city/network.h"
#include "server/world/city/planner.h"
#include "server/world/generator.h"
#include "server/world/roads/roads_state.h"

enum { MARGIN_CELLS = 3 };

enum {
    STREET_LEVEL = 4, // finer chunks show them, and on coarser ones they would hide the blocks
    FIRST_ROAD_LEVEL = 4,
    FIRST_CITY_LEVEL = 7,
};

static struct rect area_around(struct key key) {
    int32_t half = key_metres(key) / 2;
    return rect_around(key_origin_x(key) + half, key_origin_z(key) + half,
                       half + MARGIN_CELLS * key_cell_metres(key));
}

struct street_trace {
    const struct town *town;
    struct feature_sink sink;
};

static void trace_junction(void *context, const struct junction *junction) {
    enum { BENT_PIECES = 3 };
    const struct street_trace *trace = context;
    const struct plan_frame *frame = &junction->quarter->frame;
    for (int compass = EAST; compass <= SOUTH; compass++) {
        if (!junction->arms[compass].type)
            continue;

        int axis = compass_axis(compass), pieces = frame_is_bent(frame) ? BENT_PIECES : 1;
        int32_t length =
            grid_gap(&trace->town->site.grid, axis, junction->index[axis]) * TICKS_PER_METRE;
        struct point from = frame_to_world(frame, junction->at);
        for (int i = 1; i <= pieces; i++) {
            struct point to =
                frame_to_world(frame, plan_step(junction->at, compass, 0, length * i / pieces));
            trace->sink.take(trace->sink.context,
                             (struct feature){junction->arms[compass].is_avenue ? FEATURE_AVENUE
                                                                                : FEATURE_STREET,
                                              {metres_of(from.x), metres_of(from.z)},
                                              {metres_of(to.x), metres_of(to.z)}});
            from = to;
        }
    }
}

void world_trace_streets(struct generator *generator, struct key key, struct feature_sink sink) {
    struct planner *planner = generator->planner;
    struct rect area = area_around(key);
    for (struct site_search search = sites_near(planner, area); next_site(planner, &search);) {
        struct street_trace trace = {town_of(planner, search.site), sink};
        visit_junctions(planner, trace.town, area, trace_junction, &trace);
    }
}

struct road_trace {
    struct planner *planner;
    int32_t level;
    struct feature_sink sink;
};

static void trace_road(const struct road_trace *trace, struct point from, struct point to) {
    trace->sink.take(trace->sink.context, (struct feature){FEATURE_ROAD,
                                                           {metres_of(from.x), metres_of(from.z)},
                                                           {metres_of(to.x), metres_of(to.z)}});
}

static void trace_node(void *context, const struct road_node *node) {
    const struct road_trace *trace = context;
    for (int arm = 0; arm < ARMS && trace->level < ROAD_LEVELS; arm++)
        if (node_has_way(node, arm))
            trace_road(trace, node->at, node_mouth(node, arm).waypoint.at);
}

// Where a pixel is as wide as a road strays from its guides, they stand in for its centre line.
static void trace_stretch(void *context, const struct road_network *network,
                          const struct road_stretch *stretch) {
    const struct road_trace *trace = context;
    if (trace->level >= ROAD_LEVELS) {
        for (int i = 0; i <= stretch->guide_count; i++)
            trace_road(trace, stretch_guide(network, stretch, i - 1),
                       stretch_guide(network, stretch, i));
        return;
    }

    const struct road_line *line = line_of_stretch(trace->planner, network, stretch);
    int stride = MAX((2 * TICKS_PER_METRE << trace->level) / STATION_SPACING, 1);
    for (int i = 0; i < line->count - 1; i += stride)
        trace_road(trace, line->points[i].at, line->points[MIN(i + stride, line->count - 1)].at);
}

void world_trace_roads(struct generator *generator, struct key key, struct feature_sink sink) {
    struct road_trace trace = {generator->planner, key.level, sink};
    visit_roads(generator->planner, area_around(key),
                &(struct road_visitor){trace_node, trace_stretch}, &trace);
}

void world_trace_cities(struct generator *generator, struct key key, struct feature_sink sink) {
    struct rect regions = regions_touching(&generator->planner->world, area_around(key));
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(generator->planner, column, row);
        int32_t x = site->centre[AXIS_X], z = site->centre[AXIS_Z];
        if (site->exists)
            sink.take(sink.context, (struct feature){FEATURE_CITY, {x, z}, {x, z}});
    }
}

void world_trace_features(struct generator *generator, struct key key, struct feature_sink sink) {
    if (key.level == STREET_LEVEL)
        world_trace_streets(generator, key, sink);
    if (key.level >= FIRST_ROAD_LEVEL)
        world_trace_roads(generator, key, sink);
    if (key.level >= FIRST_CITY_LEVEL)
        world_trace_cities(generator, key, sink);
}
