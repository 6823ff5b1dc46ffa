// The ship and the walker in a real world, with chunks that arrive as they move.
#include "client/app/stream/chunk_set.h"
#include "client/app/stream/connection.h"
#include "client/render/scene/columns.h"
#include "common/shapes.h"
#include "tests/support/playground.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define STILL ((struct controls){0})
#define UP ((struct controls){.move.y = 1})

enum { VIEW_DISTANCE = 250, FRAME_RATE = 10, CLIMBS_TO_A_CHUNK = 2 };

static struct test_server server;
static struct connection connection;
static struct chunk_set shown;

static int open_world(void **state) {
    (void)state;
    server = START_SERVER("--seed", "teardown");
    return !connection_open(&connection, &(struct world_options){.address = server.address.text},
                            FOR_FILES, DEFAULT_TIMEOUT, &(struct error){0});
}

static int close_world(void **state) {
    (void)state;
    chunk_set_free(&shown);
    connection_close(&connection);
    test_server_stop(&server);
    return 0;
}

static void fetch_view(struct pilot *pilot) {
    camera_aim(&pilot->camera, VIEW_DISTANCE, connection.client);
    assert_true(connection_complete(&connection, DEFAULT_TIMEOUT,
                                    (struct change_sink){chunk_set_take, &shown},
                                    &(struct error){0}));
    pilot->view_is_complete = true;
}

static void run(struct pilot *pilot, struct controls controls, double seconds) {
    for (int frame = 0; frame < seconds * FRAME_RATE; frame++) {
        fetch_view(pilot);
        pilot_advance(pilot, &controls, 1.0 / FRAME_RATE);
    }
}

static struct pilot start_at(vector place, struct look look, bool on_foot) {
    struct camera camera = {.fov = 70};
    camera_move_to(&camera, place);
    camera_set_look(&camera, look);
    struct pilot pilot = pilot_at(camera, VIEW_DISTANCE, connection.client);
    if (on_foot)
        pilot_walk(&pilot);
    run(&pilot, STILL, on_foot ? 3 : 0.3);
    assert_true(pilot.placed);
    return pilot;
}

static vector near(vector place, double reach, struct rng *rng) {
    for (int axis = 0; axis < 3; axis++)
        place.axis[axis] += real_between(rng, -reach, reach);
    return place;
}

// By the chunks' solid cells, which the bodies do not use.
static bool box_is_in_rock(vector centre, vector half_size) {
    bool solid = false;
    for (int corner = 0; corner < 8; corner++) {
        int cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = (int)floor(centre.axis[axis] +
                                    (corner >> axis & 1 ? 0.99 : -0.99) * half_size.axis[axis]);
        struct key key = key_at(0, cell[0], cell[2]);
        size_t i = 0;
        while (!key_equals(shown.chunks[i]->key, key))
            assert_true(++i < shown.count);
        struct columns *columns = columns_of(shown.chunks[i]);
        solid |= column_is_solid(
            column_at(columns, cell[0] - key_origin_x(key), cell[2] - key_origin_z(key)), cell[1]);
        free(columns);
    }
    return solid;
}

static void assert_it_can_walk_away(const struct pilot *pilot) {
    double farthest = 0;
    for (int yaw = 0; yaw < 360; yaw += 90) {
        struct pilot trial = *pilot;
        pilot_run(&trial, (struct controls){.move = yaw_direction(yaw)}, 0.5, FRAME_RATE);
        farthest = fmax(farthest,
                        vector_length(vector_subtract(trial.walker.centre, pilot->walker.centre)));
    }
    assert_true(farthest > 1);
}

TEST(from_the_air_round_the_spawn_a_walker_lands_on_dry_ground_nearby) {
    struct rng rng = {1};
    vector spawn = vector_of(connection.status.spawn); // which may be out at sea
    vector shore = start_at(spawn, (struct look){0}, true).walker.centre;
    assert_true(hypot(shore.x - spawn.x, shore.z - spawn.z) < 1000);
    for (int i = 0; i < 16; i++) {
        vector start = near(VECTOR(shore.x, spawn.y, shore.z), 35, &rng);
        struct pilot pilot = start_at(start, (struct look){0}, true);
        vector eye = vector_of(pilot.camera.at);
        assert_true(hypot(eye.x - start.x, eye.z - start.z) < 60);

        double ground;
        assert_int_equal(sprawl_ground_height(connection.client, eye.x, eye.z, &ground),
                         SPRAWL_HIT);
        assert_true(ground >= 0);
        assert_near(eye.y - WALKER_EYE_HEIGHT, ground + 0.5, 0.51); // perhaps on a step's edge
        assert_it_can_walk_away(&pilot);
    }
}

TEST(a_start_in_a_mountain_is_lifted_to_free_space) {
    static const vector starts[] = {
        {{-3168, 100, -20201}}, {{-3168, 192.5, -20201}}, {{-3168, -5000, -20201}}};
    struct rng rng = {2};
    for (size_t i = 0; i < 20; i++) {
        vector start = i < COUNT_OF(starts) ? starts[i] : near(starts[1], 15, &rng);
        struct pilot ship = start_at(start, (struct look){0}, false);
        assert_false(box_is_in_rock(vector_of(ship.camera.at), SHIP_HALF_SIZE));
        assert_true(ship.camera.at[1] > start.y - SHIP_HALF_SIZE.y);

        struct pilot walker = start_at(start, (struct look){0}, true);
        assert_false(box_is_in_rock(walker.walker.centre, WALKER_HALF_SIZE));
        assert_true(walker.walker.on_ground && walker.camera.at[1] > 150);
        assert_it_can_walk_away(&walker);
    }
}

