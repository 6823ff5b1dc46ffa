// Queries among random voxels, against the voxels themselves.
#include <math.h>

#include "client/lib/query/query.h"
#include "common/basics.h"
#include "tests/support/random_voxels.h"
#include "tests/support/scenery.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const struct key near_key = {0, 0, 0}, far_key = {0, 15625000, -15625001}; // 10^9 m out
static struct slab slab;

static void show_slab(struct query_scene *scene, struct key key) {
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct chunk chunk = {.key = key};
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &slab, chunk.quads);
    mesh_bounds(chunk.quads, 0, &chunk.bounds);
    scene_show(scene, &chunk);
    mesher_destroy(mesher);
}

// A closed room full of boxes, near the origin and again far from it.
static void build_rooms(struct query_scene *scene, struct rng *rng) {
    clear_slab(&slab, 0, MATERIAL_AIR);
    scatter_boxes(&slab, rng, 500, 9);
    for (int wall = 0; wall < 6; wall++) {
        struct cell_box box = {{-1, -1, -1}, {65, 65, 65}};
        *(wall % 2 ? &box.min[wall / 2] : &box.max[wall / 2]) = wall % 2 ? 63 : 1;
        fill_box(&slab, box, MATERIAL_ROCK);
    }
    show_slab(scene, near_key);
    show_slab(scene, far_key);
}

// Whether the box, grown by `margin`, holds any of a solid cell.
static bool is_blocked(const double centre[3], const double half[3], double margin) {
    int min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = MAX((int)floor(centre[axis] - half[axis] - margin), 0);
        max[axis] = MIN((int)floor(centre[axis] + half[axis] + margin), 63);
    }
    for (int z = min[2]; z <= max[2]; z++)
        for (int y = min[1]; y <= max[1]; y++)
            for (int x = min[0]; x <= max[0]; x++)
                if (*slab_cell(&slab, x, y, z))
                    return true;
    return false;
}

static void find_room(struct rng *rng, const double half[3], double at[3]) {
    do
        for (int axis = 0; axis < 3; axis++)
            at[axis] = real_between(rng, 1, 63);
    while (is_blocked(at, half, 0.01));
}

static void assert_clear_way(const double from[3], const double to[3], const double half[3]) {
    for (int step = 0; step <= 200; step++) {
        double at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = from[axis] + (to[axis] - from[axis]) * step / 201;
        assert_false(is_blocked(at, half, half[0] ? -0.002 : 0));
    }
}

static void assert_same_far_out(const sprawl_hit *near, const sprawl_hit *far) {
    assert_true(near->distance == far->distance);
    assert_true(fabs(far->at[0] - key_origin_x(far_key) - near->at[0]) < 2e-7);
    assert_true(fabs(far->at[2] - key_origin_z(far_key) - near->at[2]) < 2e-7);
    assert_memory_equal(near->normal, far->normal, sizeof near->normal);
}

#define FAR_OUT(at) \
    ((double[]){(at)[0] + key_origin_x(far_key), (at)[1], (at)[2] + key_origin_z(far_key)})

TEST(a_ray_stops_at_the_first_solid_cell) {
    struct rng rng = {1};
    struct query_scene scene = {0};
    const double point[3] = {0};
    build_rooms(&scene, &rng);
    for (int trial = 0; trial < 1000; trial++) {
        double from[3], direction[3];
        find_room(&rng, point, from);
        for (int axis = 0; axis < 3; axis++)
            direction[axis] = trial % 8 == axis ? 0 : real_between(&rng, -5, 5);
        sprawl_hit hit, far;
        assert_int_equal(query_ray(&scene, from, direction, INFINITY, &hit), SPRAWL_HIT);
        assert_clear_way(from, hit.at, point);
        double behind[3];
        for (int axis = 0; axis < 3; axis++)
            behind[axis] = hit.at[axis] - hit.normal[axis] / 2;
        assert_true(is_blocked(behind, point, 0.001));

        query_ray(&scene, FAR_OUT(from), direction, 200, &far);
        assert_same_far_out(&hit, &far);
        assert_int_equal(query_ray(&scene, from, direction, hit.distance * 0.999, &far),
                         SPRAWL_MISS);
    }
    scene_free(&scene);
}

