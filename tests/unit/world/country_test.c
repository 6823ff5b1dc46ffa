#include <stdio.h>

#include "common/basics.h"
#include "server/world/city/planner.h"
#include "server/world/country/plots.h"
#include "server/world/generator.h"
#include "server/world/roads/roads.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static struct generator *generator_of(int seed, const char *json) {
    struct world world = recipe_world(seed, json);
    return generator_create(&world, vector_path_best());
}

// The first farmed plot that is found on a walk eastwards.
static struct farm_plot find_plot(struct generator *generator, struct place from, bool with_farm) {
    const struct country *country = generator->country;
    for (int step = 0; step < 400; step++) {
        ground_place(&generator->ground, 3, (from.x & -8) + 640 * step, from.z & -8, 80, 80);
        generator_prepare(generator);
        for (int i = 0; i < country->plot_count; i++)
            if (country->plots[i].has_farm || !with_farm)
                return country->plots[i];
    }
    fail_msg("no farmland");
    return (struct farm_plot){0};
}

static struct key key_of(const struct farm_plot *plot, int32_t level) {
    return key_at(level, metres_of(plot->middle.x), metres_of(plot->middle.z));
}

TEST(crops_and_hedges_follow_the_ground_and_keep_off_roads) {
    int stations = 0;
    for (int seed = 0; seed < 3; seed++) {
        struct generator *generator = generator_of(seed, "{}");
        struct rng rng = {seed};
        struct farm_plot plot = find_plot(generator, random_place(&rng), false);
        for (int i = 0; i < 6; i++) {
            struct key key = key_of(&plot, 0);
            key.x += i - 3;
            struct chunk *chunk = (struct chunk *)world_build_unmeshed(generator, key);
            builder_begin(generator->builder, chunk);
            country_populate(generator->country, generator->builder);

            const struct works *works = &chunk->works;
            for (const struct station *at = works->stations;
                 at < works->stations + works->station_count; at++, stations++) {
                if (!rect_holds((struct rect){{0, 0}, {CHUNK_CELLS, CHUNK_CELLS}}, metres_of(at->x),
                                metres_of(at->z)))
                    continue;
                int row = VOXEL_MARGIN + metres_of(at->z), column = VOXEL_MARGIN + metres_of(at->x);
                int32_t top = generator->source.strata.top[row][column] * TICKS_PER_METRE;
                assert_in_range(at->y - top + TICKS(0.5), 0, TICKS(2.5));
                int32_t x = key_origin_x(key) + metres_of(at->x);
                int32_t z = key_origin_z(key) + metres_of(at->z);
                assert_true(at->y > TICKS(2));
                assert_true(stations % 8 || roads_distance(generator->planner, x, z, 4) == 4);
            }
        }
        generator_destroy(generator);
    }
    assert_true(stations > 300);
}

TEST(a_farm_has_buildings_on_level_ground_at_every_near_level) {
    for (int seed = 0; seed < 3; seed++) {
        struct generator *generator = generator_of(seed, "{}");
        struct rng rng = {seed};
        struct farm_plot plot = find_plot(generator, random_place(&rng), true);
        for (int32_t level = 0; level <= LAST_FARM_LEVEL; level++) {
            int32_t x = metres_of(plot.middle.x), z = metres_of(plot.middle.z), count = 0;
            struct key first = key_at(level, x - 24, z - 24), last = key_at(level, x + 24, z + 24);
            FOR_EACH_IN_RECT(column, row,
                             ((struct rect){{first.x, first.z}, {last.x + 1, last.z + 1}})) {
                struct key key = {level, column, row};
                const struct chunk *chunk = world_build_unmeshed(generator, key);
                for (uint32_t i = 0; i < chunk->building_count; i++) {
                    const struct building *building = &chunk->buildings[i];
                    count += length_of(key_origin_x(key) + building->x / FINE_PER_METRE - x,
                                       key_origin_z(key) + building->z / FINE_PER_METRE - z) <
                                 FARMYARD_METRES &&
                             building->y * TICKS_PER_FINE == plot.middle.y;
                }
            }
            assert_in_range(count, 2, 5);
        }

        for (int heading = 0; heading < HEADING_TURN; heading += HEADING_TURN / 8) {
            struct point at = point_moved(plot.middle, (uint16_t)heading, TICKS(22), 0);
            assert_int_equal(world_locate(generator, metres_of(at.x), metres_of(at.z)).ground_y,
                             metres_of(plot.middle.y));
        }
        generator_destroy(generator);
    }
}

// Of the cells of a level's chunk that have one of the crops' plain colours.
static int sown_cells(struct generator *generator, struct key key) {
    const struct chunk *chunk = world_build_unmeshed(generator, key);
    int wheat = catalogue_find_material(chunk->catalogue, "wheat"), count = 0;
    int furrows = catalogue_find_material(chunk->catalogue, "furrows");
    FOR_EACH_IN_RECT(x, z, rect_around(CHUNK_CELLS / 2, CHUNK_CELLS / 2, CHUNK_CELLS / 2)) {
        count += chunk->grid->material[z][x] == wheat || chunk->grid->material[z][x] == furrows;
    }
    return count;
}

TEST(fields_gather_round_towns_and_need_them) {
    static const char *const temperate = "\"climate\": {\"spread_percent\": 0, \"woods\": -60}";
    int by_towns = 0, anywhere = 0;
    for (int seed = 0; seed < 4; seed++) {
        char json[120];
        snprintf(json, sizeof json, "{%s, \"sea_percent\": 0, \"mountain_metres\": 0}", temperate);
        struct generator *generator = generator_of(seed, json);
        struct location town = world_locate(generator, 0, 0);
        struct rng rng = {seed};
        for (int side = 0; side < 4; side++) {
            struct point at =
                point_moved(point_at_metres(town.nearest_city[0], 0, town.nearest_city[2]),
                            (uint16_t)(side * HEADING_QUARTER), TICKS(1700), 0);
            struct place far = random_place(&rng);
            by_towns += sown_cells(generator, key_at(3, metres_of(at.x), metres_of(at.z)));
            anywhere += sown_cells(generator, key_at(3, far.x, far.z));
        }
        generator_destroy(generator);

        generator = generator_of(seed, "{\"base\": \"terrain\"}");
        assert_int_equal(sown_cells(generator, key_at(6, 0, 0)), 0);
        generator_destroy(generator);
    }
    assert_true(anywhere > 1000 && by_towns > anywhere * 5 / 4);
}

TEST(an_island_has_a_town) {
    for (int seed = 0; seed < 12; seed++) {
        struct generator *generator =
            generator_of(seed, seed % 2 ? "{\"island\": {}}" : "{\"island\": {\"metres\": 3000}}");
        assert_true(world_locate(generator, 0, 0).has_city);
        generator_destroy(generator);
    }
}

RUN_TESTS(cmocka_unit_test(crops_and_hedges_follow_the_ground_and_keep_off_roads),
          cmocka_unit_test(a_farm_has_buildings_on_level_ground_at_every_near_level),
          cmocka_unit_test(fields_gather_round_towns_and_need_them),
          cmocka_unit_test(an_island_has_a_town))
