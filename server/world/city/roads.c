#include "server/world/city/roads.h"

#include <string.h>

#include "server/world/city/planner.h"

// A road is routed over TRACKS lines, ROAD_STEP apart, that run along its axis.
enum { TRACKS = 32, SHARPEST_SWERVE = 2 }; // tracks in a step
enum { STEEPEST_STEP = 15 * METRE, DEEPEST_CUT = 80 * METRE, LOWEST_HEIGHT = 3 * METRE };
enum { BRIDGE_HEIGHT = 8 * METRE, LONGEST_BRIDGE_STEPS = 10, BRIDGE_COST = 60 };
enum { NO_ROUTE = INT32_MAX / 2 };

struct router {
    struct road *road;
    const struct site *ends[2];
    int32_t open[2]; // the first and last points that lie outside the cities
    int32_t land[MAX_ROAD_POINTS][TRACKS];
};

static int32_t track_aside(int track) {
    return (track - TRACKS / 2) * ROAD_STEP;
}

static int32_t end_aside(const struct router *router, int end) {
    return router->ends[end]->centre[!router->road->axis] - router->road->middle;
}

static int end_track(const struct router *router, int end) {
    return ((end_aside(router, end) + ROAD_STEP / 2) >> ROAD_STEP_LOG2) + TRACKS / 2;
}

static void sample_tracks(struct planner *planner, struct router *router) {
    const struct road *road = router->road;
    for (int32_t from = router->open[0]; from <= router->open[1]; from += CHUNK_CELLS) {
        int32_t corner[2], size[2];
        corner[road->axis] = road->first + from * ROAD_STEP;
        corner[!road->axis] = road->middle + track_aside(0);
        size[road->axis] = MIN(router->open[1] + 1 - from, CHUNK_CELLS);
        size[!road->axis] = TRACKS;
        const struct ground *land =
            sample_terrain(planner, ROAD_STEP_LOG2, corner[0], corner[1], size[0], size[1]);
        for (int i = 0; i < size[road->axis]; i++)
            for (int track = 0; track < TRACKS; track++)
                router->land[from + i][track] =
                    road->axis == AXIS_X ? land->height[track][i] : land->height[i][track];
    }
}

// A road keeps near the straight way, and between the diagonals from each of its cities, so that
// it stays in its two regions and meets no other road.
static bool may_pass(const struct router *router, int point, int track) {
    const struct road *road = router->road;
    int32_t along = road->first + point * ROAD_STEP, aside = track_aside(track);
    int32_t first = end_aside(router, 0), last = end_aside(router, 1);
    return aside >= MIN(first, last) - ROAD_STRAY_METRES &&
           aside <= MAX(first, last) + ROAD_STRAY_METRES &&
           abs(aside - first) < along - road->start - ROAD_STEP &&
           abs(aside - last) < road->end - along - ROAD_STEP;
}

static int32_t step_cost(int32_t from, int32_t to, int swerve) {
    int32_t climb = abs(MAX(to, 0) - MAX(from, 0)) / METRE;
    return swerve * swerve + 2 * climb + climb * climb / 4 + (to < 0 ? BRIDGE_COST : 0);
}

// The cheapest way from one city's edge to the other's, by dynamic programming.
static bool find_route(struct router *router) {
    int32_t costs[TRACKS], before[TRACKS];
    uint8_t came_from[MAX_ROAD_POINTS][TRACKS];
    for (int track = 0; track < TRACKS; track++)
        costs[track] = track == end_track(router, 0) ? 0 : NO_ROUTE;

    for (int point = router->open[0] + 1; point <= router->open[1]; point++) {
        memcpy(before, costs, sizeof costs);
        for (int track = 0; track < TRACKS; track++) {
            costs[track] = NO_ROUTE;
            came_from[point][track] = 0;
            if (!may_pass(router, point, track))
                continue;
            int last = MIN(track + SHARPEST_SWERVE, TRACKS - 1);
            for (int from = MAX(track - SHARPEST_SWERVE, 0); from <= last; from++) {
                int32_t cost = before[from] + step_cost(router->land[point - 1][from],
                                                        router->land[point][track], track - from);
                if (cost < costs[track]) {
                    costs[track] = cost;
                    came_from[point][track] = (uint8_t)from;
                }
            }
        }
    }

    int track = end_track(router, 1);
    if (costs[track] == NO_ROUTE)
        return false;
    for (int point = router->open[1]; point > router->open[0]; point--) {
        router->road->aside[point] = track_aside(track) * METRE;
        track = came_from[point][track];
    }
    return true;
}

static void smooth(const struct router *router, int32_t values[]) {
    int32_t before = values[router->open[0]];
    for (int point = router->open[0] + 1; point < router->open[1]; point++) {
        int32_t smoothed = (before + 2 * values[point] + values[point + 1]) / 4;
        before = values[point];
        values[point] = smoothed;
    }
}

