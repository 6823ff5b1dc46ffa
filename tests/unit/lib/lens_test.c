// The pixel rule, over a made-up plain.
#include <math.h>

#include "client/lib/camera.h"
#include "client/lib/held_chunk.h"
#include "client/lib/scene.h"
#include "client/lib/selection/selection.h"
#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

enum { PLAIN_Y = 10, PLATEAU_Y = 1000 };

static const sprawl_lens USUAL = {70, 1280, 720, 0};
static const double USUAL_CELL_PIXELS = 5.36; // the most that a cell covers under the default rule

struct plain {
    struct selection *selection;
    struct query_scene scene;
    int32_t rise_at; // if not 0, a plateau begins at this X
    int fetched, fetched_until_in_view;
};

static struct plain plain_create(void) {
    return (struct plain){
        .selection = selection_create((struct selection_options){0, true, held_chunk_release})};
}

static void plain_destroy(struct plain *plain) {
    scene_free(&plain->scene);
    selection_destroy(plain->selection);
}

static void deliver(struct plain *plain, struct key key) {
    struct chunk *data = calloc(1, sizeof *data);
    *data = (struct chunk){.key = key, .bounds = {.min[1] = PLAIN_Y, .max[1] = PLAIN_Y}};
    if (plain->rise_at && key_origin_x(key) + key_metres(key) > plain->rise_at)
        data->bounds.max[1] = PLATEAU_Y;
    selection_put(plain->selection, key, held_chunk_create(data, NULL), &data->bounds, 1);
    plain->fetched++;
}

static void look(struct plain *plain, sprawl_camera camera, const sprawl_lens *lens) {
    enum { BURST = 32 };
    selection_set_camera(plain->selection, &camera);
    selection_set_lens(plain->selection, lens);
    while (!selection_status(plain->selection).complete) {
        bool was_in_view = selection_status(plain->selection).in_view;
        const struct key *missing;
        struct key keys[BURST];
        size_t count = selection_missing(plain->selection, &missing);
        for (size_t i = 0; i < MIN(count, BURST); i++)
            keys[i] = missing[i];
        for (size_t i = 0; i < MIN(count, BURST); i++)
            deliver(plain, keys[i]);
        if (!was_in_view)
            plain->fetched_until_in_view = plain->fetched;
        for (sprawl_change change; selection_next_change(plain->selection, &change);) {
            scene_apply(&plain->scene, &change);
            scene_forget_removed(&plain->scene);
        }
    }
    assert_true(selection_status(plain->selection).in_view);
}

static int level_at(const struct plain *plain, double x, double z) {
    return scene_find_at(&plain->scene, x, z)->data->key.level;
}

static bool show_the_same(const struct plain *one, const struct plain *other) {
    bool same = scene_count(&one->scene) == scene_count(&other->scene);
    for (int probe = 0; probe < 5000; probe++) {
        double away = pow(16000, probe / 5000.0), x = away * cos(probe), z = away * sin(probe);
        same &= level_at(one, x, z) == level_at(other, x, z);
    }
    return same;
}

static sprawl_camera camera_at(double y, double yaw, double pitch) {
    return (sprawl_camera){{0, y, 0}, yaw, pitch, 16000};
}

TEST(the_usual_frame_gets_what_the_default_rule_gives) {
    struct plain with = plain_create(), without = plain_create();
    look(&with, camera_at(100, 30, -20), &USUAL);
    look(&without, camera_at(100, 30, -20), NULL);
    assert_true(show_the_same(&with, &without));
    assert_in_range(with.fetched_until_in_view, 1, with.fetched * 2 / 3);
    assert_int_equal(without.fetched_until_in_view, without.fetched);
    plain_destroy(&with);
    plain_destroy(&without);
}

