// Queries in generated cities and mountains, against a search of every polygon.
#include <math.h>

#include "client/lib/query/query.h"
#include "common/basics.h"
#include "common/shapes/works.h"
#include "server/world/world.h"
#include "tests/support/buildings.h"
#include "tests/support/scenery.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

// A chunk of TOP_LEVEL, shown in ever finer pieces towards its least corner, where four of level 0
// lie. So there are seams between voxels, between grids, and between the two.
enum { TOP_LEVEL = 5 };

struct area {
    struct world world;
    struct generator *generator;
    struct query_scene scene;
    struct rng rng;
    double x, z;
};

static struct area *place_create(enum preset preset, const char *seed) {
    struct area *place = calloc(1, sizeof *place);
    struct world_settings settings = settings_with(preset);
    settings.sea_percent = settings.park_percent = 0;
    place->world = world_from(seed, settings);
    place->generator = generator_create(&place->world, vector_path_best());
    struct spawn spawn = world_spawn(place->generator);
    struct key key = key_at(TOP_LEVEL, spawn.at[0], spawn.at[2]);
    place->x = key_origin_x(key);
    place->z = key_origin_z(key);
    for (; key.level > 0; key = key_child(key, 0))
        for (int quarter = key.level > 1; quarter < 4; quarter++)
            scene_show(&place->scene, world_build_chunk(place->generator, key_child(key, quarter)));
    return place;
}

static void place_destroy(struct area *place) {
    scene_free(&place->scene);
    generator_destroy(place->generator);
    free(place);
}

static void pick_point(struct area *place, double within, double above, double at[3]) {
    at[0] = place->x + real_between(&place->rng, 4, within - 4);
    at[2] = place->z + real_between(&place->rng, 4, within - 4);
    query_ground(&place->scene, at[0], at[2], &at[1]);
    at[1] += above;
}

static void aim(const double from[3], const double to[3], double direction[3]) {
    double length = hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = (to[axis] - from[axis]) / length;
}

static void try_polygon(void *probe, const struct polygon *polygon) {
    probe_ray_meets(probe, polygon);
}

// With no tree of boxes, and with every skirt.
static double search_everything(struct query_scene *scene, struct probe ray) {
    const struct probe everywhere = {.half_size = {1e6, 1e6, 1e6}};
    for (size_t i = 0; i < scene_count(scene); i++) {
        const struct chunk *chunk = scene_chunks(scene)[i]->data;
        struct probe local = probe_in_chunk(ray, chunk->key);
        struct polygon_sink sink = {try_polygon, &local};
        for (int group = 0; group < QUAD_GROUPS; group++) {
            for (uint32_t quad = 0; quad < chunk->quads[group].count; quad++)
                shape_quad(chunk, group, quad, sink);
            if (quad_axes(group).normal != 1)
                shape_skirt(chunk, group, 1, sink);
        }
        for (int square = 0; chunk->grid && square < CHUNK_CELLS * CHUNK_CELLS; square++)
            shape_grid_square(chunk, square % CHUNK_CELLS, square / CHUNK_CELLS, 1, sink);
        shape_works(chunk, sink);
        for (uint32_t building = 0; building < chunk->building_count; building++)
            shape_building(chunk->key, &chunk->buildings[building],
                           chunk->key.level ? BUILDING_FULL : BUILDING_CLOSE, sink);
        for (uint32_t prop = 0; prop < chunk->prop_count; prop++)
            if (models_get(&scene->models, chunk->props[prop].model))
                models_shape_prop(&scene->models, chunk, &chunk->props[prop], &everywhere, sink);
        ray.until = local.until;
    }
    return ray.until;
}

TEST(the_trees_of_boxes_lose_no_polygon) {
    for (enum preset preset = PRESET_CITY; preset <= PRESET_TERRAIN; preset++) {
        struct area *place = place_create(preset, "rays");
        for (int trial = 0; trial < 6; trial++) {
            struct probe ray = {.until = 1e4};
            double target[3];
            pick_point(place, 128, 3 << trial, ray.from);
            pick_point(place, 64 << trial, -1, target);
            aim(ray.from, target, ray.motion);
            sprawl_hit hit;
            assert_int_equal(query_ray(&place->scene, ray.from, ray.motion, 1e4, &hit), SPRAWL_HIT);
            assert_true(fabs(hit.distance - search_everything(&place->scene, ray)) < 1e-6);
        }
        place_destroy(place);
    }
}