// The land under a point, once the nearer city has graded it.
static int32_t land_under(const struct router *router, int point) {
    const struct road *road = router->road;
    int32_t aside = road->aside[point] / METRE, from_edge = aside - track_aside(0), place[2];
    int track = MIN(from_edge / ROAD_STEP, TRACKS - 2);
    int32_t base = between(router->land[point][track], router->land[point][track + 1],
                           from_edge - track * ROAD_STEP, ROAD_STEP);

    place[road->axis] = road->first + point * ROAD_STEP;
    place[!road->axis] = road->middle + aside;
    const struct site *site = router->ends[2 * point > router->open[0] + router->open[1]];
    return site_graded(site, base, site_beyond(site, place[0], place[1]));
}

// False if the road would need too long a bridge or too deep a cut.
static bool set_heights(const struct router *router) {
    int32_t *height = router->road->height, land[MAX_ROAD_POINTS] = {0}, over_water = 0;
    int first = router->open[0], last = router->open[1];
    for (int point = first + 1; point < last; point++) {
        land[point] = land_under(router, point);
        height[point] = land[point] < 0 ? BRIDGE_HEIGHT : MAX(land[point], LOWEST_HEIGHT);
        over_water = land[point] < 0 ? over_water + 1 : 0;
        if (over_water > LONGEST_BRIDGE_STEPS)
            return false;
    }

    smooth(router, height);
    for (int point = first + 1; point < last; point++)
        height[point] = MIN(height[point], height[point - 1] + STEEPEST_STEP);
    for (int point = last - 1; point > first; point--) {
        height[point] = MIN(height[point], height[point + 1] + STEEPEST_STEP);
        if (land[point] - height[point] > DEEPEST_CUT)
            return false;
    }
    return true;
}

// Within a city, and a little beyond, the road lies on its avenue.
static void follow_avenues(const struct router *router) {
    struct road *road = router->road;
    for (int point = 0; point < road->count; point++) {
        int end = point > router->open[0];
        if (end && point < router->open[1])
            continue;
        road->aside[point] = end_aside(router, end) * METRE;
        road->height[point] = router->ends[end]->y * METRE;
    }
}

static bool route(struct planner *planner, struct road *road, const struct site *from,
                  const struct site *to) {
    int axis = road->axis;
    road->start = from->centre[axis];
    road->end = to->centre[axis];
    road->first = (road->start & -ROAD_STEP) - 2 * ROAD_STEP;
    road->middle = between(from->centre[!axis], to->centre[!axis], 1, 2) & -ROAD_STEP;
    road->count = (road->end - road->first) / ROAD_STEP + 4;
    assert(road->count <= MAX_ROAD_POINTS);

    struct router router = {.road = road, .ends = {from, to}};
    int spoke = axis * SITE_SPOKES / 4;
    int32_t clear = planner->world.settings.block_metres / 2 + ROAD_STEP;
    int32_t leaves = road->start + from->spokes[spoke] + clear;
    int32_t enters = road->end - to->spokes[spoke + SITE_SPOKES / 2] - clear;
    router.open[0] = (leaves - road->first) / ROAD_STEP;
    router.open[1] = (enters - road->first) / ROAD_STEP + 1;

    sample_tracks(planner, &router);
    if (!find_route(&router))
        return false;

    follow_avenues(&router);
    smooth(&router, road->aside);
    smooth(&router, road->aside);
    return set_heights(&router);
}

// Choosing a site samples the terrain, so the region that holds the area is asked first.
static bool may_meet(struct planner *planner, int32_t column, int32_t row, int axis,
                     struct rect area) {
    int32_t border = ((axis == AXIS_X ? column : row) + 1) * region_metres(&planner->world);
    bool beyond = area.min[axis] >= border;
    const struct site *site = site_of_region(planner, column + (beyond && axis == AXIS_X),
                                             row + (beyond && axis == AXIS_Z));
    return site->exists &&
           (beyond ? area.min[axis] < site->centre[axis] : area.max[axis] > site->centre[axis]);
}

const struct road *road_from(struct planner *planner, int32_t column, int32_t row, int axis,
                             struct rect area) {
    if (!may_meet(planner, column, row, axis, area))
        return NULL;
    const struct site *from = site_of_region(planner, column, row);
    const struct site *to = site_of_region(planner, column + !axis, row + axis);
    if (!from->exists || !to->exists)
        return NULL;

    struct rect corridor;
    corridor.min[axis] = from->centre[axis];
    corridor.max[axis] = to->centre[axis];
    corridor.min[!axis] = MIN(from->centre[!axis], to->centre[!axis]) - ROAD_STRAY_METRES;
    corridor.max[!axis] = MAX(from->centre[!axis], to->centre[!axis]) + ROAD_STRAY_METRES;
    if (rect_is_empty(rect_overlap(corridor, area)))
        return NULL;

    struct road_memo *memo =
        &planner->roads[row & (ROAD_MEMOS - 1)][column & (ROAD_MEMOS - 1)][axis];
    if (memo_is_new(&memo->place, column, row)) {
        memo->road.axis = axis;
        memo->road.exists = route(planner, &memo->road, from, to);
    }
    return memo->road.exists ? &memo->road : NULL;
}
