#include "common/assets.h"
#include "tests/support/playground.h"
#include "tests/support/test.h"

#define SKY VECTOR(0, 50000, 0) // above all that could be in the way
#define AHEAD VECTOR(0, 0, -1)

static sprawl_client empty_world;

static struct pilot pilot_in_the_sky(struct look look) {
    struct camera camera = {.fov = 70};
    camera_move_to(&camera, SKY);
    camera_set_look(&camera, look);
    return pilot_at(camera, 1000, &empty_world);
}

static vector unit_axis(int axis, double sign) {
    vector unit = {0};
    unit.axis[axis] = sign;
    return unit;
}

// Random ones, and every one that is made of quarter turns.
static struct look look_number(int number, struct rng *rng) {
    int yaw = number % 4, pitch = number / 4 % 4, roll = number / 16;
    return number < 64 ? (struct look){90 * yaw, 90 * pitch, 90 * roll} : random_look(rng);
}

TEST(thrust_goes_along_the_ships_own_axes) {
    struct rng rng = {1};
    for (int i = 0; i < 100; i++) {
        struct pilot pilot = pilot_in_the_sky(look_number(i, &rng));
        vector move = unit_axis(i % 3, i % 2 ? 1 : -1);
        pilot_run(&pilot, (struct controls){.move = move}, 0.2, 10);
        assert_same_vector(vector_unit(camera_sees(&pilot.camera, SKY)), vector_scale(move, -1),
                           1e-4);
    }
}

TEST(no_orientation_locks_an_axis) {
    struct rng rng = {2};
    for (int i = 0; i < 3 * 100; i++) {
        struct pilot pilot = pilot_in_the_sky(look_number(i / 3, &rng));
        struct camera before = pilot.camera;
        pilot_run(&pilot, (struct controls){.turn = unit_axis(i % 3, 1)}, 0.3, 10);
        vector turned = camera_turn_to(&before, pilot.camera.orientation);
        assert_true(vector_length(turned) > 0.25);
        assert_true(vector_unit(turned).axis[i % 3] >
                    (pilot.ship.flat_turn && i % 3 == 1 ? 0.5 : 0.999));
    }
}

TEST(turning_with_level_wings_keeps_the_horizon_level) {
    struct pilot pilot = pilot_in_the_sky((struct look){10, -25, 0});
    pilot_run(&pilot, (struct controls){.turn.y = -1}, 1, 30);
    for (int i = 0; i < 1000; i++)
        pilot_look(&pilot, 30 * cos(i * M_PI / 10), 30 * sin(i * M_PI / 10));
    struct look look = camera_look(&pilot.camera);
    assert_true(look.yaw > 60 && look.yaw < 120);
    assert_near(look.pitch, -25, 0.1);
    assert_near(look.roll, 0, 0.1);
}

TEST(the_model_stays_put_on_the_screen_and_inside_the_box) {
    struct assets *assets = assets_built_in(&(struct error){0});
    const struct model_mesh *mesh = &assets->models[MODEL_SHIP];
    struct rng rng = {3};
    for (int i = 0; i < 100; i++) {
        struct camera camera = pilot_in_the_sky(look_number(i, &rng)).camera;
        camera.at[0] = 1e9;
        camera.fov = (float)rng_between(&rng, 20, 70);
        struct placed_model model = ship_model(&camera);
        vector seen = camera_sees(&camera, vector_of(model.at));
        assert_same_vector(camera_project(&camera, 800, 600, seen), VECTOR(400, 472.6, 0), 0.1);
        assert_near(vector_length(camera_turn_to(&camera, model.orientation)), 0, 1e-6);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            const float *at = mesh->vertices[v].position;
            vector corner =
                vector_add(seen, vector_scale(VECTOR(at[0], at[1], at[2]), model.scale));
            assert_true(vector_length(corner) < SHIP_HALF_SIZE.x);
        }
    }
    assets_free(assets);
}

TEST(a_flight_is_the_same_at_any_frame_rate) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const int rates[] = {4, 60, 500};
        struct pilot pilots[3];
        for (int i = 0; i < 3; i++) {
            struct rng rng = {seed};
            pilots[i] = pilot_in_the_sky(random_look(&rng));
            for (int leg = 0; leg < 4; leg++)
                pilot_run(&pilots[i], random_controls(&rng), 0.5, rates[i]);
            assert_same_vector(vector_of(pilots[i].camera.at), vector_of(pilots[0].camera.at),
                               0.05);
            assert_near(
                vector_length(camera_turn_to(&pilots[i].camera, pilots[0].camera.orientation)), 0,
                1e-3);
        }
    }
}

TEST(boost_and_the_wheel_set_the_speed) {
    struct pilot pilot = pilot_in_the_sky((struct look){0});
    pilot_wheel(&pilot, 2);
    pilot_run(&pilot, (struct controls){.move = VECTOR(1, 0, -1), .boost = true}, 3, 10);
    assert_near(vector_length(pilot.ship.velocity), SHIP_DEFAULT_SPEED * 1.25 * 1.25 * SHIP_BOOST,
                0.1);
}

