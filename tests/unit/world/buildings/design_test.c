#include "server/world/buildings/styles.h"

#include <string.h>

#include "common/codec/format.h"
#include "tests/support/buildings.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { METRE = FINE_PER_METRE };

static struct building_order order_for(const struct world *world, const char *style, int width,
                                       int depth) {
    const struct buildings_recipe *recipe = world->recipe->buildings;
    int number = 0;
    while (strcmp(recipe->building_styles.items[number].name, style) != 0)
        assert_true(++number < recipe->building_styles.count);
    return (struct building_order){.style = number, .width = width * METRE, .depth = depth * METRE};
}

TEST(any_order_gives_a_building_that_a_chunk_may_hold) {
    struct world world = numbered_world(1, world_default_settings());
    struct rng rng = {1};
    for (int trial = 0; trial < 5000; trial++) {
        int16_t corners[MAX_SIDES][2];
        int32_t most = trial % 2 ? INT16_MAX : 12 * METRE;
        for (int i = 0; i < 2 * MAX_SIDES; i++)
            corners[i / 2][i % 2] = often_extreme(&rng, -most, most);

        struct building_order order = {.corners = corners, .palette = trial, .snow = trial % 3};
        order.style = trial % world.recipe->buildings->building_styles.count;
        order.corner_count = trial % 5 ? 0 : rng_between(&rng, 0, MAX_SIDES);
        int32_t *lengths[] = {&order.width,       &order.depth,       &order.storeys,
                              &order.notch_width, &order.notch_depth, &order.plinth};
        for (size_t i = 0; i < COUNT_OF(lengths); i++)
            *lengths[i] = often_extreme(&rng, -most, most);
        order.party_walls = often_extreme(&rng, 0, UINT8_MAX);

        struct building building = building_design(&world, &order, &rng);
        assert_null(building_fault(world.recipe->catalogue, &building));
    }
}

TEST(towers_are_tiered_polygons_that_fit_their_plots_and_have_spotlights) {
    struct world world = numbered_world(1, world_default_settings());
    struct building_order order = order_for(&world, "tower", 50, 40);
    struct rng rng = {2};
    uint32_t sides = 0;
    for (order.storeys = 15; order.storeys < 150; order.storeys++) {
        struct building tower = building_design(&world, &order, &rng);
        struct footprint footprint = building_footprint(&tower);
        sides |= 1U << footprint.count;
        assert_true(footprint_is_convex(&footprint) && tower.tier_count > 1);
        assert_int_equal(building_height(&tower), order.storeys * 4 * METRE);
        assert_int_equal(spotlight_count(&tower), 3);
        assert_true(tower.width <= order.width && tower.depth <= order.depth);
        assert_true(tower.width >= order.width - 2 || tower.depth >= order.depth - 2);

        int tier;
        assert_true(building_tier_at(&tower, 0, 0, METRE, &tier) && tier == tower.tier_count - 1);
        assert_true(building_tier_at(&tower, 30 * METRE, 0, METRE, &tier) && tier == -1);
        assert_false(building_tier_at(&tower, footprint.corners[1][0] + 2, footprint.corners[1][1],
                                      METRE, &tier));
    }
    assert_int_equal(sides, 1U << 3 | 1U << 4 | 1U << 5 | 1U << 6 | 1U << MAX_SIDES);
}

TEST(a_notch_is_not_on_the_roof) {
    struct world world = numbered_world(1, world_default_settings());
    struct building_order order = order_for(&world, "adobe", 12, 12);
    order.notch_width = 5 * METRE;
    order.notch_depth = -5 * METRE;
    struct building house = building_design(&world, &order, &(struct rng){3});
    for (int corner = 0; corner < 4; corner++) {
        int tier, x = corner % 2 ? 4 : -4, z = corner / 2 ? 4 : -4;
        assert_true(building_tier_at(&house, x * METRE, z * METRE, METRE, &tier));
        assert_int_equal(tier, x > 0 && z < 0 ? -1 : 0);
    }
}

TEST(cities_differ_in_their_favourite_facade_and_keep_to_some_paints) {
    struct world world = numbered_world(1, world_default_settings());
    struct building_order order = order_for(&world, "house", 10, 8);
    struct rng rng = {4};
    int fewest = INT32_MAX, most = 0;
    for (order.palette = 0; order.palette < 12; order.palette++) {
        uint32_t paints[16];
        int boarded = 0, paint_count = 0;
        for (int i = 0; i < 300; i++) {
            struct building house = building_design(&world, &order, &rng);
            assert_true(house.type.storey == 3 * METRE && !spotlight_count(&house));
            if (house.type.wall != MATERIAL_CLAPBOARD)
                continue;
            int known = 0;
            while (known < paint_count && paints[known] != house.wall_paint)
                known++;
            paints[known] = house.wall_paint;
            paint_count = MAX(paint_count, known + 1);
            boarded++;
        }
        assert_in_range(paint_count, 4, 6); // of ten
        fewest = MIN(fewest, boarded);
        most = MAX(most, boarded);
    }
    assert_true(most > 2 * fewest);
}

TEST(a_recipe_adds_a_facade_and_snow_covers_the_roof) {
    struct world world = recipe_world(
        1, "{\"facades\": {\"tarred\": {\"like\": \"timber\", \"colours\": [\"#3c3836\"]}},"
           "\"building_styles\": {\"hut\": {\"like\": \"chalet\", \"storey_metres\": 2.75,"
           "\"facades\": {\"tarred\": 1, \"timber\": null, \"pastel\": null}}}}");
    struct building_order order = order_for(&world, "hut", 10, 8);
    order.snow = true;
    struct building hut = building_design(&world, &order, &(struct rng){5});
    assert_true(hut.wall_paint == 0x3c3836 && hut.type.wall == MATERIAL_BOARDS);
    assert_int_equal(hut.type.storey, 11 * METRE / 4);
    assert_string_equal(world.recipe->catalogue->materials[hut.roofing].name, "snow");
}

RUN_TESTS(cmocka_unit_test(any_order_gives_a_building_that_a_chunk_may_hold),
          cmocka_unit_test(towers_are_tiered_polygons_that_fit_their_plots_and_have_spotlights),
          cmocka_unit_test(a_notch_is_not_on_the_roof),
          cmocka_unit_test(cities_differ_in_their_favourite_facade_and_keep_to_some_paints),
          cmocka_unit_test(a_recipe_adds_a_facade_and_snow_covers_the_roof))
