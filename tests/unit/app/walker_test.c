#include "server/world/builder.h"
#include "tests/support/playground.h"
#include "tests/support/test.h"

#define EYE (PLAYGROUND_FLOOR + WALKER_EYE_HEIGHT)
#define AFLOAT 0.4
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

TEST(it_steps_onto_a_kerb_or_a_road_but_not_onto_a_parapet) {
    const struct {
        uint16_t material, height;
        bool is_climbed;
    } ledges[] = {{MATERIAL_PAVING, TICKS(0.15), true},
                  {MATERIAL_ROAD, TICKS(0.8), true},
                  {MATERIAL_CONCRETE, TICKS(0.8), false},
                  {MATERIAL_ASHLAR, TICKS(1), false}};
    struct builder *builder = builder_create();
    for (size_t i = 0; i < COUNT_OF(ledges); i++) {
        struct chunk chunk = {0};
        builder_begin(builder, &chunk);
        build_box(builder, (struct pad_style){ledges[i].material, .depth = ledges[i].height},
                  point_at_metres(32, PLAYGROUND_FLOOR, 20), 0, TICKS(60), TICKS(40));
        struct playground *ledge = playground_create(chunk.key);
        ledge->works = chunk.works;
        playground_open(ledge);

        struct pilot pilot = dropped_at(ledge, VECTOR(32, 8, 42), 30);
        pilot_run(&pilot, ONWARD, 2, 30);
        double climbed = ledges[i].is_climbed * (double)ledges[i].height / TICKS_PER_METRE;
        assert_near(pilot.camera.at[1], EYE + climbed, 0.01);
        assert_near(pilot.camera.at[2], ledges[i].is_climbed ? 32.42 : 40.3, 0.1);
        playground_destroy(ledge);
    }
    builder_destroy(builder);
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

// 28 m deep, with a bank of 1 m up to z = 28.
static struct playground *sea_with_a_bank(void) {
    struct playground *sea = playground_create((struct key){0});
    sea->slab.y = -32;
    fill_box(&sea->slab, (struct cell_box){{-1, 0, -1}, {65, 32 + 1, 28}}, MATERIAL_SAND);
    sea->flooded = true;
    playground_open(sea);
    return sea;
}

TEST(it_floats_in_the_sea_and_climbs_a_low_bank) {
    struct playground *sea = sea_with_a_bank();
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct pilot pilot = dropped_at(sea, VECTOR(32, -2, 32), rates[i]);
        assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, AFLOAT, 32), 0.01);
        pilot_run(&pilot, ONWARD, 3, rates[i]);
        assert_near(pilot.camera.at[1], 1 + WALKER_EYE_HEIGHT, 0.01);
    }
    playground_destroy(sea);
}

TEST(from_over_the_sea_it_lands_on_the_nearest_shore) {
    struct playground *sea = sea_with_a_bank();
    for (int height = 2; height < 1000; height *= 5) {
        struct pilot pilot = dropped_at(sea, VECTOR(32, height, 50), 30);
        assert_near(pilot.camera.at[1], 1 + WALKER_EYE_HEIGHT, 0.01);
        assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, 2.6, 25), 6);
    }
    playground_destroy(sea);
}

TEST(it_lands_on_a_roof_only_from_just_above_it) {
    struct playground *field = playground_create((struct key){0});
    field->tower = playground_tower(32, 32, 12);
    playground_open(field);
    assert_near(dropped_at(field, VECTOR(32, EYE + 43, 32), 30).camera.at[1], EYE + 40, 0.01);
    assert_near(dropped_at(field, VECTOR(32, EYE + 60, 32), 30).camera.at[1], EYE, 0.01);
    playground_destroy(field);
}

TEST(it_swims_dives_to_the_bed_and_comes_up_again) {
    struct playground *sea = sea_with_a_bank();
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct pilot pilot = dropped_at(sea, VECTOR(32, AFLOAT, 60), rates[i]);
        pilot_look(&pilot, 0, 100); // a glance, of 14 degrees
        pilot_run(&pilot, ONWARD, 2, rates[i]);
        assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, AFLOAT, 53.3), 0.1);

        pilot_look(&pilot, 0, 300);
        pilot_run(&pilot, ONWARD, 2, rates[i]);
        assert_near(pilot.camera.at[1], -4.8, 0.2);
        pilot_run(&pilot, (struct controls){.move.y = -1}, 8, rates[i]);
        assert_near(pilot.camera.at[1], EYE - 32, 0.01);

        pilot_run(&pilot, (struct controls){.move.y = 1}, 6, rates[i]);
        assert_near(pilot.camera.at[1], EYE - 32 + 20.3, 0.1);
        pilot_run(&pilot, STILL, 6, rates[i]);
        assert_near(pilot.camera.at[1], AFLOAT, 0.01);
    }
    playground_destroy(sea);
}