TEST(levelling_out_keeps_the_heading) {
    struct rng rng = {4};
    for (int i = 0; i < 80; i++) {
        struct pilot pilot = pilot_in_the_sky(look_number(i, &rng));
        vector heading = yaw_direction(camera_look(&pilot.camera).yaw);
        pilot_level_out(&pilot);
        pilot_run(&pilot, (struct controls){0}, 2, 4);
        assert_same_vector(camera_to_world(&pilot.camera, AHEAD), heading, 1e-5);
        assert_same_vector(camera_to_world(&pilot.camera, VECTOR(0, 1, 0)), VECTOR(0, 1, 0), 1e-5);
    }
}

static struct playground *cluttered_room(struct key key, struct rng *rng) {
    struct playground *room = playground_create(key);
    scatter_boxes(&room->slab, rng, 60, 8);
    fill_box(&room->slab, (struct cell_box){{-1, -1, -1}, {65, PLAYGROUND_FLOOR, 65}},
             MATERIAL_ROCK);
    fill_box(&room->slab, (struct cell_box){{-1, 62, -1}, {65, 63, 65}}, MATERIAL_ROCK);
    fill_box(&room->slab, (struct cell_box){{5, 20, 5}, {15, 30, 15}}, MATERIAL_AIR);
    room->tower = playground_tower(36, 36, 14);
    playground_open(room);
    return room;
}

// Nothing has arrived beside the room, so its sides hold the ship too.
TEST(at_no_speed_does_it_enter_anything) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        struct rng rng = {seed};
        struct playground *room =
            cluttered_room((struct key){0, seed % 2 ? 15625000 : -1, 0}, &rng);
        struct pilot pilot = playground_pilot(room, VECTOR(10, 25, 10), random_look(&rng));
        double flown = 0;
        for (int frame = 0; frame < 300; frame++) {
            vector before = vector_of(pilot.camera.at);
            struct controls controls = random_controls(&rng);
            pilot.ship.speed = pow(10, real_between(&rng, 1, 3.7));
            pilot_advance(&pilot, &controls, real_between(&rng, 0.001, 0.1));
            vector after = vector_of(pilot.camera.at);
            assert_false(playground_blocks(room, after, SHIP_HALF_SIZE));
            assert_true(fabs(after.x - key_origin_x(room->key) - 32) < 32 && after.y < 62);
            flown += vector_length(vector_subtract(after, before));
        }
        assert_true(flown > 500);
        playground_destroy(room);
    }
}

TEST(it_slides_along_the_ground) {
    struct playground *field = playground_create((struct key){0});
    playground_open(field);
    struct pilot pilot = playground_pilot(field, VECTOR(32, 6, 60), (struct look){0, -45, 0});
    pilot_run(&pilot, (struct controls){.move = AHEAD}, 1, 60);
    assert_near(pilot.camera.at[1], PLAYGROUND_FLOOR + 1, 0.01);
    assert_near(pilot.camera.at[2], 26, 0.1);
    playground_destroy(field);
}

// A wall up to z = 20, and a ledge that juts out of it from y = 20 to 21.
static struct playground *wall_with_a_ledge(int metres) {
    struct playground *wall = playground_create((struct key){0});
    fill_box(&wall->slab, (struct cell_box){{-1, 0, -1}, {65, 60, 20}}, MATERIAL_ROCK);
    fill_box(&wall->slab, (struct cell_box){{-1, 20, 20}, {65, 21, 20 + metres}}, MATERIAL_ROCK);
    playground_open(wall);
    return wall;
}

TEST(it_slides_past_a_small_ledge_and_rests_against_a_wide_one) {
    struct playground *small = wall_with_a_ledge(1), *wide = wall_with_a_ledge(4);
    struct rng rng = {5};
    for (int i = 0; i < 48; i++) {
        double way = i % 2 ? 1 : -1;
        struct controls controls = {.move = VECTOR(0, way, -(i / 2 % 2))};
        struct look look = {real_between(&rng, -10, 10), real_between(&rng, -10, 10), 0};
        int rate = rng_between(&rng, 10, 120);
        struct pilot pilot =
            playground_pilot(i < 32 ? small : wide, VECTOR(32, 20.5 - 2 * way, 21), look);
        pilot.ship.speed = real_between(&rng, 1, 20);

        pilot_run(&pilot, controls, 1 + 9 / pilot.ship.speed, rate);
        if (i < 32)
            assert_true(way * (pilot.camera.at[1] - 20.5) > 1.5);
        else
            assert_near(pilot.camera.at[1], 20.5 - 1.5 * way, 0.01);
    }
    playground_destroy(small);
    playground_destroy(wide);
}

RUN_TESTS(cmocka_unit_test(thrust_goes_along_the_ships_own_axes),
          cmocka_unit_test(no_orientation_locks_an_axis),
          cmocka_unit_test(turning_with_level_wings_keeps_the_horizon_level),
          cmocka_unit_test(the_model_stays_put_on_the_screen_and_inside_the_box),
          cmocka_unit_test(a_flight_is_the_same_at_any_frame_rate),
          cmocka_unit_test(boost_and_the_wheel_set_the_speed),
          cmocka_unit_test(levelling_out_keeps_the_heading),
          cmocka_unit_test(at_no_speed_does_it_enter_anything),
          cmocka_unit_test(it_slides_along_the_ground),
          cmocka_unit_test(it_slides_past_a_small_ledge_and_rests_against_a_wide_one))
