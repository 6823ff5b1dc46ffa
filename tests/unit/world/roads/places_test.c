// Villages, and roads as far chunks, maps and other planners see them.
#include "server/world/features.h"
#include "server/world/generator.h"
#include "server/world/roads/highways_recipe.h"
#include "server/world/roads/roads.h"
#include "tests/support/road_worlds.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { MOST_VILLAGES = 128, RECIPES = 6 };

static struct rect area_of(const struct road_world *world) {
    struct rect first = region_area(&world->world, world->regions.min[0], world->regions.min[1]);
    struct rect last =
        region_area(&world->world, world->regions.max[0] - 1, world->regions.max[1] - 1);
    return (struct rect){{first.min[0], first.min[1]}, {last.max[0], last.max[1]}};
}

// Counts its buildings, which all stand clear of the street and within its reach.
static int count_buildings(const struct road_world *world, const struct village *village) {
    enum { LEVEL = 2 };
    int32_t x = metres_of(village->at.x), z = metres_of(village->at.z);
    struct key first = key_at(LEVEL, x - VILLAGE_METRES, z - VILLAGE_METRES);
    struct key last = key_at(LEVEL, x + VILLAGE_METRES, z + VILLAGE_METRES);
    int count = 0;
    FOR_EACH_IN_RECT(column, row, ((struct rect){{first.x, first.z}, {last.x + 1, last.z + 1}})) {
        const struct chunk *chunk =
            world_build_unmeshed(world->generator, (struct key){LEVEL, column, row});
        for (const struct building *building = chunk->buildings;
             building < chunk->buildings + chunk->building_count; building++) {
            struct point at =
                point_at_metres(key_origin_x(chunk->key) + building->x / FINE_PER_METRE, 0,
                                key_origin_z(chunk->key) + building->z / FINE_PER_METRE);
            if (point_distance(at, village->at) > TICKS(VILLAGE_METRES))
                continue;
            struct point own =
                unrotated(point_minus(at, village->at), rotation_of(village->heading));
            assert_true(llabs(own.x) > TICKS(7));
            count++;
        }
    }
    return count;
}

TEST(every_preset_with_roads_has_villages_of_a_few_dozen_houses) {
    for (int recipe = 0; recipe < RECIPES; recipe++) {
        int found = 0;
        for (int number = recipe; number < road_world_count(3 * RECIPES); number += RECIPES) {
            const struct road_world *world = road_world(number, 3);
            struct village villages[MOST_VILLAGES];
            int count = villages_in(world->planner, area_of(world), villages, MOST_VILLAGES);
            if (count)
                assert_in_range(count_buildings(world, &villages[count / 2]), 16, 120);
            for (int i = 0; i < count; i++)
                for (int j = 0; j < i; j++)
                    assert_true(point_distance(villages[i].at, villages[j].at) >
                                2 * TICKS(VILLAGE_METRES));
            found += count;
        }
        assert_true(found >= 5);
    }
}

TEST(untouched_land_and_the_endless_city_have_none) {
    const char *const recipes[] = {"{\"base\": \"terrain\"}", "{\"base\": \"city\"}",
                                   "{\"villages\": {\"exist\": false}}"};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        struct world world = recipe_world(1, recipes[i]);
        struct generator *generator = generator_create(&world, vector_path_best());
        struct village village;
        assert_int_equal(villages_in(generator->planner, rect_around(0, 0, 20000), &village, 1), 0);
        generator_destroy(generator);
    }
}

// The first world from this number on that has a long road, and that road.
static const struct road_line *some_road(int *number, const struct road_world **world) {
    for (;; ++*number) {
        *world = road_world(*number, 2);
        FOR_EACH_IN_RECT(column, row, (*world)->regions) {
            const struct road_network *network = network_of_region((*world)->planner, column, row);
            FOR_EACH_STRETCH(stretch, network) {
                static struct road_line line;
                line = *line_of_stretch((*world)->planner, network, stretch);
                if (line.count > 200)
                    return &line;
            }
        }
    }
}

static bool shows_road(const struct road_world *world, const struct chunk *chunk, struct point at) {
    int column = (metres_of(at.x) - key_origin_x(chunk->key)) >> chunk->key.level;
    int row = (metres_of(at.z) - key_origin_z(chunk->key)) >> chunk->key.level;
    int32_t road = world->world.recipe->highways->highways.materials.distant;
    return chunk->grid->material[row][column] == road ||
           (chunk->grid->other[row][column] == road && chunk->grid->blend[row][column]);
}

// A road may clip a cell's corner and leave no mark.
static bool is_near_a_cells_middle(struct point at, int level) {
    int64_t cell = TICKS_PER_METRE << level;
    struct point middle = {(at.x & -cell) + cell / 2, 0, (at.z & -cell) + cell / 2};
    return point_distance(at, middle) <= cell / 2;
}