TEST(no_ray_slips_through_an_edge_or_a_corner) {
    struct rng rng = {2};
    struct query_scene scene = {0};
    build_rooms(&scene, &rng);
    for (int trial = 0; trial < 2000; trial++) {
        double from[3], direction[3];
        find_room(&rng, (double[]){1, 1, 1}, from);
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = round(from[axis]);
            direction[axis] = rng_between(&rng, -2, 2) + (axis == 0) * 3;
        }
        assert_int_equal(query_ray(&scene, from, direction, 200, &(sprawl_hit){0}), SPRAWL_HIT);
    }
    scene_free(&scene);
}

TEST(a_box_stops_just_where_it_touches_at_any_speed) {
    struct rng rng = {3};
    struct query_scene scene = {0};
    build_rooms(&scene, &rng);
    for (int trial = 0; trial < 1000; trial++) {
        double half[3], from[3], motion[3], speed = exp2(rng_between(&rng, -2, 30));
        for (int axis = 0; axis < 3; axis++) {
            half[axis] = real_between(&rng, 0.05, 1.5);
            motion[axis] = trial % 8 == axis ? 0 : speed * real_between(&rng, -1, 1);
        }
        find_room(&rng, half, from);
        sprawl_hit hit, far;
        sprawl_answer answer = query_sweep(&scene, from, half, motion, &hit);
        assert_clear_way(from, hit.at, half);
        if (answer == SPRAWL_HIT)
            assert_true(is_blocked(hit.at, half, 0.002));
        else
            assert_true(answer == SPRAWL_MISS && hit.at[1] == from[1] + motion[1]);
        assert_int_equal(query_sweep(&scene, FAR_OUT(from), half, motion, &far), answer);
        assert_same_far_out(&hit, &far);
    }
    scene_free(&scene);
}

TEST(a_box_that_slides_on_and_on_neither_sticks_nor_sinks) {
    struct rng rng = {4};
    struct query_scene scene = {0};
    const double half[3] = {0.3, 0.9, 0.3};
    build_rooms(&scene, &rng);
    double start[3], push[3] = {0};
    find_room(&rng, half, start);
    sprawl_hit hit = {.at = {FAR_OUT(start)[0], start[1], FAR_OUT(start)[2]}};
    for (int frame = 0; frame < 4000; frame++) {
        for (int axis = 0; axis < 3 && frame % 50 == 0; axis++)
            push[axis] = real_between(&rng, -1, 1) * (frame % 200 ? 0.4 : 0.0002);
        double motion[3] = {push[0], push[1], push[2]};
        int contacts = 0;
        // Each contact takes one axis out of the motion, unless something sticks.
        while (query_sweep(&scene, (double[]){hit.at[0], hit.at[1], hit.at[2]}, half, motion,
                           &hit) != SPRAWL_MISS) {
            assert_true(++contacts <= 3);
            for (int axis = 0; axis < 3; axis++)
                motion[axis] *= hit.normal[axis] == 0;
        }
        double at[3] = {hit.at[0] - key_origin_x(far_key), hit.at[1],
                        hit.at[2] - key_origin_z(far_key)};
        assert_false(is_blocked(at, half, -0.002));
    }
    scene_free(&scene);
}

static void build_floor(struct query_scene *scene) {
    clear_slab(&slab, 0, MATERIAL_AIR);
    fill_box(&slab, (struct cell_box){{-1, -1, -1}, {65, 20, 65}}, MATERIAL_GRASS);
    fill_box(&slab, (struct cell_box){{2, 5, 2}, {30, 9, 30}}, MATERIAL_AIR); // a cave
    fill_box(&slab, (struct cell_box){{7, 24, 7}, {14, 28, 14}}, MATERIAL_OAK_LEAVES);
    fill_box(&slab, (struct cell_box){{10, 20, 10}, {11, 26, 11}}, MATERIAL_BARK);
    show_slab(scene, near_key);
}