TEST(the_trees_of_boxes_lose_no_triangle_of_a_prop) {
    struct rng rng = {1};
    int hits = 0;
    for (int model = 0; model < BUILT_IN_MODELS; model++) {
        struct query_scene scene = {0};
        struct prop prop = {
            32 * FINE_PER_METRE,   0, 32 * FINE_PER_METRE, model, model * 37, 40 + model % 17 * 5,
            .pitch = model % 3 * 9};
        scene_show(
            &scene,
            &(struct chunk){.bounds = {{0, -9, 0}, {64, 64, 64}}, .prop_count = 1, .props = &prop});
        for (int trial = 0; trial < 20; trial++) {
            struct probe ray = {.from = {32 + 20 * sin(trial), 4, 32 + 20 * cos(trial)},
                                .until = 25};
            double target[3] = {real_between(&rng, 31, 33), 0, 32};
            target[1] = real_between(&rng, 0, 2);
            aim(ray.from, target, ray.motion);
            sprawl_hit hit;
            hits += query_ray(&scene, ray.from, ray.motion, ray.until, &hit) == SPRAWL_HIT;
            assert_true(fabs(hit.distance - search_everything(&scene, ray)) < 1e-6);
        }
        scene_free(&scene);
    }
    assert_true(hits > 50);
}

TEST(no_ray_slips_between_two_levels) {
    struct area *place = place_create(PRESET_TERRAIN, "seams");
    int steps = 0;
    for (int trial = 0; trial < 600; trial++) {
        // From just above the ground on one side of a seam, to just under it on the other.
        double seam = place->x + (128 << trial % 4), way = trial / 4 % 2 ? 0.01 : -0.01;
        double from[3] = {seam - way, 0, place->z + real_between(&place->rng, 1, 127)}, beyond;
        query_ground(&place->scene, from[0], from[2], &from[1]);
        query_ground(&place->scene, seam + way, from[2], &beyond);
        if (beyond < from[1] + 0.2)
            continue;
        from[1] += 0.1;
        sprawl_hit hit;
        assert_int_equal(query_ray(&place->scene, from, (double[]){way, 0, 0}, 0.02, &hit),
                         SPRAWL_HIT);
        steps++;
    }
    assert_true(steps > 50);
    place_destroy(place);
}

TEST(the_ground_is_where_the_generator_says) {
    for (enum preset preset = PRESET_CITY; preset <= PRESET_TERRAIN; preset++) {
        struct area *place = place_create(preset, "ground");
        int agreed = 0;
        for (int trial = 0; trial < 100; trial++) {
            double at[3], y;
            pick_point(place, 128, 0, at);
            assert_int_equal(query_ground(&place->scene, at[0], at[2], &y), SPRAWL_HIT);
            int32_t bed =
                world_locate(place->generator, (int32_t)floor(at[0]), (int32_t)floor(at[2]))
                    .ground_y;
            agreed += preset == PRESET_CITY ? fabs(y - bed) < 1 : y == bed; // a city's is rounded
        }
        assert_in_range(agreed, 95, 100); // leaves that lie against a slope hide its height
        double estimate;
        assert_int_equal(query_ground(&place->scene, place->x + 900, place->z, &estimate),
                         SPRAWL_NOT_LOADED);
        assert_true(fabs(estimate -
                         world_locate(place->generator, place->x + 900, place->z).ground_y) < 40);
        place_destroy(place);
    }
}

TEST(the_ground_of_a_street_is_where_a_ray_meets_it) {
    struct area *place = place_create(PRESET_CITY, "ground");
    int streets = 0;
    for (int trial = 0; trial < 300; trial++) {
        double at[3], y;
        sprawl_hit hit;
        pick_point(place, 128, 700, at);
        query_ray(&place->scene, at, (double[]){0, -1, 0}, 1e4, &hit);
        if (built_in_catalogue.materials[hit.material].label != LABEL_ROAD)
            continue;
        streets++;
        assert_int_equal(query_ground(&place->scene, at[0], at[2], &y), SPRAWL_HIT);
        assert_true(fabs(y - hit.at[1]) < 0.003);
    }
    assert_true(streets > 10);
    place_destroy(place);
}

TEST(a_box_flies_over_coarse_chunks_but_does_not_land_on_them) {
    struct area *place = place_create(PRESET_TERRAIN, "coarse");
    const double from[3] = {place->x + 1500, WORLD_TOP - 10, place->z + 1500}, half[3] = {2, 2, 2};
    sprawl_hit hit;
    assert_int_equal(query_sweep(&place->scene, from, half, (double[]){-999, 0, -99}, &hit),
                     SPRAWL_MISS);
    assert_int_equal(query_sweep(&place->scene, from, half, (double[]){0, -1e5, 0}, &hit),
                     SPRAWL_NOT_LOADED);
    assert_true(hit.normal[1] == 1);
    assert_true(hit.at[1] > world_locate(place->generator, from[0], from[2]).ground_y);
    place_destroy(place);
}

