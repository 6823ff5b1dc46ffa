#include "server/world/features.h"

#include "server/world/city/planner.h"
#include "server/world/generator.h"

enum { MARGIN_CELLS = 3 };

static struct rect area_around(struct key key) {
    int32_t half = key_metres(key) / 2;
    return rect_around(key_origin_x(key) + half, key_origin_z(key) + half,
                       half + MARGIN_CELLS * key_cell_metres(key));
}

void world_trace_streets(struct generator *generator, struct key key, struct feature_sink sink) {
    struct planner *planner = generator->planner;
    if (!is_near_blocks(planner, area_around(key)))
        return;

    struct rect junctions = junctions_touching(&planner->world, area_around(key));
    FOR_EACH_IN_RECT(column, row, junctions) {
        struct junction junction = junction_at(planner, column, row);
        for (int heading = EAST; heading <= SOUTH; heading++) {
            const struct street *arm = &junction.arms[heading];
            if (!arm->exists)
                continue;
            int axis = heading_axis(heading);
            struct feature street = {arm->lanes > 1 ? FEATURE_AVENUE : FEATURE_STREET,
                                     {junction.x, junction.z},
                                     {junction.x, junction.z}};
            street.to[axis] =
                line_at(&planner->world, axis, (axis == AXIS_X ? column : row) + 1).place;
            sink.take(sink.context, street);
        }
    }
}

static void trace_road(const struct road *road, int32_t step, struct feature_sink sink) {
    int axis = road->axis;
    struct feature stretch = {.kind = FEATURE_ROAD};
    for (int32_t along = road->start; along < road->end; along += step) {
        stretch.from[axis] = along;
        stretch.to[axis] = MIN(along + step, road->end);
        stretch.from[!axis] = road_across_at(road, stretch.from[axis]);
        stretch.to[!axis] = road_across_at(road, stretch.to[axis]);
        sink.take(sink.context, stretch);
    }
}

void world_trace_roads(struct generator *generator, struct key key, struct feature_sink sink) {
    struct planner *planner = generator->planner;
    if (planner->world.settings.preset != PRESET_MIXED)
        return;

    // A road starts in the region that it reaches into, or in the one before.
    struct rect area = area_around(key), starts = regions_touching(&planner->world, area);
    starts.min[AXIS_X]--;
    starts.min[AXIS_Z]--;
    FOR_EACH_IN_RECT(column, row, starts) {
        for (int axis = 0; axis < 2; axis++) {
            const struct road *road = road_from(planner, column, row, axis, area);
            if (road)
                trace_road(road, MIN(2 * key_cell_metres(key), 2 * ROAD_STEP), sink);
        }
    }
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