TEST(a_sunken_box_can_rise_but_not_fall) {
    struct query_scene scene = {0};
    build_floor(&scene);
    const double at[3] = {40, 20.5, 40}, half[3] = {0.3, 0.9, 0.3};
    sprawl_hit hit;
    assert_int_equal(query_sweep(&scene, at, half, (double[]){0, -9, 0}, &hit), SPRAWL_HIT);
    assert_true(hit.at[1] == at[1] && hit.normal[1] == 1);
    assert_int_equal(query_sweep(&scene, at, half, (double[]){3, 0, 0}, &hit), SPRAWL_MISS);
    assert_int_equal(query_sweep(&scene, at, half, (double[]){0, 1, 0}, &hit), SPRAWL_MISS);
    scene_free(&scene);
}

TEST(the_ground_is_found_under_leaves_and_trunks_and_over_caves) {
    struct query_scene scene = {0};
    build_floor(&scene);
    for (int place = 0; place < 64 * 2; place++) {
        double y;
        assert_int_equal(query_ground(&scene, place / 2.0, place / 2.0, &y), SPRAWL_HIT);
        assert_true(y == 20);
    }
    double y;
    assert_int_equal(query_ground(&scene, -1e-300, 0, &y), SPRAWL_NOT_LOADED);
    assert_true(isnan(y));
    scene_free(&scene);
}

// Leaves that lie against a slope have no face where they end, and pass for ground.
TEST(in_a_wood_the_ground_is_seldom_too_high_and_never_too_low) {
    struct world world = numbered_world(1, settings_with(PRESET_TERRAIN));
    struct generator *generator = generator_create(&world, vector_path_best());
    struct rng rng = {5};
    int asked = 0, too_high = 0;
    for (int wood = 0; wood < 4; wood++) {
        struct place place = place_in_biome(generator, &rng, "forest");
        struct key key = key_at(0, place.x, place.z);
        struct query_scene scene = {0};
        scene_show(&scene, world_build_chunk(generator, key));
        for (int cell = 0; cell < CHUNK_CELLS * CHUNK_CELLS; cell += 7, asked++) {
            int32_t x = key_origin_x(key) + cell % CHUNK_CELLS;
            int32_t z = key_origin_z(key) + cell / CHUNK_CELLS;
            double y, truth = world_locate(generator, x, z).ground_y;
            assert_int_equal(query_ground(&scene, x, z, &y), SPRAWL_HIT);
            assert_true(y >= truth && y <= truth + 4);
            too_high += y > truth;
        }
        scene_free(&scene);
    }
    assert_in_range(too_high, 0, asked / 50);
    generator_destroy(generator);
}

TEST(a_query_may_start_from_the_hit_that_it_fills) {
    struct query_scene scene = {0};
    build_floor(&scene);
    const double half[3] = {0.25, 0.25, 0.25};
    sprawl_hit hit = {.at = {8.5, 22, 8.5}, .normal = {0, -1, 0}};
    assert_int_equal(query_ray(&scene, hit.at, hit.normal, 99, &hit), SPRAWL_HIT);
    assert_int_equal(query_ray(&scene, hit.at, hit.normal, 99, &hit), SPRAWL_HIT);
    assert_true(hit.at[1] == 24 && hit.distance == 4);
    assert_int_equal(query_sweep(&scene, hit.at, half, hit.normal, &hit), SPRAWL_MISS);
    assert_true(hit.at[1] == 23 && hit.distance == 1);
    scene_free(&scene);
}

