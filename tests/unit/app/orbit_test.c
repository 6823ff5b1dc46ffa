#include "client/app/cameras/view_cube.h"
#include "tests/support/playground.h"
#include "tests/support/test.h"

#define STILL ((struct controls){0})

static sprawl_client empty_world;
static const struct arcball ball = {300, 200, 150};

static vector random_pixel(struct rng *rng, double reach) {
    double x = real_between(rng, -reach, reach);
    return VECTOR(ball.x + x, ball.y + real_between(rng, -reach, reach), 0);
}

static struct camera camera_in_the_sky(struct rng *rng) {
    struct camera camera = {.at = {1e9, 50000, -1e9}, .fov = 70};
    camera_set_look(&camera, random_look(rng));
    return camera;
}

static struct playground *tower_in_a_field(void) {
    struct playground *field = playground_create((struct key){0});
    field->tower = playground_tower(32, 20, 5);
    playground_open(field);
    return field;
}

TEST(points_outside_the_ball_clamp_to_its_rim) {
    assert_same_vector(arcball_point(ball, 300, 200), VECTOR(0, 0, 1), 1e-12);
    assert_same_vector(arcball_point(ball, 390, 200), VECTOR(0.6, 0, 0.8), 1e-12);
    assert_same_vector(arcball_point(ball, 300 + 3000, 200 + 4000), VECTOR(0.6, -0.8, 0), 1e-12);
}

TEST(the_grabbed_point_follows_the_pointer_and_the_pivot_keeps_its_place) {
    struct rng rng = {1};
    for (int i = 0; i < 200; i++) {
        struct camera camera = camera_in_the_sky(&rng);
        vector seen = VECTOR(i - 100, 30, -200);
        vector pivot = vector_add(vector_of(camera.at), camera_to_world(&camera, seen));
        vector from = i ? random_pixel(&rng, 200) : VECTOR(0, ball.y, 0);
        vector to = i ? random_pixel(&rng, 200) : VECTOR(600, ball.y, 0); // opposite on the rim
        vector grabbed = camera_to_world(&camera, arcball_point(ball, from.x, from.y));

        struct orbit orbit = orbit_about(&camera, pivot);
        orbit_grab(&orbit, ball, from.x, from.y);
        orbit_tumble(&orbit, to.x, to.y);
        orbit_follow(&orbit, &camera, 1, &empty_world);
        assert_same_vector(camera_from_world(&camera, grabbed), arcball_point(ball, to.x, to.y),
                           1e-4);
        assert_same_vector(camera_sees(&camera, pivot), seen, 1e-3);
    }
}

TEST(no_drag_or_click_tilts_a_level_horizon_even_on_the_way) {
    struct playground *field = tower_in_a_field();
    struct rng rng = {5};
    for (int i = 0; i < 60; i++) {
        struct look look = {real_between(&rng, 0, 360), real_between(&rng, -90, -65), 0};
        struct pilot pilot = playground_pilot(field, VECTOR(32, 14, 44), look);
        vector from = i % 2 ? VECTOR(real_between(&rng, 710, 770), real_between(&rng, 30, 90), 0)
                            : VECTOR(real_between(&rng, 300, 500), 300, 0);
        pilot_press(&pilot, from.x, from.y, DRAG_ORBIT);
        assert_int_equal(pilot.mode, MODE_ORBITING);
        if (i % 6 == 1)
            pilot_release(&pilot);

        for (int frame = 0; frame < 20; frame++) {
            vector to = random_pixel(&rng, 500);
            if (pilot.drag != DRAG_NONE)
                pilot_drag(&pilot, to.x, i % 3 ? to.y : from.y);
            pilot_advance(&pilot, &STILL, real_between(&rng, 0.01, 0.1));
            assert_near(camera_to_world(&pilot.camera, VECTOR(1, 0, 0)).y, 0, 1e-3);
            if (i % 3 == 0)
                assert_near(camera_look(&pilot.camera).pitch, look.pitch, 0.02);
        }
    }
    playground_destroy(field);
}

TEST(easing_is_the_same_at_any_frame_rate) {
    struct camera cameras[2];
    for (int i = 0; i < 2; i++) {
        cameras[i] = camera_in_the_sky(&(struct rng){2});
        struct orbit orbit = orbit_about(&cameras[i], VECTOR(1e9, 49900, -1e9));
        orbit_face(&orbit, (struct look){40, 10, 0});
        orbit_zoom(&orbit, 3);
        for (int frames = i ? 37 : 1, frame = 0; frame < frames; frame++)
            orbit_follow(&orbit, &cameras[i], 0.1 / frames, &empty_world);
    }
    assert_same_vector(vector_of(cameras[0].at), vector_of(cameras[1].at), 0.01);
}

TEST(a_click_picks_the_pivot_and_the_wheel_zooms) {
    struct playground *field = tower_in_a_field();
    struct pilot pilot = playground_pilot(field, VECTOR(32, 22, 60), (struct look){0});
    pilot_press(&pilot, 100, 10, DRAG_ORBIT);
    assert_int_equal(pilot.mode, MODE_FLYING); // the sky
    pilot_release(&pilot);

    pilot_press(&pilot, 400, 300, DRAG_ORBIT);
    pilot_release(&pilot);
    assert_same_vector(pilot.orbit.pivot, VECTOR(32, 22, 25), 0.05);
    pilot_wheel(&pilot, 2);
    pilot_run(&pilot, STILL, 1, 30);
    assert_near(pilot.camera.at[2], 25 + 35 * 0.64, 0.05);
    pilot_run(&pilot, (struct controls){.move.x = 1}, 0.1, 10);
    assert_int_equal(pilot.mode, MODE_FLYING);
    playground_destroy(field);
}

