#include "common/shapes.h"

#include <cglm/mat4.h>

#include "common/hash.h"
#include "tests/support/test.h"

TEST(a_quarter_turn_faces_a_model_along_x) {
    struct prop prop = {.x = 16, .y = 32, .z = 48, .yaw = 64, .scale = 2 * PROP_UNIT_SCALE};
    mat4 matrix;
    vec3 nose;
    prop_transform(&prop, matrix);
    glm_mat4_mulv3(matrix, (vec3){0, 1, -1}, 1, nose);
    assert_true(glm_vec3_distance(nose, (vec3){3, 4, 3}) < 1e-5);
    assert_float_equal(glm_mat4_det(matrix), 8, 1e-4);
}

TEST(any_first_few_tufts_cover_their_lawn_and_stay_on_it) {
    struct lawn lawn = {.y = 5, .x = 8, .z = 20, .width = 40, .depth = 30};
    int quarters[4] = {0};
    for (uint32_t i = 0; i < lawn_tuft_count(&lawn); i++) {
        struct prop tuft = lawn_tuft((struct key){0, -3, 9}, &lawn, i);
        assert_int_equal(tuft.model, MODEL_GRASS);
        assert_int_equal(tuft.y, 5 * FINE_PER_METRE);
        assert_in_range(tuft.x, 8 * FINE_PER_METRE + 1, 48 * FINE_PER_METRE - 1);
        assert_in_range(tuft.z, 20 * FINE_PER_METRE + 1, 50 * FINE_PER_METRE - 1);
        quarters[(tuft.x > 28 * FINE_PER_METRE) + 2 * (tuft.z > 35 * FINE_PER_METRE)] += i < 400;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(quarters[i], 70, 130);
}

// The ids of a building and of a car at one place, as a chunk of this level would list them.
static uint64_t ids_at(int level, int32_t x, int32_t z) {
    struct key key = key_at(level, x, z);
    struct prop car = {.model = MODEL_CAR_VAN,
                       .x = (x - key_origin_x(key)) * FINE_PER_METRE,
                       .z = (z - key_origin_z(key)) * FINE_PER_METRE};
    uint32_t building = building_instance(key, &(struct building){.x = car.x, .z = car.z});
    assert_true(building != 0 && prop_instance(key, &car) != 0);
    assert_int_not_equal(building, prop_instance(key, &car));
    return (uint64_t)building << 32 | prop_instance(key, &car);
}

TEST(ids_follow_the_place_whatever_the_level) {
    struct dice dice = {1};
    for (int trial = 0; trial < 20000; trial++) {
        int32_t reach = trial % 2 ? WORLD_REACH - 70000 : 100;
        int32_t x = dice_between(&dice, -reach, reach), z = dice_between(&dice, -reach, reach);
        uint64_t ids = ids_at(0, x, z);
        assert_int_equal(ids, ids_at(trial % (MAX_LEVEL + 1), x, z));

        int32_t away = 2 << trial % 15;
        uint64_t east = ids ^ ids_at(0, x + away, z), south = ids ^ ids_at(0, x, z + away);
        assert_true(east >> 32 && (uint32_t)east && south >> 32 && (uint32_t)south);
    }
}

TEST(climate_leaves_temperate_plants_alone_and_changes_gradually) {
    vec3 colour, before;
    climate_colour(128, colour);
    assert_true(glm_vec3_eq(colour, 1));
    for (int climate = 1; climate < 256; climate++) {
        climate_colour(climate - 1, before);
        climate_colour(climate, colour);
        assert_true(glm_vec3_distance(before, colour) < 0.02f && colour[0] > before[0]);
    }
}

TEST(paints_differ) {
    for (int paint = 0; paint < PAINT_COLOURS; paint++) {
        for (int other = 0; other < paint; other++) {
            vec3 a, b;
            paint_colour(paint, a);
            paint_colour(other, b);
            assert_true(glm_vec3_distance(a, b) > 0.04f);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_quarter_turn_faces_a_model_along_x),
          cmocka_unit_test(any_first_few_tufts_cover_their_lawn_and_stay_on_it),
          cmocka_unit_test(ids_follow_the_place_whatever_the_level),
          cmocka_unit_test(climate_leaves_temperate_plants_alone_and_changes_gradually),
          cmocka_unit_test(paints_differ))
