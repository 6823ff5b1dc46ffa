// A capture's files against the library's ray casts, through nothing but the camera file.
#include <stb/stb_image.h>
#include <stdio.h>
#include <unistd.h>

#include "client/app/check/rays.h"
#include "client/app/command.h"
#include "client/app/poses/sampler.h"
#include "client/app/stream/chunk_set.h"
#include "client/app/system/files.h"
#include "client/lib/space.h"
#include "common/material.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum { WIDTH = 80, HEIGHT = 50, PIXELS = WIDTH * HEIGHT, NPY_HEADER = 128, VIEW_DISTANCE = 150 };

struct capture {
    cJSON *camera;
    float depth[PIXELS];
    uint64_t instances[PIXELS];
    uint8_t labels[PIXELS];
};

static struct error error;

static struct buffer take_file(const char *path) {
    struct buffer file = {0};
    assert_true(file_read(path, 1, &file, &error));
    unlink(path);
    return file;
}

static void take_array(const char *path, void *array, size_t size) {
    struct buffer file = take_file(path);
    assert_int_equal(file.size, NPY_HEADER + size);
    memcpy(array, file.bytes + NPY_HEADER, size);
    buffer_free(&file);
}

static void run_capture(char *address, const struct pose *pose, struct capture *capture) {
    char folder[] = "/tmp/sprawl-test-XXXXXX", at[99], look[99];
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    snprintf(at, sizeof at, "%f,%f,%f", pose->at[0], pose->at[1], pose->at[2]);
    snprintf(look, sizeof look, "%f,%f,%f", pose->look.yaw, pose->look.pitch, pose->look.roll);
    assert_int_equal(capture_command.run(
                         (char *[]){address, "--at", at, "--look", look, "--size=80x50", "--fov=10",
                                    "--view-distance=150", "--depth=depth", "--labels=labels",
                                    "--instances=instances", "--camera=camera", NULL}),
                     0);

    take_array("depth", capture->depth, sizeof capture->depth);
    take_array("instances", capture->instances, sizeof capture->instances);
    struct buffer camera = take_file("camera"), png = take_file("labels");
    capture->camera = cJSON_ParseWithLength((char *)camera.bytes, camera.size);
    uint8_t *labels =
        stbi_load_from_memory(png.bytes, (int)png.size, &(int){0}, &(int){0}, NULL, 1);
    memcpy(capture->labels, labels, PIXELS);
    free(labels);
    buffer_free(&png);
    buffer_free(&camera);
    assert_int_equal(rmdir(folder), 0);
}

static double entry(const struct capture *capture, const char *matrix, int row, int column) {
    const cJSON *rows = cJSON_GetObjectItem(capture->camera, matrix);
    return cJSON_GetArrayItem(cJSON_GetArrayItem(rows, row), column)->valuedouble;
}

static vector column(const struct capture *capture, int index) {
    return VECTOR(entry(capture, "cam_to_world", 0, index),
                  entry(capture, "cam_to_world", 1, index),
                  entry(capture, "cam_to_world", 2, index));
}

// One metre deep.
static vector ray_of(const struct capture *capture, int u, int v) {
    double x = (u - entry(capture, "K", 0, 2)) / entry(capture, "K", 0, 0);
    double y = (v - entry(capture, "K", 1, 2)) / entry(capture, "K", 1, 1);
    return vector_add(
        vector_add(vector_scale(column(capture, 0), x), vector_scale(column(capture, 1), y)),
        column(capture, 2));
}

struct tally {
    int hits, agreed, instanced;
};

static void compare(struct capture *capture, sprawl_client *client, struct tally *tally) {
    struct layers layers = {capture->depth, capture->labels, capture->instances};
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        vector ray = ray_of(capture, pixel % WIDTH, pixel / WIDTH);
        struct ray_sample sample = ray_sample_cast(client, column(capture, 3), ray);
        if (sample.label == LABEL_SKY || sample.depth > VIEW_DISTANCE)
            continue;
        struct layer_faults faults = ray_sample_compare(&sample, &layers, pixel, 1e-3);
        tally->hits++;
        tally->instanced += sample.instance != 0;
        tally->agreed += !faults.depth && !faults.label && !faults.instance;
    }
}

