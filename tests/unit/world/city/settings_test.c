#include "common/codec.h"
#include "tests/support/test.h"
#include "tests/support/town.h"
#include "tests/support/worlds.h"

struct city_census {
    int32_t cities, widest, blocks, parks, block_metres, highest;
};

static void count_city(struct planner *planner, struct site site, struct city_census *census) {
    const struct town *town = town_of(planner, &site);
    int32_t count = 0;
    FOR_EACH_IN_RECT(column, row, rect_grown(town->avenues.nodes, 1)) {
        struct quarter quarter;
        quarter_zone(planner, town, column, row, &quarter);
        for (const struct city_block *block = quarter.blocks;
             block < quarter.blocks + quarter.block_count; block++) {
            int32_t cells = rect_size(block->cells, AXIS_X) * rect_size(block->cells, AXIS_Z);
            count += cells;
            census->parks += block->use == USE_PARK ? cells : 0;
            census->highest = MAX(census->highest, block->storeys * 4);
        }
    }
    census->block_metres = MIN(site.grid.pitch[AXIS_X], site.grid.pitch[AXIS_Z]);

    // The diameter of a circle of the same area.
    int32_t width =
        (int32_t)square_root(count * 12732ULL * site.grid.pitch[0] * site.grid.pitch[1]) / 100;
    census->widest = MAX(census->widest, width);
    census->blocks += count;
    census->cities++;
}

static struct city_census census_of(struct world_settings settings) {
    struct world world = world_from("census", settings);
    struct planner *planner = planner_create(&world, vector_path_best());
    struct city_census census = {0};
    FOR_EACH_IN_RECT(column, row, rect_around(0, 0, 6)) {
        struct site site = *site_of_region(planner, column, row);
        if (site.exists)
            count_city(planner, site, &census);
    }
    planner_destroy(planner);
    return census;
}

static void assert_about(int32_t value, int32_t wanted, int32_t percent) {
    assert_in_range(value, wanted - wanted * percent / 100, wanted + wanted * percent / 100);
}

TEST(city_percent_is_the_share_of_fit_sites) {
    struct world_settings settings = world_default_settings();
    settings.city_metres = 500;
    settings.city_percent = 100;
    int32_t fit = census_of(settings).cities;
    assert_true(fit > 40);
    for (settings.city_percent = 0; settings.city_percent < 100; settings.city_percent += 40)
        assert_about(census_of(settings).cities, fit * settings.city_percent / 100, 30);
}

TEST(sizes_and_shares_hold_over_their_whole_ranges) {
    static const int32_t rows[][4] = {
        {500, 56, 12, 0}, {1500, 64, 100, 30}, {4000, 160, 600, 100}, {2600, 101, 281, 10}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct world_settings settings = world_default_settings();
        settings.city_metres = rows[i][0];
        settings.block_metres = rows[i][1];
        settings.building_metres = rows[i][2];
        settings.park_percent = rows[i][3];
        struct city_census census = census_of(settings);
        assert_about(census.widest, settings.city_metres, 20);
        assert_int_equal(census.block_metres, settings.block_metres);
        assert_int_equal(census.highest, settings.building_metres / 4 * 4);
        assert_about(1000 * census.parks / census.blocks, 10 * settings.park_percent, 8);
    }
}

static void check_spawn(struct generator *generator) {
    struct spawn spawn = world_spawn(generator);
    struct location beneath = world_locate(generator, spawn.at[0], spawn.at[2]);
    assert_true(beneath.has_city && spawn.at[1] > beneath.ground_y + 40);
    int32_t east = beneath.nearest_city[0] - spawn.at[0],
            south = beneath.nearest_city[2] - spawn.at[2];
    int32_t ahead = (int32_t)-unrotated((struct point){east, 0, south},
                                        rotation_of(heading_of_degrees(spawn.yaw)))
                        .z;
    assert_in_range(ahead, length_of(east, south) * 95 / 100, 1600);
    FOR_EACH_IN_RECT(x, z, ((struct rect){{-1, -1}, {2, 2}})) {
        struct key key = key_at(1, spawn.at[0] + 128 * x, spawn.at[2] + 128 * z);
        const struct chunk *chunk = world_build_chunk(generator, key);
        for (uint32_t i = 0; i < chunk->building_count; i++) {
            const struct building *building = &chunk->buildings[i];
            int32_t apart =
                length_of((spawn.at[0] - key_origin_x(key)) * FINE_PER_METRE - building->x,
                          (spawn.at[2] - key_origin_z(key)) * FINE_PER_METRE - building->z);
            assert_true(apart > building_reach(building) + 16 * FINE_PER_METRE ||
                        spawn.at[1] >
                            (building->y + building_height(building)) / FINE_PER_METRE + 16);
        }
    }
}

