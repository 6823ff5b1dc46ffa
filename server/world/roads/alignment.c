// The control points of a centre line. They start on the route, and move aside to where the land is
// easier.
#include <string.h>

#include "server/world/roads/roads_state.h"

enum { CONTROL_SPACING = TICKS(128), MAX_CONTROLS = 96 };
enum { LEAD = TICKS(90) }; // from a mouth to the next control point, which lies straight ahead
enum { FIXED = 2 };        // control points at each end
enum { NEAREST_GUIDE = TICKS(110) }; // ahead of a lead; a nearer one would make a kink

enum { TRACKS = 7, MIDDLE_TRACK = TRACKS / 2, TRACK_METRES = 30 };

// Costs are in squared metres of climb from one control point to the next.
enum { BEND_DIVISOR = 24, BUMP_WEIGHT = 2, STEEPEST_COUNTED = 60 };
enum { SWAY_LEVEL = 9, SWAY_DIVISOR = 2 };
enum { WATER_COST = 700, SHORE_COST = 250, SHORE_METRES = 45, NO_TRACK = 1 << 24 };

struct control_polygon {
    int count;
    struct point points[MAX_CONTROLS];
    bool is_tight[MAX_CONTROLS], is_wet[MAX_CONTROLS];
};

static void extend(struct control_polygon *polygon, struct point to, bool is_tight) {
    struct point from = polygon->points[polygon->count - 1];
    bool was_tight = polygon->is_tight[polygon->count - 1];
    int64_t parts = MAX(round_div(point_distance(from, to), CONTROL_SPACING), 1);
    for (int64_t part = 1; part <= parts; part++) {
        assert(polygon->count < MAX_CONTROLS);
        polygon->is_tight[polygon->count] = is_tight || (was_tight && part < parts);
        polygon->points[polygon->count++] = point_between(from, to, part, parts);
    }
}

static bool is_clear_of(const struct waypoint *mouth, struct point guide) {
    struct point way = unrotated(point_minus(guide, mouth->at), rotation_of(mouth->heading));
    return way.z < -(LEAD + NEAREST_GUIDE) || llabs(way.x) + llabs(way.z) > 4 * CONTROL_SPACING;
}

static void leave_town(struct control_polygon *polygon, const struct road_node *gate) {
    if (gate->way_out)
        extend(polygon, point_moved(gate->at, gate->heading, LEAD + gate->way_out, 0), true);
}

static void follow_guides(const struct road_network *network, const struct road_stretch *stretch,
                          const struct waypoint mouths[2], struct control_polygon *polygon) {
    int64_t lead = MIN(LEAD, point_distance(mouths[0].at, mouths[1].at) / 3);
    polygon->count = 1;
    polygon->points[0] = mouths[0].at;
    extend(polygon, point_moved(mouths[0].at, mouths[0].heading, lead, 0), false);
    leave_town(polygon, &network->nodes[stretch->ends[0].node]);

    for (int i = 0; i < stretch->guide_count; i++) {
        struct point guide = point_at_metres(stretch->guides[i].x, 0, stretch->guides[i].z);
        if ((i > 0 || is_clear_of(&mouths[0], guide)) &&
            (i < stretch->guide_count - 1 || is_clear_of(&mouths[1], guide)))
            extend(polygon, guide, stretch->guides[i].is_tight);
    }

    leave_town(polygon, &network->nodes[stretch->ends[1].node]);
    extend(polygon, point_moved(mouths[1].at, mouths[1].heading, lead, 0), false);
    extend(polygon, mouths[1].at, false);
}

// The places that a control point may take, across the route.
struct cross_tracks {
    struct point right; // from one to the next
    int32_t bend;       // of the route, as metres to the right
    int32_t metres[TRACKS], cost[TRACKS];
    bool is_wet[TRACKS];
};

static struct point track_place(struct point middle, struct point right, int track) {
    int aside = track - MIDDLE_TRACK;
    return (struct point){middle.x + right.x * aside, 0, middle.z + right.z * aside};
}

