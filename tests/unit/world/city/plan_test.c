// The rules of a city's plan, over many cities.
#include <string.h>

#include "server/world/city/parcels.h"
#include "tests/support/test.h"
#include "tests/support/town.h"
#include "tests/support/worlds.h"

enum { TOWNS = 40, MOST_LINES = 256 };

struct walk {
    const struct test_town *town;
    int32_t first[2]; // the lines of seen[0][0]
    bool seen[MOST_LINES][MOST_LINES];
    int junctions;
};

static bool *seen_at(struct walk *walk, int32_t column, int32_t row) {
    assert_in_range(column - walk->first[0], 0, MOST_LINES - 1);
    assert_in_range(row - walk->first[1], 0, MOST_LINES - 1);
    return &walk->seen[row - walk->first[1]][column - walk->first[0]];
}

static void walk_from(struct walk *walk, struct plan_point start) {
    static struct plan_point queue[MOST_LINES * MOST_LINES];
    int count = 0;
    queue[count++] = start;
    *seen_at(walk, start.x, start.z) = true;
    for (int next = 0; next < count; next++) {
        struct junction junction =
            junction_at(walk->town->planner, walk->town->town, queue[next].x, queue[next].z);
        for (int compass = 0; compass < 4; compass++) {
            struct plan_point there = plan_step(queue[next], compass, 0, 1);
            if (junction.arms[compass].type && !*seen_at(walk, there.x, there.z)) {
                *seen_at(walk, there.x, there.z) = true;
                queue[count++] = there;
            }
        }
    }
}

static void assert_reached(void *context, const struct junction *junction) {
    struct walk *walk = context;
    if (!walk->junctions++)
        walk_from(walk, (struct plan_point){junction->index[0], junction->index[1]});
    assert_true(*seen_at(walk, junction->index[0], junction->index[1]));
}

TEST(every_street_of_a_city_is_linked_to_every_gate) {
    static struct walk walk;
    int junctions = 0, cities = 0, gates = 0, gateless = 0;
    for (int number = 0; number < TOWNS; number++) {
        struct test_town town = town_open(number);
        if (!town.town->site.endless) {
            walk = (struct walk){&town, .first = {-MOST_LINES / 2, -MOST_LINES / 2}};
            visit_junctions(town.planner, town.town, town_area(&town), assert_reached, &walk);
            junctions += walk.junctions;

            int count = 0;
            FOR_EACH_IN_RECT(column, row, rect_around(0, 0, MOST_LINES / 2)) {
                if (town_gate_at(town.town, column, row) == NO_GATE)
                    continue;
                assert_true(*seen_at(&walk, column, row));
                assert_int_equal(junction_at(town.planner, town.town, column, row).arm_count, 1);
                count++;
            }
            assert_int_equal(city_gates(town.planner, &town.site, (struct gate[MAX_GATES]){0}),
                             count);
            cities++;
            gates += count;
            gateless += !count;
        }
        town_close(&town);
    }
    assert_true(junctions > 300 * cities && gates > 3 * cities);
    assert_int_equal(gateless, 0);
}

// Whether the streets from a junction lead further than an islet's would.
static bool leads_far(struct walk *walk, struct plan_point start) {
    const struct street_grid *grid = &walk->town->town->site.grid;
    struct plan_point stack[MOST_LINES * 16] = {start};
    struct rect bounds = one_cell(start.x, start.z);
    *walk =
        (struct walk){walk->town, .first = {start.x - MOST_LINES / 2, start.z - MOST_LINES / 2}};
    for (int count = 1; count > 0;) {
        struct plan_point here = stack[--count];
        bounds = (struct rect){{MIN(bounds.min[0], here.x), MIN(bounds.min[1], here.z)},
                               {MAX(bounds.max[0], here.x), MAX(bounds.max[1], here.z)}};
        if (rect_size(bounds, AXIS_X) >= ISLET_NODES * grid->cells[AXIS_X] ||
            rect_size(bounds, AXIS_Z) >= ISLET_NODES * grid->cells[AXIS_Z])
            return true;

        struct junction junction =
            junction_at(walk->town->planner, walk->town->town, here.x, here.z);
        for (int compass = 0; compass < 4; compass++) {
            struct plan_point there = plan_step(here, compass, 0, 1);
            if (junction.arms[compass].type && !*seen_at(walk, there.x, there.z)) {
                *seen_at(walk, there.x, there.z) = true;
                assert_true(count < (int)COUNT_OF(stack));
                stack[count++] = there;
            }
        }
    }
    return false;
}

