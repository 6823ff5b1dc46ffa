#include "client/lib/frustum.h"

#include "tests/support/playground.h"
#include "tests/support/test.h"

static void assert_axis(struct look look, int axis, vec3 expected) {
    struct camera camera;
    mat3 axes;
    camera_set_look(&camera, look);
    camera_axes(&camera, axes);
    assert_near(glm_vec3_distance(axes[axis], expected), 0, 1e-6);
}

TEST(angles_mean_what_the_manual_says) {
    enum { RIGHT, UP, BACK };
    assert_axis((struct look){0, 0, 0}, BACK, (vec3){0, 0, 1});
    assert_axis((struct look){90, 0, 0}, BACK, (vec3){-1, 0, 0});
    assert_axis((struct look){0, -90, 0}, BACK, (vec3){0, 1, 0});
    assert_axis((struct look){0, -90, 0}, UP, (vec3){0, 0, -1});
    assert_axis((struct look){0, 0, 90}, RIGHT, (vec3){0, -1, 0});
}

TEST(a_look_read_from_a_camera_gives_the_same_camera) {
    struct rng rng = {5};
    for (int i = 0; i < 1000; i++) {
        struct look look = random_look(&rng);
        look.pitch = i % 10 == 0 ? 90 * (i % 4 - 1) : look.pitch;
        struct camera first, second;
        camera_set_look(&first, look);
        camera_set_look(&second, camera_look(&first));
        assert_near(fabsf(glm_quat_dot(first.orientation, second.orientation)), 1, 1e-5);
    }
}

// A box with a point that shows is kept though all its corners may lie outside, and a box that
// counts as wholly inside has no point that does not show.
TEST(a_frustum_agrees_with_the_points_in_a_box) {
    struct rng rng = {6};
    int counts[3] = {0};
    for (int i = 0; i < 3000; i++) {
        struct camera camera = {.at = {1e9, 10, -1e9}, .fov = real_between(&rng, 5, 150)};
        camera_set_look(&camera, random_look(&rng));
        struct frustum frustum =
            frustum_of_camera(&camera, (double[]){1e9 - 30, 10, -1e9}, 1.5f, 1, 100);
        struct box box;
        vec3 point, seen;
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = real_between(&rng, -90, 90);
            box.min[axis] = point[axis] - real_between(&rng, 0, i % 2 ? 300 : 3);
            box.max[axis] = point[axis] + real_between(&rng, 0, i % 2 ? 300 : 3);
        }
        mat3 axes;
        camera_axes(&camera, axes);
        glm_mat3_transpose(axes);
        point[0] -= 30;
        glm_mat3_mulv(axes, point, seen);
        float tall = -seen[2] * tanf(glm_rad(camera.fov) / 2);
        bool shows =
            -seen[2] > 1 && -seen[2] < 100 && fabsf(seen[1]) < tall && fabsf(seen[0]) < 1.5f * tall;
        enum overlap overlap = frustum_overlap(&frustum, &box);
        assert_int_not_equal(overlap, shows ? OVERLAP_NONE : OVERLAP_WHOLE);
        counts[overlap]++;
    }
    assert_true(counts[OVERLAP_NONE] > 500 && counts[OVERLAP_PART] > 500 &&
                counts[OVERLAP_WHOLE] > 20);
}

RUN_TESTS(cmocka_unit_test(angles_mean_what_the_manual_says),
          cmocka_unit_test(a_look_read_from_a_camera_gives_the_same_camera),
          cmocka_unit_test(a_frustum_agrees_with_the_points_in_a_box))