TEST(reprojected_depth_labels_and_instances_agree_with_ray_casts_far_from_the_origin) {
    struct test_server server = START_SERVER("--preset", "city");
    struct connection connection;
    assert_true(connection_open(&connection,
                                &(struct world_options){.address = server.address.text}, FOR_FILES,
                                DEFAULT_TIMEOUT, &error));
    struct pose_list list;
    assert_true(poses_sample(
        &connection, &(struct pose_request){3, false, "", {1e9, -1e9}, 2000, DEFAULT_TIMEOUT},
        &list, &error));

    struct tally tally = {0};
    for (size_t i = 0; i < list.count; i++) {
        struct pose pose = list.poses[i].pose;
        pose.look = (struct look){pose.look.yaw + 12, -2, 10};
        static struct capture capture;
        run_capture(server.address.text, &pose, &capture);
        pose_aim(&pose, VIEW_DISTANCE, connection.client);
        assert_true(
            connection_complete(&connection, DEFAULT_TIMEOUT, (struct change_sink){0}, &error));
        compare(&capture, connection.client, &tally);
        cJSON_Delete(capture.camera);
    }
    // A ray and a pixel may part at an outline. Half a pixel's shift parts them on all level
    // ground.
    assert_in_range(tally.instanced, PIXELS / 10, tally.hits - PIXELS / 2);
    assert_in_range(tally.agreed, tally.hits * 95 / 100, tally.hits);

    pose_list_free(&list);
    connection_close(&connection);
    test_server_stop(&server);
}

// No car stands in the pose's way, and those parked just to its right face with it. Counts those.
static int check_cars(const struct chunk *chunk, const struct pose *pose) {
    int count = 0;
    for (const struct prop *car = chunk->props; car < chunk->props + chunk->prop_count; car++) {
        vector offset =
            VECTOR(key_origin_x(chunk->key) + (double)car->x / FINE_PER_METRE - pose->at[0], 0,
                   key_origin_z(chunk->key) + (double)car->z / FINE_PER_METRE - pose->at[2]);
        double right = vector_dot(offset, yaw_direction(pose->look.yaw + 90));
        if (prop_material(chunk, car)->label != LABEL_CAR || vector_length(offset) > 7 ||
            fabs(right) > 3.5)
            continue;
        assert_true(right > 2);
        assert_true(
            vector_dot(yaw_direction(car->yaw * 360.0 / 256), yaw_direction(pose->look.yaw)) > 0.9);
        count++;
    }
    return count;
}

TEST(street_poses_stand_on_free_lanes_and_face_with_the_cars) {
    struct test_server server = START_SERVER("--preset", "city");
    struct connection connection;
    assert_true(connection_open(&connection,
                                &(struct world_options){.address = server.address.text}, FOR_FILES,
                                DEFAULT_TIMEOUT, &error));
    struct pose_list list;
    assert_true(poses_sample(
        &connection, &(struct pose_request){400, false, "", {-100, -100}, 150, DEFAULT_TIMEOUT},
        &list, &error));
    connection_close(&connection);

    assert_true(connection_open(&connection,
                                &(struct world_options){.address = server.address.text}, FOR_FILES,
                                DEFAULT_TIMEOUT, &error));
    struct chunk_set shown = {0};
    sprawl_pin(connection.client, &(sprawl_area){-320, -320, 128, 128, 0});
    assert_true(connection_complete(&connection, DEFAULT_TIMEOUT,
                                    (struct change_sink){chunk_set_take, &shown}, &error));

    int cars_beside = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct pose *pose = &list.poses[i].pose;
        sprawl_hit hit;
        assert_int_equal(
            sprawl_cast_ray(connection.client, pose->at, VECTOR(0, -1, 0).axis, 9, &hit),
            SPRAWL_HIT);
        assert_true(fabs(hit.distance - 1.6) < 0.02);
        assert_int_equal(built_in_catalogue.materials[hit.material].label, LABEL_ROAD);
        for (size_t c = 0; c < shown.count; c++)
            cars_beside += check_cars(shown.chunks[c], pose);
    }
    assert_true(cars_beside > 0);

    chunk_set_free(&shown);
    pose_list_free(&list);
    connection_close(&connection);
    test_server_stop(&server);
}

RUN_TESTS(cmocka_unit_test(
              reprojected_depth_labels_and_instances_agree_with_ray_casts_far_from_the_origin),
          cmocka_unit_test(street_poses_stand_on_free_lanes_and_face_with_the_cars))