TEST(no_streets_of_the_endless_city_are_cut_off_on_an_islet) {
    static struct walk walk;
    int dead_ends = 0;
    const char *recipe = "{\"base\": \"archipelago\", \"cities\": \"endless\"}";
    for (int number = 0; number < 2; number++) {
        struct test_town town = town_in(recipe_world(number, recipe), 0);
        const struct street_grid *grid = &town.town->site.grid;
        int32_t middle[2];
        grid_quarter_at(grid, town.site.centre[0], town.site.centre[1], middle);
        walk.town = &town;

        // Every network has a node with no link to the east or south.
        FOR_EACH_IN_RECT(column, row, rect_around(middle[0], middle[1], 24)) {
            if (town_node(town.planner, town.town, column, row) != NODE_LIVE)
                continue;
            assert_true(leads_far(&walk, (struct plan_point){column * grid->cells[AXIS_X],
                                                             row * grid->cells[AXIS_Z]}));
            dead_ends++;
        }
        walk.town = NULL;
        town_close(&town);
    }
    assert_true(dead_ends > 20);
}

TEST(most_island_towns_on_the_sea_have_a_harbour) {
    int on_sea = 0, harbours = 0;
    for (int number = 0; number < TOWNS; number++) {
        struct test_town town = town_in(recipe_world(number, "{\"base\": \"archipelago\"}"), 0);
        int water = 0, wharves = 0;
        FOR_EACH_IN_RECT(column, row, town_quarters_touching(town.town, town_area(&town))) {
            const struct quarter *quarter = quarter_at(town.planner, town.town, column, row);
            FOR_EACH_IN_RECT(x, z, quarter_cells(quarter)) {
                water += quarter->block_count && quarter->cells[z][x].use == USE_WATER;
                wharves += quarter->cells[z][x].use == USE_WHARF;
            }
        }
        on_sea += water > 0;
        harbours += wharves > 0;
        town_close(&town);
    }
    assert_true(on_sea > TOWNS * 3 / 4 && harbours > on_sea * 2 / 3);
}

TEST(cities_turn_every_way_and_climb_gently) {
    int turns[4] = {0}, climbing = 0;
    for (int number = 0; number < TOWNS; number++) {
        struct test_town town = town_open(number);
        struct rng rng = {(uint64_t)number};
        int64_t lowest = INT64_MAX, highest = 0;
        for (int i = 0; i < 200; i++) {
            struct key key = town_key(&town, 0, &rng);
            struct point at = point_at_metres(key_origin_x(key), 0, key_origin_z(key));
            int32_t slope = slope_towards(&town.town->slope, at, (uint16_t)rng_bits(&rng));
            assert_true(abs(slope) <= SLOPE_UNIT * 75 / 1000);
            lowest = MIN(lowest, slope_height(&town.town->slope, at.x, at.z));
            highest = MAX(highest, slope_height(&town.town->slope, at.x, at.z));
        }
        assert_true(lowest >= TICKS(4));
        climbing += highest - lowest > TICKS(10);
        turns[town.site.grid.heading / (HEADING_QUARTER / 4)]++;
        town_close(&town);
    }
    assert_true(climbing > TOWNS / 3);
    for (int i = 0; i < 4; i++)
        assert_true(turns[i] >= 3);
}

