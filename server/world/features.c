#include "server/world/features.h"

#include "server/world/city/network.h"
#include "server/world/city/planner.h"
#include "server/world/generator.h"

enum { MARGIN_CELLS = 3 };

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
    const struct frame *frame = &junction->quarter->frame;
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

void world_trace_roads(struct generator *generator, struct key key, struct feature_sink sink) {
    (void)generator, (void)key, (void)sink;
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