TEST(a_cell_covers_no_more_pixels_through_any_lens) {
    struct rng rng = {7};
    for (int round = 0; round < 12; round++) {
        sprawl_lens lens = {exp2(rng_between(&rng, 10, 70) / 10.0), rng_between(&rng, 16, 1400),
                            rng_between(&rng, 16, 1000), rng_between(&rng, 0, 359)};
        sprawl_camera camera = camera_at(rng_between(&rng, 12, 900), rng_between(&rng, 0, 359),
                                         rng_between(&rng, -60, -5));
        struct plain plain = plain_create();
        look(&plain, camera, &lens);

        struct camera placed;
        mat3 axes;
        camera_set_look(&placed, (struct look){camera.yaw, camera.pitch, lens.roll});
        camera_axes(&placed, axes);
        float focal = (float)(lens.height / 2.0 / tan(lens.fov * M_PI / 360));
        for (int probe = 0; probe < 500; probe++) {
            vec3 ray = {rng_between(&rng, -lens.width, lens.width) / 2.0f,
                        rng_between(&rng, -lens.height, lens.height) / 2.0f, -focal};
            glm_mat3_mulv(axes, ray, ray);
            glm_vec3_normalize(ray);
            double distance = (PLAIN_Y - camera.at[1]) / ray[1];
            if (!(distance > 0 && distance < camera.view_distance))
                continue;
            int level = level_at(&plain, distance * ray[0], distance * ray[2]);
            assert_true(level == 0 || (1 << level) * focal / distance < USUAL_CELL_PIXELS);
        }
        plain_destroy(&plain);
    }
}

TEST(a_long_lens_refines_its_frustum_and_a_margin_alone) {
    struct plain plain = plain_create();
    look(&plain, camera_at(600, 90, -20), &(sprawl_lens){2, 1280, 720, 0});
    const double sea_at = 600 / tan(20 * M_PI / 180);
    assert_int_equal(level_at(&plain, sea_at, 0), 0);
    assert_int_equal(level_at(&plain, sea_at, 100), 0);  // 50 m to the side of the frustum
    assert_int_equal(level_at(&plain, sea_at, 1000), 3); // as under the default rule
    assert_int_equal(level_at(&plain, -sea_at, 0), 3);
    plain_destroy(&plain);
}

TEST(water_mirrors_fine_chunks_from_outside_the_frustum) {
    struct plain hill = plain_create();
    hill.rise_at = 4000;
    look(&hill, camera_at(600, 90, -20), &(sprawl_lens){2, 1280, 720, 0});
    assert_in_range(level_at(&hill, 4400, 0), 0, 1); // where the mirrored axis is 1000 m up
    assert_int_equal(level_at(&hill, 4400, 3000), 5);
    plain_destroy(&hill);
}

TEST(a_tiny_frame_fetches_a_fraction) {
    struct plain tiny = plain_create(), usual = plain_create();
    look(&tiny, camera_at(12, 0, 0), &(sprawl_lens){70, 64, 36, 0});
    look(&usual, camera_at(12, 0, 0), &USUAL);
    assert_int_equal(level_at(&tiny, 0, 0), 0);
    assert_in_range(tiny.fetched, 1, usual.fetched / 3);
    plain_destroy(&tiny);
    plain_destroy(&usual);
}

TEST(the_cost_is_bounded) {
    const sprawl_lens lenses[] = {
        {1, 1280, 720, 0}, {1, 8192, 8192, 45}, {10, 8192, 8192, 0}, {170, 8192, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(lenses); i++) {
        struct plain plain = plain_create();
        look(&plain, (sprawl_camera){{0, 20, 0}, 40, 0, SPRAWL_MAX_VIEW_DISTANCE}, &lenses[i]);
        assert_in_range(plain.fetched, 1000, 6000);
        plain_destroy(&plain);
    }
}

TEST(a_view_does_not_depend_on_those_before) {
    const sprawl_lens lens = {5, 640, 480, 10};
    struct plain fresh = plain_create(), used = plain_create();
    look(&used, camera_at(300, 47, -6), &(sprawl_lens){3, 800, 600, 0});
    look(&used, camera_at(300, 45, -5), &lens);
    look(&fresh, camera_at(300, 45, -5), &lens);
    assert_true(show_the_same(&fresh, &used));
    plain_destroy(&fresh);
    plain_destroy(&used);
}

RUN_TESTS(cmocka_unit_test(the_usual_frame_gets_what_the_default_rule_gives),
          cmocka_unit_test(a_cell_covers_no_more_pixels_through_any_lens),
          cmocka_unit_test(a_long_lens_refines_its_frustum_and_a_margin_alone),
          cmocka_unit_test(water_mirrors_fine_chunks_from_outside_the_frustum),
          cmocka_unit_test(a_tiny_frame_fetches_a_fraction), cmocka_unit_test(the_cost_is_bounded),
          cmocka_unit_test(a_view_does_not_depend_on_those_before))