TEST(a_bent_plan_comes_back_from_the_world_and_joins_its_neighbours) {
    int bent = 0;
    for (int number = 0; number < 10; number++) {
        struct test_town town = town_open(number);
        struct rng rng = {(uint64_t)number};
        FOR_EACH_IN_RECT(column, row,
                         town_quarters_touching(town.town, rect_around(town.site.centre[0],
                                                                       town.site.centre[1], 700))) {
            const struct quarter *quarter = quarter_at(town.planner, town.town, column, row);
            const struct quarter *east = quarter_at(town.planner, town.town, column + 1, row);
            struct rect extent = quarter_extent(quarter, quarter_cells(quarter));
            struct plan_point place = {.x = rng_between(&rng, 0, extent.max[0])};
            place.z = rng_between(&rng, 0, extent.max[1]);
            struct plan_point back =
                frame_to_plan(&quarter->frame, frame_to_world(&quarter->frame, place));
            assert_true(length_of(back.x - place.x, back.z - place.z) < TICKS(1));

            int32_t aside = rng_between(&rng, TICKS(-20), TICKS(20)); // on the avenue
            struct point ours = frame_to_world(&quarter->frame,
                                               (struct plan_point){extent.max[0] + aside, place.z});
            struct point theirs = frame_to_world(&east->frame, (struct plan_point){aside, place.z});
            assert_true(point_distance(ours, theirs) <= 3 && llabs(ours.y - theirs.y) <= 2);
            bent += frame_is_bent(&quarter->frame);
        }
        town_close(&town);
    }
    assert_true(bent > 30);
}

TEST(parcels_are_dry_and_each_city_has_one_landmark) {
    int parcels = 0;
    for (int number = 0; number < 20; number++) {
        struct test_town town = town_open(number);
        int landmarks = 0;
        FOR_EACH_IN_RECT(column, row, town_quarters_touching(town.town, town_area(&town))) {
            const struct quarter *quarter = quarter_at(town.planner, town.town, column, row);
            for (int i = 0; i < quarter->block_count; i++) {
                struct rect rect =
                    parcel_of(town.planner, town.town, quarter, &quarter->blocks[i]).rect;
                landmarks += quarter->blocks[i].use == USE_LANDMARK;
                if (quarter->blocks[i].use == USE_WHARF || rect_is_empty(rect))
                    continue;

                struct land_probe probes[4];
                for (int corner = 0; corner < 4; corner++) {
                    struct point at =
                        frame_to_world(&quarter->frame,
                                       (struct plan_point){corner % 2 ? rect.max[0] : rect.min[0],
                                                           corner / 2 ? rect.max[1] : rect.min[1]});
                    probes[corner] =
                        (struct land_probe){.x = metres_of(at.x), .z = metres_of(at.z)};
                }
                land_probe(town.planner->land, probes, 4);
                for (int corner = 0; corner < 4; corner++)
                    assert_true(probes[corner].height >= 0);
                parcels++;
            }
        }
        assert_int_equal(landmarks, 1);
        assert_true(city_landmark(town.planner, &town.site, &(struct parcel){0}));
        town_close(&town);
    }
    assert_true(parcels > 5000);
}

TEST(districts_keep_to_their_rings_and_all_are_used) {
    int quarters[32] = {0};
    const struct streets_recipe *recipe = town_world(0).recipe->streets;
    for (int number = 0; number < TOWNS; number += 2) {
        struct test_town town = town_open(number);
        FOR_EACH_IN_RECT(column, row, town_quarters_touching(town.town, town_area(&town))) {
            const struct quarter *quarter = quarter_at(town.planner, town.town, column, row);
            if (!quarter->block_count || town.town->site.endless)
                continue;

            struct point middle = grid_quarter_middle(&town.site.grid, column, row);
            int32_t beyond = site_beyond(&town.site, metres_of(middle.x), metres_of(middle.z));
            if (!strcmp(quarter->district->name, "downtown"))
                assert_true(beyond < -town.site.radius / 4);
            if (column >= -1 && column <= 0 && row >= -1 && row <= 0)
                assert_true(quarter->district->in_every_city ||
                            !strcmp(quarter->district->name, "downtown"));
            quarters[quarter->district - town.planner->recipe->districts.items]++;
        }
        town_close(&town);
    }
    for (int32_t i = 0; i < recipe->districts.count; i++)
        assert_true(quarters[i] >= 3);
}

RUN_TESTS(cmocka_unit_test(every_street_of_a_city_is_linked_to_every_gate),
          cmocka_unit_test(no_streets_of_the_endless_city_are_cut_off_on_an_islet),
          cmocka_unit_test(most_island_towns_on_the_sea_have_a_harbour),
          cmocka_unit_test(cities_turn_every_way_and_climb_gently),
          cmocka_unit_test(a_bent_plan_comes_back_from_the_world_and_joins_its_neighbours),
          cmocka_unit_test(parcels_are_dry_and_each_city_has_one_landmark),
          cmocka_unit_test(districts_keep_to_their_rings_and_all_are_used))
