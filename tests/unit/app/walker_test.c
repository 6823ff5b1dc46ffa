#include "tests/support/playground.h"
#include "tests/support/test.h"

#define EYE (PLAYGROUND_FLOOR + WALKER_EYE_HEIGHT)
#define STILL ((struct controls){0})
#define ONWARD ((struct controls){.move.z = -1})

static const int rates[] = {2, 10, 60, 240};

// Facing -Z.
static struct pilot dropped_at(struct playground *playground, vector place, int rate) {
    struct pilot pilot = playground_pilot(playground, place, (struct look){0, -30, 20});
    pilot_walk(&pilot);
    pilot_run(&pilot, STILL, 2, rate);
    return pilot;
}

// Across the whole way, from z = 40 to the far end.
static struct playground *with_ledge(int height) {
    struct playground *playground = playground_create((struct key){0});
    fill_box(&playground->slab, (struct cell_box){{-1, 0, -1}, {65, PLAYGROUND_FLOOR + height, 40}},
             MATERIAL_ROCK);
    playground_open(playground);
    return playground;
}

TEST(it_lands_upright_and_walks_as_far_at_any_frame_rate) {
    struct playground *field = with_ledge(0);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct pilot pilot = dropped_at(field, VECTOR(32, 60, 50), rates[i]);
        assert_near(camera_look(&pilot.camera).roll, 0, 0.01);
        pilot_run(&pilot, ONWARD, 2, rates[i]);
        pilot_run(&pilot, STILL, 2, rates[i]);
        assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, EYE, 40), 0.01);
    }
    playground_destroy(field);
}

TEST(it_ends_on_the_ground_from_a_landed_ship_and_from_under_the_ground) {
    struct playground *field = with_ledge(0);
    const double heights[] = {PLAYGROUND_FLOOR + SHIP_HALF_SIZE.y, 1, -40};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        struct pilot pilot = dropped_at(field, VECTOR(32, heights[i], 50), 30);
        pilot_run(&pilot, STILL, i ? 2 : 0, 30);
        assert_near(pilot.camera.at[1], EYE, 0.01);
    }
    playground_destroy(field);
}

TEST(a_jump_is_as_high_at_any_frame_rate) {
    struct playground *field = with_ledge(0);
    for (int rate = 6; rate < 500; rate *= 3) {
        struct pilot pilot = dropped_at(field, VECTOR(32, 8, 50), rate);
        pilot_run(&pilot, (struct controls){.jump = true}, 1.0 / 3, rate);
        assert_near(pilot.camera.at[1], EYE + 4.0 / 3, 0.01);
        pilot_run(&pilot, STILL, 0.5, rate);
        assert_near(pilot.camera.at[1], EYE, 0.01);
    }
    playground_destroy(field);
}

TEST(it_steps_up_one_block_but_not_two) {
    for (int height = 1; height <= 2; height++)
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            struct playground *ledge = with_ledge(height);
            struct pilot pilot = dropped_at(ledge, VECTOR(32, 8, 42), rates[i]);
            pilot_run(&pilot, ONWARD, 2, rates[i]);
            assert_near(pilot.camera.at[1], height == 1 ? EYE + 1 : EYE, 0.01);
            assert_near(pilot.camera.at[2], height == 1 ? 32.42 : 40.3, 0.1);
            playground_destroy(ledge);
        }
}

TEST(it_waits_for_ground_that_has_not_arrived) {
    struct playground *field = playground_create((struct key){0});
    struct pilot pilot = dropped_at(field, VECTOR(32, 8, 5), 10);
    pilot_run(&pilot, STILL, 30, 10);
    assert_near(pilot.camera.at[1], 8, 0.01);

    playground_open(field);
    pilot_run(&pilot, ONWARD, 5, 10);
    assert_near(pilot.camera.at[1], EYE, 0.01);
    assert_true(pilot.camera.at[2] > 0 && pilot.camera.at[2] < 1); // the next chunk is missing
    playground_destroy(field);
}

TEST(it_floats_in_the_sea_and_climbs_a_low_bank) {
    struct playground *sea = playground_create((struct key){0});
    sea->slab.y = -32;
    fill_box(&sea->slab, (struct cell_box){{-1, 0, -1}, {65, 32 + 1, 28}}, MATERIAL_SAND);
    sea->flooded = true;
    playground_open(sea);
    for (int start = -10; start <= 20; start += 30) {
        struct pilot pilot = dropped_at(sea, VECTOR(32, start, 32), 30);
        assert_near(pilot.camera.at[1], 0.4, 0.01);
        pilot_run(&pilot, ONWARD, 2, 30);
        assert_near(pilot.camera.at[1], 1 + WALKER_EYE_HEIGHT, 0.01);
    }
    playground_destroy(sea);
}

TEST(a_random_walk_enters_nothing) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        struct dice dice = {seed};
        struct playground *rubble = playground_create((struct key){0, 0, seed % 2 ? -15625000 : 0});
        for (int i = 0; i < 400; i++) {
            int x = dice_between(&dice, 0, 61), y = dice_between(&dice, 3, 6),
                z = dice_between(&dice, 0, 61);
            fill_box(&rubble->slab, (struct cell_box){{x, y, z}, {x + 2, y + 1, z + 2}},
                     MATERIAL_ROCK);
        }
        rubble->tower = playground_tower(32, 32, 12);
        playground_open(rubble);
        struct pilot pilot = dropped_at(rubble, VECTOR(32, 12, 47), 30);
        double walked = 0;
        for (int leg = 0; leg < 150; leg++) {
            vector before = pilot.walker.centre;
            struct controls controls = random_controls(&dice);
            pilot_advance(&pilot, &controls, real_between(&dice, 0.001, 0.5));
            assert_false(playground_blocks(rubble, pilot.walker.centre, WALKER_HALF_SIZE));
            assert_false(
                playground_blocks(rubble, vector_of(pilot.camera.at), VECTOR(0.1, 0.1, 0.1)));
            walked += vector_length(vector_subtract(pilot.walker.centre, before));
        }
        assert_true(walked > 50);
        playground_destroy(rubble);
    }
}

TEST(taking_off_beside_a_wall_makes_room_for_the_ship) {
    struct playground *ledge = with_ledge(9);
    struct pilot pilot = dropped_at(ledge, VECTOR(32, 8, 42), 30);
    pilot_run(&pilot, ONWARD, 1, 30);
    pilot_fly(&pilot);
    assert_false(playground_blocks(ledge, vector_of(pilot.camera.at), SHIP_HALF_SIZE));
    assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, EYE, 41), 0.1);
    playground_destroy(ledge);
}

RUN_TESTS(cmocka_unit_test(it_lands_upright_and_walks_as_far_at_any_frame_rate),
          cmocka_unit_test(it_ends_on_the_ground_from_a_landed_ship_and_from_under_the_ground),
          cmocka_unit_test(a_jump_is_as_high_at_any_frame_rate),
          cmocka_unit_test(it_steps_up_one_block_but_not_two),
          cmocka_unit_test(it_waits_for_ground_that_has_not_arrived),
          cmocka_unit_test(it_floats_in_the_sea_and_climbs_a_low_bank),
          cmocka_unit_test(a_random_walk_enters_nothing),
          cmocka_unit_test(taking_off_beside_a_wall_makes_room_for_the_ship))