TEST(any_start_among_rocks_and_walls_ends_in_free_space) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct rng rng = {seed};
        struct playground *rocks = playground_create((struct key){0, seed % 2 ? 15625000 : 0, 0});
        scatter_boxes(&rocks->slab, &rng, 150, 14);
        fill_box(&rocks->slab, (struct cell_box){{-1, -1, -1}, {65, PLAYGROUND_FLOOR, 65}},
                 MATERIAL_ROCK);
        fill_box(&rocks->slab, (struct cell_box){{-1, 60, -1}, {65, 65, 65}}, MATERIAL_AIR);
        fill_box(&rocks->slab, (struct cell_box){{21, PLAYGROUND_FLOOR, 21}, {43, 60, 43}},
                 MATERIAL_AIR);
        rocks->tower = playground_tower(32, 32, 10);
        playground_open(rocks);

        for (int i = 0; i < 400; i++) {
            // Every other one lies on the corner of a cell.
            vector start;
            for (int axis = 0; axis < 3; axis++)
                start.axis[axis] = rng_between(&rng, 6 * 4, 56 * 4) / 4.0;
            if (i % 2)
                start = VECTOR(floor(start.x), floor(start.y) - 8, floor(start.z));

            struct pilot pilot = playground_pilot(rocks, start, (struct look){0});
            struct camera camera = pilot.camera;
            assert_true(walker_place(&pilot.walker, &camera, &rocks->world));
            assert_false(playground_blocks(rocks, pilot.walker.centre, WALKER_HALF_SIZE));

            start = vector_of(pilot.camera.at);
            assert_true(ship_place(&pilot.camera, &rocks->world));
            assert_false(playground_blocks(rocks, vector_of(pilot.camera.at), SHIP_HALF_SIZE));
            if (!playground_blocks(rocks, start, VECTOR(2, 2, 2)))
                assert_same_vector(vector_of(pilot.camera.at), start, 0);
        }
        playground_destroy(rocks);
    }
}

TEST(a_random_walk_enters_nothing) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        struct rng rng = {seed};
        struct playground *rubble = playground_create((struct key){0, 0, seed % 2 ? -15625000 : 0});
        for (int i = 0; i < 400; i++) {
            int x = rng_between(&rng, 0, 61), y = rng_between(&rng, 3, 6),
                z = rng_between(&rng, 0, 61);
            fill_box(&rubble->slab, (struct cell_box){{x, y, z}, {x + 2, y + 1, z + 2}},
                     MATERIAL_ROCK);
        }
        rubble->tower = playground_tower(32, 32, 12);
        playground_open(rubble);
        struct pilot pilot = dropped_at(rubble, VECTOR(32, 12, 47), 30);
        double walked = 0;
        for (int leg = 0; leg < 150; leg++) {
            vector before = pilot.walker.centre;
            struct controls controls = random_controls(&rng);
            pilot_advance(&pilot, &controls, real_between(&rng, 0.001, 0.5));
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
    pilot_run(&pilot, STILL, 0.1, 30);
    assert_false(playground_blocks(ledge, vector_of(pilot.camera.at), SHIP_HALF_SIZE));
    assert_same_vector(vector_of(pilot.camera.at), VECTOR(32, EYE, 41), 0.1);
    playground_destroy(ledge);
}

RUN_TESTS(cmocka_unit_test(it_lands_upright_and_walks_as_far_at_any_frame_rate),
          cmocka_unit_test(it_ends_on_the_ground_from_a_landed_ship_and_from_under_the_ground),
          cmocka_unit_test(a_jump_is_as_high_at_any_frame_rate),
          cmocka_unit_test(it_steps_up_one_block_but_not_two),
          cmocka_unit_test(it_steps_onto_a_kerb_or_a_road_but_not_onto_a_parapet),
          cmocka_unit_test(it_waits_for_ground_that_has_not_arrived),
          cmocka_unit_test(it_floats_in_the_sea_and_climbs_a_low_bank),
          cmocka_unit_test(from_over_the_sea_it_lands_on_the_nearest_shore),
          cmocka_unit_test(it_lands_on_a_roof_only_from_just_above_it),
          cmocka_unit_test(it_swims_dives_to_the_bed_and_comes_up_again),
          cmocka_unit_test(any_start_among_rocks_and_walls_ends_in_free_space),
          cmocka_unit_test(a_random_walk_enters_nothing),
          cmocka_unit_test(taking_off_beside_a_wall_makes_room_for_the_ship))
