// The graph of roads and its centre lines, against the land that they cross.
#include <string.h>

#include "server/world/land/land.h"
#include "tests/support/road_worlds.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { SIDE = 4 }; // regions

// The nodes of the regions and of a ring round them, in sets that roads link.
enum { RING_SIDE = SIDE + 2, ALL_NODES = RING_SIDE * RING_SIDE * MAX_ROAD_NODES };

struct linked_nodes {
    int parents[ALL_NODES];
    int cities[SIDE * SIDE]; // a gate of each; -1 for none
};

static int root_of(int parents[], int item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static void unite(int parents[], int a, int b) {
    a = root_of(parents, a);
    parents[a] = root_of(parents, b);
}

static int first_node(const struct road_world *world, int32_t column, int32_t row) {
    return ((row - world->regions.min[1] + 1) * RING_SIDE + column - world->regions.min[0] + 1) *
           MAX_ROAD_NODES;
}

static void link_region(const struct road_world *world, int32_t column, int32_t row,
                        struct linked_nodes *linked) {
    const struct road_network *network = network_of_region(world->planner, column, row);
    int first = first_node(world, column, row), gate = -1;
    FOR_EACH_STRETCH(stretch, network)
    unite(linked->parents, first + stretch->ends[0].node, first + stretch->ends[1].node);

    for (int i = 0; i < network->node_count; i++) {
        const struct road_node *node = &network->nodes[i];
        if (node->kind == NODE_GATE) {
            gate = gate < 0 ? first + i : gate;
            unite(linked->parents, first + i, gate);
        }
        if (node->kind != NODE_BORDER)
            continue;

        // A border's node has its twin, at the same point and facing the other way.
        struct road_link twin = node_beyond(world->planner, network, node);
        const struct road_node *other = &twin.network->nodes[twin.node];
        assert_memory_equal(&other->at, &node->at, sizeof node->at);
        assert_int_equal(other->heading, node->heading ^ HEADING_HALF);
        assert_true(node->arms && other->arms);
        if (rect_holds(rect_grown(world->regions, 1), twin.network->column, twin.network->row))
            unite(linked->parents, first + i,
                  first_node(world, twin.network->column, twin.network->row) + twin.node);
    }
    if (rect_holds(world->regions, column, row))
        linked->cities[(row - world->regions.min[1]) * SIDE + column - world->regions.min[0]] =
            gate;
}

// The land at twice the survey's resolution, and between its points. Rivers part nothing.
enum { CELL = 128, MAX_CELLS = SIDE * 12288 / CELL, HIGHEST_PASS = TICKS(500) };

struct landmasses {
    struct rect area;
    int side;
    int parents[MAX_CELLS * MAX_CELLS];
};

static void flood_land(const struct road_world *world, struct landmasses *land) {
    static bool is_land[2][MAX_CELLS];
    land->area = region_area(&world->world, world->regions.min[0], world->regions.min[1]);
    land->side = SIDE * rect_size(land->area, AXIS_X) / CELL;
    for (int row = 0; row < land->side; row++) {
        struct land_probe probes[MAX_CELLS];
        for (int column = 0; column < land->side; column++)
            probes[column] = (struct land_probe){land->area.min[0] + column * CELL + CELL / 2,
                                                 .z = land->area.min[1] + row * CELL + CELL / 2};
        land_probe(world->planner->land, probes, land->side / 2);
        land_probe(world->planner->land, probes + land->side / 2, land->side - land->side / 2);

        for (int column = 0, cell = row * land->side; column < land->side; column++, cell++) {
            const struct land_probe *probe = &probes[column];
            bool in_river = probe->bank <= 0 && probe->bank > -45;
            is_land[row & 1][column] =
                (probe->height >= 0 || in_river) && probe->height < HIGHEST_PASS;
            land->parents[cell] = cell;
            if (is_land[row & 1][column] && column && is_land[row & 1][column - 1])
                unite(land->parents, cell, cell - 1);
            if (is_land[row & 1][column] && row && is_land[~row & 1][column])
                unite(land->parents, cell, cell - land->side);
        }
    }
}

static bool has_streets(const struct town *town) {
    FOR_EACH_IN_RECT(column, row, town->avenues.nodes) {
        if (avenue_map_at(&town->avenues, column, row))
            return true;
    }
    return false;
}

static int landmass_of(const struct road_world *world, struct landmasses *land, int region) {
    const struct site *site = site_of_region(world->planner, world->regions.min[0] + region % SIDE,
                                             world->regions.min[1] + region / SIDE);
    if (!site->exists || !has_streets(town_of(world->planner, site)))
        return -1;
    return root_of(land->parents, (site->centre[1] - land->area.min[1]) / CELL * land->side +
                                      (site->centre[0] - land->area.min[0]) / CELL);
}

TEST(all_cities_of_one_landmass_are_linked) {
    static struct linked_nodes linked;
    static struct landmasses land;
    int pairs = 0, unlinked = 0;
    for (int number = 0; number < road_world_count(12); number++) {
        const struct road_world *world = road_world(number, SIDE);
        for (int i = 0; i < ALL_NODES; i++)
            linked.parents[i] = i;
        FOR_EACH_IN_RECT(column, row, rect_grown(world->regions, 1))
        link_region(world, column, row, &linked);
        flood_land(world, &land);

        for (int a = 0; a < SIDE * SIDE; a++)
            for (int b = 0; b < a && landmass_of(world, &land, a) >= 0; b++) {
                if (landmass_of(world, &land, a) != landmass_of(world, &land, b))
                    continue;
                pairs++;
                if (linked.cities[a] >= 0 && linked.cities[b] >= 0 &&
                    root_of(linked.parents, linked.cities[a]) ==
                        root_of(linked.parents, linked.cities[b]))
                    continue;
                print_message("world %d: cities %d and %d are not linked\n", number, a, b);
                unlinked++;
            }
    }
    print_message("%d pairs of cities\n", pairs);
    assert_true(pairs > 150);
    assert_int_equal(unlinked, 0);
}

static void check_mouth(const struct road_line *line, struct road_mouth mouth, int end) {
    const struct waypoint *point = &line->points[end ? line->count - 1 : 0];
    const struct waypoint *next = point + (end ? -1 : 1);
    assert_memory_equal(&point->at, &mouth.waypoint.at, sizeof point->at);
    assert_int_equal(point->heading, mouth.waypoint.heading ^ (end ? HEADING_HALF : 0));
    assert_int_equal(point->bank, end ? -mouth.waypoint.bank : mouth.waypoint.bank);

    int64_t run = point_distance(point->at, next->at);
    int64_t slope = (next->at.y - point->at.y) * SLOPE_UNIT / MAX(run, 1);
    assert_in_range(llabs(slope - mouth.slope), 0, SLOPE_UNIT * 2 / 100);
}

// A town builds nothing there.
static bool is_ahead_of_a_gate(const struct road_network *network,
                               const struct road_stretch *stretch, struct point at) {
    for (int end = 0; end < 2; end++) {
        const struct road_node *node = &network->nodes[stretch->ends[end].node];
        struct point way = unrotated(point_minus(at, node->at), rotation_of(node->heading));
        if (node->kind == NODE_GATE && way.z <= 0 && llabs(way.x) < TICKS(40))
            return true;
    }
    return false;
}

static void check_line(const struct road_world *world, const struct road_network *network,
                       const struct road_stretch *stretch, int counts[]) {
    const struct road_line *line = line_of_stretch(world->planner, network, stretch);
    struct rect area = rect_grown(region_area(&world->world, network->column, network->row), 1);
    const struct site *site = site_of_region(world->planner, network->column, network->row);
    for (int end = 0; end < 2; end++)
        check_mouth(line, stretch_mouth(network, stretch, end), end);

    for (int i = 0; i + 1 < line->count; i++) {
        struct point at = line->points[i].at, next = line->points[i + 1].at;
        int64_t length = point_distance(at, next);
        assert_in_range(length, STATION_SPACING * 2 / 5, 2 * STATION_SPACING);
        // A bend's inner lane is steeper than its middle, but a line is straight at its ends.
        bool is_at_an_end = MIN(i, line->count - i) < 5;
        assert_in_range(llabs(next.y - at.y), 0, length * (is_at_an_end ? 12 : 11) / 100);
        assert_in_range(abs(line_radius(line, i)), LEAST_RADIUS, INT32_MAX);
        assert_true(at.y >= LOWEST_ROAD - TICKS(1));
        assert_true(line->facts[i].land >= 0 || line->facts[i].carrier == ON_BRIDGE);

        int32_t x = metres_of(at.x), z = metres_of(at.z);
        assert_true(rect_holds(area, x, z));
        assert_true(stretch_may_enter(network, stretch, rect_around(x, z, 0)));
        if (site->exists && site_beyond(site, x, z) < 0)
            assert_true(is_ahead_of_a_gate(network, stretch, at));
        counts[line->facts[i].carrier]++;
    }
}

TEST(centre_lines_are_gentle_and_meet_their_nodes) {
    int counts[3] = {0};
    for (int number = 0; number < road_world_count(18); number++) {
        const struct road_world *world = road_world(number, 3);
        FOR_EACH_IN_RECT(column, row, world->regions) {
            const struct road_network *network = network_of_region(world->planner, column, row);
            FOR_EACH_STRETCH(stretch, network)
            check_line(world, network, stretch, counts);
        }
    }
    assert_true(counts[ON_GROUND] > 50000 && counts[ON_BRIDGE] > 1000 && counts[IN_TUNNEL] > 1000);
}

// Lines that share a junction begin 20 m apart, and a line's own points are near for a while.
static void check_apart(const struct road_line *a, const struct road_line *b) {
    enum { APART = TICKS(18), OWN_POINTS = 6 };
    for (int i = OWN_POINTS / 2; i < a->count - OWN_POINTS / 2; i++)
        for (int j = a == b ? i + OWN_POINTS : 0; j < b->count; j++) {
            struct point way = point_minus(a->points[i].at, b->points[j].at);
            int64_t distance = MAX(llabs(way.x), llabs(way.z));
            if (distance < APART * 2 / 3)
                fail_msg("roads touch at %d, %d", metres_of(b->points[j].at.x),
                         metres_of(b->points[j].at.z));
            j += (int)(MAX(distance - APART, 0) / (2 * STATION_SPACING));
        }
}

TEST(roads_meet_only_at_junctions_whose_every_arm_has_one) {
    int junctions = 0;
    for (int number = 0; number < road_world_count(12); number++) {
        const struct road_world *world = road_world(number, 3);
        FOR_EACH_IN_RECT(column, row, world->regions) {
            const struct road_network *network = network_of_region(world->planner, column, row);
            uint8_t arms[MAX_ROAD_NODES] = {0};
            FOR_EACH_STRETCH(stretch, network) {
                for (const struct stretch_end *end = stretch->ends; end < stretch->ends + 2;
                     end++) {
                    assert_false(arms[end->node] >> end->arm & 1);
                    arms[end->node] |= 1 << end->arm;
                }
                static struct road_line line;
                line = *line_of_stretch(world->planner, network, stretch);
                check_apart(&line, &line);
                for (const struct road_stretch *other = network->stretches; other < stretch;
                     other++)
                    check_apart(&line, line_of_stretch(world->planner, network, other));
            }

            for (int i = 0; i < network->node_count; i++) {
                assert_int_equal(network->nodes[i].arms, arms[i]);
                bool is_junction = network->nodes[i].kind == NODE_JUNCTION;
                assert_int_equal(is_junction, __builtin_popcount(arms[i]) > 2);
                junctions += is_junction;
            }
        }
    }
    assert_true(junctions > 30);
}

RUN_TESTS(cmocka_unit_test(all_cities_of_one_landmass_are_linked),
          cmocka_unit_test(centre_lines_are_gentle_and_meet_their_nodes),
          cmocka_unit_test(roads_meet_only_at_junctions_whose_every_arm_has_one))