TEST(no_motion_is_so_large_that_a_box_passes_the_floor) {
    struct query_scene scene = {0};
    build_floor(&scene);
    const double at[3] = {40, 30, 40}, half[3] = {1, 1, 1};
    for (int power = 4; power <= 1024; power += 4) {
        sprawl_hit hit;
        const double motion[3] = {0, -exp2(power), 0};
        assert_int_not_equal(query_sweep(&scene, at, half, motion, &hit), SPRAWL_MISS);
        assert_true(hit.at[1] > 20.998 && hit.at[1] <= at[1]);
    }
    scene_free(&scene);
}

TEST(nothing_passes_where_chunks_have_not_arrived) {
    struct query_scene scene = {0};
    const double at[3] = {40, 30, 40}, half[3] = {1, 1, 1};
    sprawl_hit hit;
    assert_int_equal(query_sweep(&scene, at, half, (double[]){0, -1, 0}, &hit), SPRAWL_NOT_LOADED);
    assert_memory_equal(hit.at, at, sizeof at);
    assert_int_equal(query_ray(&scene, at, (double[]){0, -1, 0}, 1, &hit), SPRAWL_NOT_LOADED);

    build_floor(&scene);
    assert_int_equal(query_sweep(&scene, at, half, (double[]){1e12, 0, 0}, &hit),
                     SPRAWL_NOT_LOADED);
    assert_true(fabs(hit.at[0] - 63) < 1e-9 && hit.normal[0] == -1);
    const double edge[3] = {hit.at[0], hit.at[1], hit.at[2]};
    assert_int_equal(query_sweep(&scene, edge, half, (double[]){0, 0, 5}, &hit), SPRAWL_MISS);
    assert_int_equal(query_ray(&scene, at, (double[]){0, 0, -2}, 99, &hit), SPRAWL_NOT_LOADED);
    assert_true(hit.distance == 40);
    assert_int_equal(query_ray(&scene, at, (double[]){0, 1, 0}, INFINITY, &hit), SPRAWL_MISS);
    const double beyond[3] = {2e9, 0, 0};
    assert_int_equal(query_ray(&scene, beyond, at, 1, &hit), SPRAWL_NOT_LOADED);
    scene_free(&scene);
}

TEST(numbers_that_make_no_sense_move_nothing) {
    struct query_scene scene = {0};
    build_floor(&scene);
    const double at[3] = {40, 30, 40}, zero[3] = {0}, broken[3] = {0, NAN, 0};
    sprawl_hit hit;
    assert_int_equal(query_ray(&scene, at, zero, 99, &hit), SPRAWL_MISS);
    assert_int_equal(query_ray(&scene, broken, at, 99, &hit), SPRAWL_MISS);
    assert_int_equal(query_sweep(&scene, at, zero, zero, &hit), SPRAWL_MISS);
    assert_int_equal(query_sweep(&scene, at, zero, broken, &hit), SPRAWL_NOT_LOADED);
    assert_memory_equal(hit.at, at, sizeof at);
    assert_int_equal(query_ground(&scene, NAN, INFINITY, &(double){0}), SPRAWL_NOT_LOADED);
    scene_free(&scene);
}

RUN_TESTS(cmocka_unit_test(a_ray_stops_at_the_first_solid_cell),
          cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
          cmocka_unit_test(a_box_stops_just_where_it_touches_at_any_speed),
          cmocka_unit_test(a_box_that_slides_on_and_on_neither_sticks_nor_sinks),
          cmocka_unit_test(a_sunken_box_can_rise_but_not_fall),
          cmocka_unit_test(the_ground_is_found_under_leaves_and_trunks_and_over_caves),
          cmocka_unit_test(in_a_wood_the_ground_is_seldom_too_high_and_never_too_low),
          cmocka_unit_test(a_query_may_start_from_the_hit_that_it_fills),
          cmocka_unit_test(no_motion_is_so_large_that_a_box_passes_the_floor),
          cmocka_unit_test(nothing_passes_where_chunks_have_not_arrived),
          cmocka_unit_test(numbers_that_make_no_sense_move_nothing))
