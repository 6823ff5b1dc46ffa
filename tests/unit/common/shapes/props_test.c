#include "common/shapes.h"

#include <cglm/mat4.h>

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
          cmocka_unit_test(climate_leaves_temperate_plants_alone_and_changes_gradually),
          cmocka_unit_test(paints_differ))