TEST(an_orbit_enters_nothing) {
    struct playground *field = tower_in_a_field();
    struct rng rng = {3};
    struct pilot pilot = playground_pilot(field, VECTOR(32, 12, 40), (struct look){0, -40, 0});
    pilot_press(&pilot, 400, 300, DRAG_ORBIT);
    assert_near(pilot.orbit.pivot.y, PLAYGROUND_FLOOR, 1e-3);
    double lowest = 100;
    for (int i = 0; i < 200; i++) {
        vector to = random_pixel(&rng, 500);
        pilot_drag(&pilot, to.x, to.y);
        pilot_advance(&pilot, &STILL, real_between(&rng, 0.01, 0.3));
        assert_false(playground_blocks(field, vector_of(pilot.camera.at), SHIP_HALF_SIZE));
        lowest = fmin(lowest, pilot.camera.at[1]);
    }
    assert_true(lowest < PLAYGROUND_FLOOR + 1.5);
    playground_destroy(field);
}

TEST(the_cube_has_six_colours_and_shows_the_side_that_the_camera_is_on) {
    static const vector outward[CUBE_FACES] = {{{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                                               {{0, -1, 0}}, {{0, 0, 1}},  {{0, 0, -1}}};
    for (int face = 0; face < CUBE_FACES; face++)
        for (int other = 0; other < face; other++)
            assert_int_not_equal(cube_faces[face].colour, cube_faces[other].colour);
    struct rng rng = {4};
    for (int i = 0; i < 200; i++) {
        struct camera camera = camera_in_the_sky(&rng);
        vector back = camera_to_world(&camera, VECTOR(0, 0, 1));
        int face = view_cube_pick(&camera, ball, ball.x, ball.y);
        assert_near(vector_dot(back, outward[face]),
                    fmax(fabs(back.x), fmax(fabs(back.y), fabs(back.z))), 1e-5);
    }
}

TEST(dragging_the_cube_turns_the_view_the_same_way_and_a_click_faces_a_side) {
    struct playground *field = playground_create((struct key){0});
    struct pilot pilot = playground_pilot(field, VECTOR(0, 50000, 0), (struct look){0});
    struct arcball cube = pilot.screen.cube;
    pilot_press(&pilot, cube.x, cube.y, DRAG_ORBIT);
    pilot_drag(&pilot, cube.x + cube.radius / 2, cube.y);
    pilot_release(&pilot);
    pilot_run(&pilot, STILL, 1, 30);
    assert_same_vector(camera_from_world(&pilot.camera, VECTOR(0, 0, 1)),
                       VECTOR(sin(0.5), 0, cos(0.5)), 1e-4);

    pilot_press(&pilot, cube.x - cube.radius / 2, cube.y, DRAG_ORBIT);
    pilot_release(&pilot);
    pilot_run(&pilot, STILL, 1, 30);
    assert_near(camera_look(&pilot.camera).yaw, 90, 1e-3);
    playground_destroy(field);
}

TEST(the_overview_shows_the_whole_view_while_the_ship_flies_on) {
    struct playground *field = playground_create((struct key){0});
    struct pilot pilot = playground_pilot(field, VECTOR(0, 50000, 0), (struct look){0});
    pilot_toggle_overview(&pilot);
    pilot_run(&pilot, (struct controls){.move.z = -1}, 1, 30);
    assert_true(pilot.camera.at[2] < -40);
    pilot_wheel(&pilot, -20);
    pilot_run(&pilot, STILL, 1, 30);

    struct frame frame = {0};
    struct placed_model ship;
    overview_compose(&pilot.overview, &pilot.camera, &ship, &frame);
    assert_same_vector(
        camera_project(&frame.camera, 800, 600, camera_sees(&frame.camera, vector_of(ship.at))),
        VECTOR(400, 300, 0), 0.01);
    for (int yaw = 0; yaw < 360; yaw += 10) {
        vector edge = vector_add(vector_of(pilot.camera.at),
                                 vector_scale(yaw_direction(yaw), pilot.view_distance));
        vector pixel = camera_project(&frame.camera, 800, 600, camera_sees(&frame.camera, edge));
        assert_true(fabs(pixel.x - 400) < 400 && fabs(pixel.y - 300) < 300);
    }
    playground_destroy(field);
}

RUN_TESTS(cmocka_unit_test(points_outside_the_ball_clamp_to_its_rim),
          cmocka_unit_test(the_grabbed_point_follows_the_pointer_and_the_pivot_keeps_its_place),
          cmocka_unit_test(no_drag_or_click_tilts_a_level_horizon_even_on_the_way),
          cmocka_unit_test(easing_is_the_same_at_any_frame_rate),
          cmocka_unit_test(a_click_picks_the_pivot_and_the_wheel_zooms),
          cmocka_unit_test(an_orbit_enters_nothing),
          cmocka_unit_test(the_cube_has_six_colours_and_shows_the_side_that_the_camera_is_on),
          cmocka_unit_test(dragging_the_cube_turns_the_view_the_same_way_and_a_click_faces_a_side),
          cmocka_unit_test(the_overview_shows_the_whole_view_while_the_ship_flies_on))