TEST(on_a_grid_every_cell_that_a_road_passes_through_shows_it) {
    for (int number = 0; number < road_world_count(6); number++) {
        const struct road_world *world;
        const struct road_line *line = some_road(&number, &world);
        for (int level = FIRST_GRID_LEVEL; level < ROAD_LEVELS; level++) {
            const struct chunk *chunk = NULL;
            int margin = (2 << level) * TICKS_PER_METRE / STATION_SPACING;
            for (int i = margin; i < line->count - margin; i++) {
                if (line->facts[i - margin].carrier != ON_GROUND ||
                    line_run_end(line, i - margin) < i + margin)
                    continue;
                struct point at = line->points[i].at;
                struct key key = key_at(level, metres_of(at.x), metres_of(at.z));
                if (!is_near_a_cells_middle(at, level))
                    continue;
                if (!chunk || !key_equals(chunk->key, key))
                    chunk = world_build_unmeshed(world->generator, key);
                if (!shows_road(world, chunk, at))
                    fail_msg("world %d, level %d: point %d does not show", number, level, i);
            }
        }
    }
}

struct traced_roads {
    int count;
    struct feature features[1 << 13];
};

static void take_feature(void *context, struct feature feature) {
    struct traced_roads *traced = context;
    assert_true(traced->count < (int)COUNT_OF(traced->features));
    traced->features[traced->count++] = feature;
}

static int lines_ending_at(const struct traced_roads *traced, const int32_t place[2]) {
    int count = 0;
    for (const struct feature *line = traced->features; line < traced->features + traced->count;
         line++)
        count += (line->from[0] == place[0] && line->from[1] == place[1]) +
                 (line->to[0] == place[0] && line->to[1] == place[1]);
    return count;
}

// Whether a gate, a village or an end lies where a road may stop.
static bool is_terminus(const struct road_world *world, const int32_t place[2]) {
    struct rect region = regions_touching(&world->world, rect_around(place[0], place[1], 1));
    const struct road_network *network =
        network_of_region(world->planner, region.min[0], region.min[1]);
    for (const struct road_node *node = network->nodes; node < network->nodes + network->node_count;
         node++)
        if (__builtin_popcount(node->arms) == 1 && node->kind != NODE_BORDER &&
            point_distance(node->at, point_at_metres(place[0], 0, place[1])) <=
                node_reach(node) + TICKS(2))
            return true;
    return false;
}

TEST(on_a_map_a_road_stops_only_where_it_ends) {
    static struct traced_roads traced;
    for (int number = 0; number < road_world_count(6); number++) {
        const struct road_world *world;
        struct point middle = some_road(&number, &world)->points[100].at;
        for (int level = 4; level <= MAX_LEVEL; level++) {
            struct key key = key_at(level, metres_of(middle.x), metres_of(middle.z));
            int32_t half = key_metres(key) / 2;
            struct rect tile =
                rect_around(key_origin_x(key) + half, key_origin_z(key) + half, half);
            traced.count = 0;
            world_trace_roads(world->generator, key, (struct feature_sink){take_feature, &traced});
            assert_true(traced.count > 0);

            for (int i = 0; i < 2 * traced.count; i++) {
                const int32_t *end =
                    i % 2 ? traced.features[i / 2].to : traced.features[i / 2].from;
                if (rect_holds(tile, end[0], end[1]) && lines_ending_at(&traced, end) == 1)
                    assert_true(is_terminus(world, end));
            }
        }
    }
}

TEST(the_distance_to_a_road_is_no_more_than_to_any_point_of_it) {
    int near = 0, far = 0;
    for (int number = 0; number < 6; number++) {
        const struct road_world *world;
        const struct road_line *line = some_road(&number, &world);
        for (int i = 60; i < line->count - 60; i += 7) {
            int32_t aside = (i % 23 - 11) * 10;
            struct point at = point_moved(line->points[i].at, line->points[i].heading, 0,
                                          aside * TICKS_PER_METRE);
            int32_t distance =
                roads_distance(world->planner, metres_of(at.x), metres_of(at.z), 100);
            if (line->facts[i].carrier == IN_TUNNEL)
                continue;
            assert_in_range(distance, 0, MIN(abs(aside) + 2, 100));
            near += distance >= abs(aside) - 2;
            far += distance < abs(aside) - 2 && distance < 100;
        }
    }
    assert_true(near > 10 * far);
}

RUN_TESTS(cmocka_unit_test(every_preset_with_roads_has_villages_of_a_few_dozen_houses),
          cmocka_unit_test(untouched_land_and_the_endless_city_have_none),
          cmocka_unit_test(on_a_grid_every_cell_that_a_road_passes_through_shows_it),
          cmocka_unit_test(on_a_map_a_road_stops_only_where_it_ends),
          cmocka_unit_test(the_distance_to_a_road_is_no_more_than_to_any_point_of_it))
