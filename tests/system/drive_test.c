// A lorry drives from one city's gate to another's, over what libsprawl decodes of a real world.
#include <math.h>
#include <string.h>

#include "client/lib/client.h"
#include "server/world/recipe.h"
#include "tests/support/road_worlds.h"
#include "tests/support/test.h"

enum { MAX_TRIP_POINTS = 1 << 13, MOST_STRETCHES = 10, TURN_POINTS = 8, LEG_POINTS = 32 };
enum { STRIDE = TICKS(2) };
static const double LANE_MIDDLE = 1.75, HALF_LORRY = 1.3, LORRY_HEIGHT = 4.5;

// The middle of the road.
struct trip {
    int count;
    struct waypoint points[MAX_TRIP_POINTS];
    int carriers[3], junctions, villages;
};

static void add_waypoint(struct trip *trip, struct waypoint point, bool is_turned) {
    assert_true(trip->count < MAX_TRIP_POINTS);
    if (is_turned) {
        point.heading ^= HEADING_HALF;
        point.bank = (int16_t)-point.bank;
    }
    if (!trip->count || point_distance(trip->points[trip->count - 1].at, point.at))
        trip->points[trip->count++] = point;
}

// A little way along the avenue.
static void add_gate(struct trip *trip, const struct road_node *gate, bool is_entered) {
    struct waypoint inside = node_mouth(gate, ARM_AHEAD).waypoint;
    inside.at = point_moved(inside.at, gate->heading, -TICKS(4), 0);
    inside.spread = (int16_t)(gate->half_width * SPREAD_UNIT / TICKS(4) - SPREAD_UNIT);
    inside.at.y -= TICKS(4) * gate->slope / SLOPE_UNIT;
    add_waypoint(trip, inside, is_entered);
}

// On a parabola, which is straight where the arms are opposite.
static void add_turn(struct trip *trip, const struct road_node *node, int in, int out) {
    struct waypoint from = node_mouth(node, in).waypoint, to = node_mouth(node, out).waypoint;
    for (int i = 1; i < TURN_POINTS && node_reach(node); i++) {
        struct point a = point_between(from.at, node->at, i, TURN_POINTS);
        struct point b = point_between(node->at, to.at, i, TURN_POINTS);
        add_waypoint(trip,
                     (struct waypoint){point_between(a, b, i, TURN_POINTS), heading_towards(a, b),
                                       .bank = to.bank},
                     false);
    }
    trip->junctions += node->kind == NODE_JUNCTION;
    trip->villages += node->kind == NODE_VILLAGE;
}

// A stretch, and the end by which it is entered.
struct hop {
    const struct road_network *network;
    const struct road_stretch *stretch;
    int end;
};

// The number of hops to another gate, or 0. All of the regions stay in the memos meanwhile.
static int find_way(struct planner *planner, struct road_link from, struct hop hops[], int count) {
    const struct road_node *node = &from.network->nodes[from.node];
    if (count && node->kind == NODE_GATE)
        return count;
    if (count && node->kind == NODE_BORDER)
        from = node_beyond(planner, from.network, node);

    FOR_EACH_STRETCH(stretch, from.network)
    for (int end = 0; end < 2 && count < MOST_STRETCHES; end++) {
        if (stretch->ends[end].node != from.node || (count && hops[count - 1].stretch == stretch))
            continue;
        hops[count] = (struct hop){from.network, stretch, end};
        int found = find_way(planner, (struct road_link){from.network, stretch->ends[!end].node},
                             hops, count + 1);
        if (found)
            return found;
    }
    return 0;
}

static void follow_hops(struct planner *planner, const struct hop hops[], int count,
                        struct trip *trip) {
    trip->count = 0;
    for (const struct hop *hop = hops; hop < hops + count; hop++) {
        const struct stretch_end *ends = hop->stretch->ends;
        const struct road_node *nodes = hop->network->nodes;
        if (hop == hops)
            add_gate(trip, &nodes[ends[hop->end].node], false);
        else
            add_turn(trip, &nodes[ends[hop->end].node], hop[-1].stretch->ends[!hop[-1].end].arm,
                     ends[hop->end].arm);

        const struct road_line *line = line_of_stretch(planner, hop->network, hop->stretch);
        for (int i = 0; i < line->count; i++) {
            add_waypoint(trip, line->points[hop->end ? line->count - 1 - i : i], hop->end);
            trip->carriers[line->facts[i].carrier]++;
        }
        if (hop == hops + count - 1)
            add_gate(trip, &nodes[ends[!hop->end].node], true);
    }
}

static bool plan_trip(const struct road_world *world, struct trip *trip) {
    FOR_EACH_IN_RECT(column, row, world->regions) {
        const struct road_network *network = network_of_region(world->planner, column, row);
        for (int node = 0; node < network->node_count; node++) {
            struct hop hops[MOST_STRETCHES];
            int count = network->nodes[node].kind == NODE_GATE
                            ? find_way(world->planner, (struct road_link){network, node}, hops, 0)
                            : 0;
            if (count) {
                follow_hops(world->planner, hops, count, trip);
                return true;
            }
        }
    }
    return false;
}

struct lorry {
    sprawl_client *client;
    const struct road_world *world;
    int level;
    bool has_started;
    double wheels[2][3]; // where they last touched the road
};

#define CHECK(lorry, at, condition, what)                                                  \
    if (!(condition))                                                                      \
    fail_msg("%s: --seed '%s' %s at %.1f,%.2f,%.1f, level %d", what, (lorry)->world->seed, \
             (lorry)->world->recipe, (at)[0], (at)[1], (at)[2], (lorry)->level)