TEST(every_corner_of_the_settings_gives_a_clear_first_view_and_lists_that_fit) {
    for (int corner = 0; corner < 32; corner++) {
        struct world_settings settings = world_default_settings();
        settings.cities = corner & 1 ? CITIES_ENDLESS : CITIES_SCATTERED;
        settings.city_percent = 100;
        settings.city_metres = corner & 2 ? 4000 : 500;
        settings.block_metres = corner & 4 ? 160 : 56;
        settings.building_metres = corner & 8 ? 600 : 12;
        settings.park_percent = corner & 16 ? 100 : 0;
        struct world world = world_from("corners", settings);
        struct generator *generator = generator_create(&world, vector_path_best());
        check_spawn(generator);
        struct spawn spawn = world_spawn(generator);
        for (int level = 0; level <= MAX_LEVEL; level++) {
            const struct chunk *chunk =
                world_build_chunk(generator, key_at(level, spawn.at[0], spawn.at[2]));
            struct error error;
            assert_true(chunk_check(chunk, &error));
            assert_true(chunk->building_count < MAX_BUILDINGS && chunk->prop_count < MAX_PROPS);
        }
        generator_destroy(generator);
    }
}

TEST(the_nearest_city_is_nearest_and_there_is_none_without_cities) {
    for (int number = 0; number < 12; number++) {
        struct world world = town_world(number);
        world.settings.cities = number ? world.settings.cities : CITIES_NONE;
        world.settings.city_percent = number == 1 ? 0 : 30;
        struct planner *planner = planner_create(&world, vector_path_best());
        int32_t far = town_whereabouts(number), centre[3];
        assert_int_equal(city_nearest(planner, far, far, centre), number > 1);
        struct rect regions = regions_touching(&world, rect_around(far, far, 30000));
        FOR_EACH_IN_RECT(column, row, regions) {
            const struct site *site = site_of_region(planner, column, row);
            if (site->exists)
                assert_true(number > 1 && length_of(site->centre[0] - far, site->centre[1] - far) >=
                                              length_of(centre[0] - far, centre[2] - far));
        }
        planner_destroy(planner);
    }
}

TEST(the_endless_city_reaches_the_corners_of_the_world) {
    uint32_t buildings = 0;
    for (int corner = 0; corner < 4; corner++) {
        struct world world = town_world(4);
        struct generator *generator = generator_create(&world, vector_path_best());
        int32_t x = corner & 1 ? WORLD_REACH - 1 : -WORLD_REACH;
        int32_t z = corner & 2 ? WORLD_REACH - 1 : -WORLD_REACH;
        for (int level = 0; level <= MAX_LEVEL; level++) {
            const struct chunk *chunk = world_build_chunk(generator, key_at(level, x, z));
            struct error error;
            assert_true(chunk_check(chunk, &error));
            buildings += level == 3 ? chunk->building_count : 0;
        }
        assert_true(world_locate(generator, x, z).has_city);
        generator_destroy(generator);
    }
    assert_true(buildings > 50);
}

RUN_TESTS(
    cmocka_unit_test(the_endless_city_reaches_the_corners_of_the_world),
    cmocka_unit_test(city_percent_is_the_share_of_fit_sites),
    cmocka_unit_test(sizes_and_shares_hold_over_their_whole_ranges),
    cmocka_unit_test(every_corner_of_the_settings_gives_a_clear_first_view_and_lists_that_fit),
    cmocka_unit_test(the_nearest_city_is_nearest_and_there_is_none_without_cities))