// Straight at each building from one side, and then up its wall.
static int climb_buildings(const struct chunk *chunk, struct rng *rng) {
    int climbed = 0;
    for (uint32_t i = 0; i < MIN(chunk->building_count, CLIMBS_TO_A_CHUNK); i++) {
        const struct building *building = &chunk->buildings[i];
        vector middle = VECTOR(key_origin_x(chunk->key) + (double)building->x / FINE_PER_METRE,
                               (double)building->y / FINE_PER_METRE + 2,
                               key_origin_z(chunk->key) + (double)building->z / FINE_PER_METRE);
        struct look look = {real_between(rng, 0, 360), 0, 0};
        double radius = (double)building_reach(building) / FINE_PER_METRE;
        vector outside = vector_add(middle, vector_scale(yaw_direction(look.yaw), -radius - 1.5));
        double roof = (double)(building->y + building_height(building)) / FINE_PER_METRE;

        sprawl_hit hit;
        if (sprawl_sweep_box(connection.client, outside.axis, SHIP_HALF_SIZE.axis,
                             vector_subtract(middle, outside).axis, &hit) == SPRAWL_NOT_LOADED)
            continue;
        vector start = vector_of(hit.at);

        struct camera camera = {.fov = 70};
        camera_move_to(&camera, start);
        camera_set_look(&camera, look);
        struct pilot pilot = pilot_at(camera, VIEW_DISTANCE, connection.client);
        pilot.ship.speed = real_between(rng, 10, 60);
        pilot_run(&pilot, UP, 2 + (roof - start.y) / pilot.ship.speed, 30);
        if (pilot.camera.at[1] < roof) {
            // Under a tree there may be no short way round.
            sprawl_sweep_box(connection.client, pilot.camera.at, SHIP_HALF_SIZE.axis, WORLD_UP.axis,
                             &hit);
            assert_int_not_equal(material_info[hit.material].label, LABEL_BUILDING);
            continue;
        }

        // From inside, it comes out on the roof.
        camera_move_to(&camera, middle);
        if (!ship_place(&camera, connection.client))
            continue; // at the edge of full detail
        assert_true(camera.at[1] > roof);
        climbed++;
    }
    return climbed;
}

TEST(the_ship_rises_past_every_eave_cornice_and_canopy) {
    struct pilot pilot =
        start_at(VECTOR(-6163.5, 5, -20196.59), (struct look){274.8, -5, 0}, false);
    struct rng rng = {3};
    int climbed = 0;
    for (size_t i = 0; i < shown.count; i++)
        if (shown.chunks[i]->key.level == 0)
            climbed += climb_buildings(shown.chunks[i], &rng);
    assert_true(climbed > 20);

    run(&pilot, UP, 1);
    assert_true(pilot.camera.at[1] > 30);
}

TEST(a_start_in_a_car_is_lifted_and_one_under_a_tree_or_a_lamp_is_left_alone) {
    start_at(VECTOR(-4862.5, 8, -18963.5), (struct look){0}, false);
    int cars = 0, sheltered = 0;
    for (size_t i = 0; i < shown.count; i++) {
        const struct chunk *chunk = shown.chunks[i];
        for (uint32_t p = 0; chunk->key.level == 0 && p < chunk->prop_count; p++) {
            const struct prop *prop = &chunk->props[p];
            enum label label = model_material(&built_in_catalogue, prop->model)->label;
            vector foot =
                vector_add(VECTOR(key_origin_x(chunk->key), 0, key_origin_z(chunk->key)),
                           vector_scale(VECTOR(prop->x, prop->y, prop->z), 1.0 / FINE_PER_METRE));
            bool is_car = label == LABEL_CAR;
            vector eye = vector_add(foot, is_car ? VECTOR(0, 0.8, 0) : VECTOR(0.8, 1.6, 0));
            struct camera camera = {.at = {eye.x, eye.y, eye.z}};
            struct walker walker;
            if (!walker_place(&walker, &camera, connection.client))
                continue;

            if (is_car) {
                assert_true(camera.at[1] > foot.y + 1 + WALKER_EYE_HEIGHT);
                cars++;
            } else if (prop->model == MODEL_LAMP || prop->model == MODEL_TREE_ROUND) {
                assert_near(camera.at[1], eye.y, 1.01);
                sheltered++;
            }
        }
    }
    assert_true(cars > 20 && sheltered > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_the_air_round_the_spawn_a_walker_lands_on_dry_ground_nearby),
        cmocka_unit_test(a_start_in_a_mountain_is_lifted_to_free_space),
        cmocka_unit_test(the_ship_rises_past_every_eave_cornice_and_canopy),
        cmocka_unit_test(a_start_in_a_car_is_lifted_and_one_under_a_tree_or_a_lamp_is_left_alone),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