static void touch_road(const struct lorry *lorry, struct waypoint middle, double right,
                       double at[3]) {
    double angle = middle.heading * 2 * M_PI / HEADING_TURN;
    double surface = (double)middle.at.y / TICKS_PER_METRE + right * middle.bank / SLOPE_UNIT;
    const double above[3] = {(double)middle.at.x / TICKS_PER_METRE + right * cos(angle),
                             surface + LORRY_HEIGHT,
                             (double)middle.at.z / TICKS_PER_METRE + right * sin(angle)};
    sprawl_hit hit;
    sprawl_answer answer =
        sprawl_cast_ray(lorry->client, above, (double[]){0, -1, 0}, 2 * LORRY_HEIGHT, &hit);
    CHECK(lorry, above, answer == SPRAWL_HIT && hit.level == lorry->level, "no road");
    CHECK(lorry, hit.at, hit.at[1] < surface + 0.06, "something lies over the road");
    CHECK(lorry, hit.at, hit.at[1] > surface - 0.06, "a gap");
    CHECK(lorry, hit.at,
          lorry->world->world.recipe->catalogue->materials[hit.material].label == LABEL_ROAD,
          "not a road");
    memcpy(at, hit.at, sizeof hit.at);
}

static void check_clear(const struct lorry *lorry, const double from[3], const double to[3],
                        double height) {
    const double way[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    sprawl_hit hit;
    sprawl_answer answer =
        sprawl_cast_ray(lorry->client, (double[]){from[0], from[1] + height, from[2]}, way,
                        hypot(way[0], way[2]), &hit);
    CHECK(lorry, hit.at, answer == SPRAWL_MISS, "something is in the way");
}

// Its sides, and a diagonal between them, sweep low down and at the roof.
static void roll_to(struct lorry *lorry, struct waypoint middle, double lane) {
    double wheels[2][3];
    lane *= 1 + (double)middle.spread / SPREAD_UNIT;
    for (int side = 0; side < 2; side++)
        touch_road(lorry, middle, lane + (side ? HALF_LORRY : -HALF_LORRY), wheels[side]);

    for (int side = 0; side < 2 && lorry->has_started; side++) {
        const double *from = lorry->wheels[side], *to = wheels[side];
        double run = hypot(to[0] - from[0], to[2] - from[2]);
        CHECK(lorry, to, fabs(to[1] - from[1]) <= 0.12 * run, "too steep, or a step");
        check_clear(lorry, from, to, side ? 0.2 : LORRY_HEIGHT);
        check_clear(lorry, from, wheels[!side], side ? LORRY_HEIGHT : 0.6);
    }
    memcpy(lorry->wheels, wheels, sizeof wheels);
    lorry->has_started = true;
}

static void drive_segment(struct lorry *lorry, const struct waypoint *from, double lane) {
    const struct waypoint *to = from + 1;
    int steps = MAX((int)point_distance(from->at, to->at) / STRIDE >> lorry->level, 1);
    for (int step = 1; step <= steps; step++)
        roll_to(lorry, waypoint_between(from, to, step, steps), lane);
}

static uint32_t load_leg(sprawl_client *client, const struct waypoint *points, int count,
                         int level) {
    enum { MARGIN = 24 };
    sprawl_area area = {INFINITY, INFINITY, -INFINITY, -INFINITY, level};
    for (const struct waypoint *point = points; point < points + count; point++) {
        area.x0 = fmin(area.x0, metres_of(point->at.x) - MARGIN);
        area.z0 = fmin(area.z0, metres_of(point->at.z) - MARGIN);
        area.x1 = fmax(area.x1, metres_of(point->at.x) + MARGIN);
        area.z1 = fmax(area.z1, metres_of(point->at.z) + MARGIN);
    }
    uint32_t pin = sprawl_pin(client, &area);
    for (sprawl_status status = {0}; !status.complete;) {
        sprawl_wait(client, 0.01);
        for (sprawl_change change; sprawl_poll(client, &change);)
            continue;
        sprawl_get_status(client, &status);
        assert_int_not_equal(status.state, SPRAWL_FAILED);
    }
    return pin;
}

static void drive(const struct road_world *world, const struct trip *trip, int level) {
    const char *settings[] = {"seed", world->seed, "recipe-json", world->recipe, NULL};
    sprawl_client *client = sprawl_open_world_without_threads(settings, NULL);
    struct lorry lorries[2] = {{client, world, .level = level}, {client, world, .level = level}};
    for (int first = 0; first < trip->count - 1; first += LEG_POINTS) {
        int last = MIN(first + LEG_POINTS, trip->count - 1);
        uint32_t pin = load_leg(client, &trip->points[first], last - first + 1, level);
        for (int lane = 0; lane < 2; lane++)
            for (int i = first; i < last; i++)
                drive_segment(&lorries[lane], &trip->points[i], lane ? LANE_MIDDLE : -LANE_MIDDLE);
        sprawl_unpin(client, pin);
    }
    sprawl_close(client);
}

TEST(both_lanes_are_smooth_and_clear_from_gate_to_gate_at_every_level_of_voxels) {
    static struct trip trip;
    for (int number = 0; number < road_world_count(3); number++) {
        const struct road_world *world = road_world(number, 3);
        if (!plan_trip(world, &trip))
            continue;
        drive(world, &trip, 0);
        drive(world, &trip, 1 + number % (FIRST_GRID_LEVEL - 1));
    }
    assert_true(trip.carriers[ON_BRIDGE] && trip.carriers[IN_TUNNEL]);
    assert_true(trip.junctions && trip.villages);
}

RUN_TESTS(
    cmocka_unit_test(both_lanes_are_smooth_and_clear_from_gate_to_gate_at_every_level_of_voxels))