// A tower that stands mostly in the next chunk, a car, and water.
static void build_street(struct query_scene *scene, struct key key, int sides) {
    struct building tower = regular_building(20, sides, 20);
    tower.x = 60 * FINE_PER_METRE;
    tower.z = 32 * FINE_PER_METRE;
    tower.yaw = (17 + 180 / sides) * HEADING_TURN / FULL_TURN;
    struct prop car = {.x = 10 * FINE_PER_METRE,
                       .z = 32 * FINE_PER_METRE,
                       .model = MODEL_CAR_SEDAN,
                       .yaw = 20,
                       .scale = PROP_UNIT_SCALE};
    struct chunk chunk = {.key = key,
                          .bounds = {{0, 0, 0}, {81, 84, 64}},
                          .building_count = 1,
                          .buildings = &tower,
                          .prop_count = 1,
                          .props = &car};
    chunk.quads[FACE_WATER] = (struct quads){1,
                                             &(int16_t){-1},
                                             &(uint8_t){0},
                                             &(uint8_t){0},
                                             &(uint8_t){8},
                                             &(uint8_t){8},
                                             &(uint8_t){MATERIAL_WATER}};
    scene_show(scene, &chunk);
    scene_show(scene, &(struct chunk){.key = {0, key.x + 1, key.z}});
}

TEST(a_box_slides_round_a_tower_that_leans_in_from_next_door) {
    const struct key key = {0, -15625000, 15625000};
    const double x = key_origin_x(key), z = key_origin_z(key), half[3] = {0.4, 0.9, 0.4};
    for (int sides = 3; sides <= 30; sides += sides == 6 ? 24 : 1) {
        struct query_scene scene = {0};
        build_street(&scene, key, sides);
        sprawl_hit hit;
        assert_int_equal(query_sweep(&scene, (double[]){x + 120, 30, z + 36}, half,
                                     (double[]){-1e9, 0, 0}, &hit),
                         SPRAWL_HIT);
        assert_true(hit.at[0] > x + 65 && hit.instance != 0);
        assert_int_equal(material_info[hit.material].label, LABEL_BUILDING);

        for (int frame = 0; hit.at[0] > x + 35; frame++) {
            assert_true(frame < 2000);
            double motion[3] = {-0.2, 0, 0};
            for (int contacts = 0; query_sweep(&scene, (double[]){hit.at[0], hit.at[1], hit.at[2]},
                                               half, motion, &hit) != SPRAWL_MISS;
                 contacts++) {
                assert_true(contacts < 2);
                double into = motion[0] * hit.normal[0] + motion[2] * hit.normal[2];
                motion[0] -= into * hit.normal[0];
                motion[2] -= into * hit.normal[2];
            }
            assert_true(hypot(hit.at[0] - x - 60, hit.at[2] - z - 32) > 20 * cos(M_PI / sides));
        }
        scene_free(&scene);
    }
}

TEST(a_car_stops_a_box_and_water_only_a_ray) {
    struct query_scene scene = {0};
    build_street(&scene, (struct key){0}, 4);
    const double half[3] = {0.3, 0.9, 0.3}, over_water[3] = {4, 9, 4}, down[3] = {0, -20, 0};
    sprawl_hit hit;
    assert_int_equal(
        query_sweep(&scene, (double[]){10, 0.9, 50}, half, (double[]){0, 0, -40}, &hit),
        SPRAWL_HIT);
    assert_int_equal(material_info[hit.material].label, LABEL_CAR);
    assert_true(hit.at[2] > 33 && hit.at[2] < 36 && hit.instance != 0);
    assert_int_equal(query_sweep(&scene, over_water, half, down, &hit), SPRAWL_MISS);
    assert_int_equal(query_ray(&scene, over_water, down, 99, &hit), SPRAWL_HIT);
    assert_true(hit.material == MATERIAL_WATER && hit.distance == 9);
    scene_free(&scene);
}

RUN_TESTS(cmocka_unit_test(the_trees_of_boxes_lose_no_polygon),
          cmocka_unit_test(the_trees_of_boxes_lose_no_triangle_of_a_prop),
          cmocka_unit_test(no_ray_slips_between_two_levels),
          cmocka_unit_test(the_ground_is_where_the_generator_says),
          cmocka_unit_test(the_ground_of_a_street_is_where_a_ray_meets_it),
          cmocka_unit_test(a_box_flies_over_coarse_chunks_but_does_not_land_on_them),
          cmocka_unit_test(a_box_slides_round_a_tower_that_leans_in_from_next_door),
          cmocka_unit_test(a_car_stops_a_box_and_water_only_a_ray))