// On a plain, where all tracks are alike, noise has the road sway as old field boundaries would.
static void price_tracks(const struct world *world, const struct control_polygon *polygon,
                         int index, const struct land_probe land[TRACKS],
                         struct cross_tracks *tracks) {
    int room = MAX(MIN(index, polygon->count - 1 - index) + 1 - FIXED, 0);
    room = polygon->is_tight[index] ? MIN(room, 1) : room;
    int32_t sway =
        value_noise(world, RANDOM_SWAY, land[MIDDLE_TRACK].x, land[MIDDLE_TRACK].z, SWAY_LEVEL);
    sway = (sway - UINT8_MAX / 2) * TRACK_METRES * TRACKS * 2 / UINT8_MAX;

    for (int track = 0; track < TRACKS; track++) {
        int32_t aside = track - MIDDLE_TRACK, astray = abs(aside * TRACK_METRES - sway);
        bool on_shore = land[track].bank < SHORE_METRES || land[track].height < LOWEST_ROAD;
        tracks->is_wet[track] = land[track].height < 0;
        tracks->metres[track] = metres_of(MAX(land[track].height, 0));
        tracks->cost[track] = abs(aside) > room ? NO_TRACK
                              : land[track].height < 0
                                  ? WATER_COST
                                  : on_shore * SHORE_COST + astray / SWAY_DIVISOR;
    }
}

// The shape of land that is too high to reach does not matter, since a tunnel will pass under it.
static void ignore_summits(struct cross_tracks tracks[], int count) {
    enum { CLIMB_METRES = 13, OUT_OF_REACH_METRES = 40 };
    int32_t highest[MAX_CONTROLS];
    for (int i = 0; i < count; i++)
        highest[i] = MIN(tracks[i].metres[MIDDLE_TRACK] + OUT_OF_REACH_METRES,
                         i ? highest[i - 1] + CLIMB_METRES : INT32_MAX);
    for (int i = count - 2; i >= 0; i--)
        highest[i] = MIN(highest[i], highest[i + 1] + CLIMB_METRES);
    for (int i = 0; i < count; i++)
        for (int track = 0; track < TRACKS; track++)
            tracks[i].metres[track] = MIN(tracks[i].metres[track], highest[i]);
}

static void survey_tracks(struct planner *planner, const struct control_polygon *polygon,
                          struct cross_tracks tracks[MAX_CONTROLS]) {
    struct land_probe probes[MAX_CONTROLS * TRACKS];
    const struct point *points = polygon->points;
    for (int i = 0; i < polygon->count; i++) {
        struct point before = points[MAX(i - 1, 0)], after = points[MIN(i + 1, polygon->count - 1)];
        struct rotation ahead = rotation_of(heading_towards(before, after));
        struct point bend =
            point_plus(point_minus(before, points[i]), point_minus(after, points[i]));
        tracks[i].right = rotated(point_at_metres(TRACK_METRES, 0, 0), ahead);
        tracks[i].bend = metres_of(unrotated(bend, ahead).x);
        for (int track = 0; track < TRACKS; track++) {
            struct point at = track_place(points[i], tracks[i].right, track);
            probes[i * TRACKS + track] = (struct land_probe){metres_of(at.x), .z = metres_of(at.z)};
        }
    }
    land_probe(planner->land, probes, polygon->count * TRACKS);

    for (int i = 0; i < polygon->count; i++)
        price_tracks(&planner->world, polygon, i, &probes[i * TRACKS], &tracks[i]);
    ignore_summits(tracks, polygon->count);
}

static int32_t squared_up_to(int32_t value, int32_t most) {
    return MIN(value * value, most * most);
}

// Dynamic programming over pairs of tracks, since a bend takes three points.
static void move_aside(struct planner *planner, struct control_polygon *polygon) {
    struct cross_tracks tracks[MAX_CONTROLS];
    survey_tracks(planner, polygon, tracks);

    int32_t costs[TRACKS][TRACKS], before[TRACKS][TRACKS]; // by this point's track, and the last's
    uint8_t came_from[MAX_CONTROLS][TRACKS][TRACKS] = {0};
    for (int pair = 0; pair < TRACKS * TRACKS; pair++)
        costs[pair / TRACKS][pair % TRACKS] = pair == TRACKS * TRACKS / 2 ? 0 : NO_TRACK;

    for (int i = FIXED; i < polygon->count; i++) {
        const struct cross_tracks *first = &tracks[i - 2], *second = first + 1, *third = first + 2;
        memcpy(before, costs, sizeof costs);
        for (int c = 0; c < TRACKS; c++)
            for (int b = 0; b < TRACKS; b++) {
                int32_t climb = third->metres[c] - second->metres[b], least = INT32_MAX;
                for (int a = 0; a < TRACKS; a++) {
                    int32_t bend = second->bend + (a - 2 * b + c) * TRACK_METRES;
                    int32_t bump = climb - second->metres[b] + first->metres[a];
                    int32_t cost = before[b][a] + bend * bend / BEND_DIVISOR +
                                   BUMP_WEIGHT * squared_up_to(bump, STEEPEST_COUNTED);
                    least = MIN(least, cost << 3 | a);
                }
                came_from[i][c][b] = least & 7;
                costs[c][b] =
                    MIN((least >> 3) + third->cost[c] + squared_up_to(climb, STEEPEST_COUNTED),
                        NO_TRACK);
            }
    }

    for (int i = polygon->count - 1, c = MIDDLE_TRACK, b = MIDDLE_TRACK; i >= FIXED; i--) {
        polygon->points[i] = track_place(polygon->points[i], tracks[i].right, c);
        polygon->is_wet[i] = tracks[i].is_wet[c];
        int a = came_from[i][c][b];
        c = b;
        b = a;
    }
}

// Puts the points between two on a line, if none must move far. If not, it tries each half.
static void straighten(struct control_polygon *polygon, int first, int last) {
    enum { FARTHEST = TICKS(110) };
    struct point *points = polygon->points;
    for (int i = first + 1; i < last; i++) {
        struct point to = point_between(points[first], points[last], i - first, last - first);
        if (point_distance(points[i], to) > (polygon->is_tight[i] ? FARTHEST / 4 : FARTHEST)) {
            straighten(polygon, first, (first + last) / 2);
            straighten(polygon, (first + last) / 2, last);
            return;
        }
    }
    for (int i = first + 1; i < last; i++)
        points[i] = point_between(points[first], points[last], i - first, last - first);
}

// From a little inland, since a spline is straight only between the inner ones of points in line.
static void straighten_bridges(struct control_polygon *polygon) {
    enum { INLAND = 2 };
    for (int first = FIXED, end; first < polygon->count - FIXED; first = end + 1) {
        for (end = first; polygon->is_wet[end] && end < polygon->count - FIXED;)
            end++;
        if (end - first >= 2)
            straighten(polygon, MAX(first - INLAND, FIXED - 1),
                       MIN(end - 1 + INLAND, polygon->count - FIXED));
    }
}

// Whether the spline bends too sharply at its knot beside a control point.
static bool is_sharp(const struct point *point) {
    enum { WANTED_RADIUS = TICKS(90) }; // between knots it may be sharper
    struct point in = point_minus(point[0], point[-1]), out = point_minus(point[1], point[0]);
    int64_t speed = point_distance(point[-1], point[1]) / 2;
    return llabs(in.x * out.z - in.z * out.x) * WANTED_RADIUS > speed * speed * speed;
}

// Where a control point should go to ease the bends at it, and at a lead beside it.
static bool find_easier(const struct control_polygon *polygon, int index, struct point *easier) {
    const struct point *point = &polygon->points[index];
    *easier = point_between(point[-1], point[1], 1, 2);
    for (int way = -1; way <= 1; way += 2)
        if (index == (way < 0 ? FIXED : polygon->count - FIXED - 1) && is_sharp(point + way)) {
            *easier = point_between(point[2 * way], point[way], 5, 2);
            return true;
        }
    return is_sharp(point);
}

static void ease_bends(struct control_polygon *polygon) {
    enum { MOST_ROUNDS = 24 };
    bool has_moved = true;
    for (int round = 0; has_moved && round < MOST_ROUNDS; round++) {
        has_moved = false;
        for (int i = FIXED; i < polygon->count - FIXED; i++) {
            struct point easier;
            if (!find_easier(polygon, i, &easier))
                continue;
            polygon->points[i] = point_between(polygon->points[i], easier, 1, 4);
            has_moved = true;
        }
    }
}

void align_line(struct planner *planner, const struct road_network *network,
                const struct road_stretch *stretch, struct road_line *line) {
    const struct waypoint mouths[2] = {stretch_mouth(network, stretch, 0).waypoint,
                                       stretch_mouth(network, stretch, 1).waypoint};
    struct control_polygon polygon = {0};
    follow_guides(network, stretch, mouths, &polygon);
    move_aside(planner, &polygon);
    straighten_bridges(&polygon);
    ease_bends(&polygon);
    sweep_spline(polygon.points, polygon.count, mouths, line);
}
