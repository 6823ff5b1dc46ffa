// A window's pacing of uploads, against a real server.
#include "client/app/stream/connection.h"
#include "client/app/stream/uploads.h"
#include "client/lib/clock.h"
#include "client/render/backend.h"
#include "tests/support/server.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { VIEW_METRES = 300, WATCHED_METRES = 96 };

struct watcher {
    struct test_server server;
    struct connection connection;
    struct uploads uploads;
};

static void move_to(struct watcher *watcher, double x, double y) {
    struct frame frame = studio_frame(x, y, 0, 0, -90);
    camera_aim(&frame.camera, VIEW_METRES, watcher->connection.client);
}

// How many of the renderer's chunks lie over a place.
static int chunks_over(const struct watcher *watcher, int32_t x, int32_t z) {
    int count = 0;
    FOR_EACH (struct scene_chunk *, chunk, &watcher->uploads.renderer->scene.chunks)
        count += (*chunk)->key_number == key_number(key_at((*chunk)->data->key.level, x, z));
    return count;
}

// A frame with no time to spare. Returns whether the view is complete on the screen.
static bool take_a_frame(struct watcher *watcher) {
    struct error error;
    const struct render_scene *scene = &watcher->uploads.renderer->scene;
    uint64_t before = scene->last_serial;
    uploads_pace(&watcher->uploads, watcher->connection.client, 0, clock_seconds);
    assert_in_range(scene->last_serial - before, 0, 1);
    if (scene->last_serial == before)
        sprawl_wait(watcher->connection.client, 0.01);
    assert_true(connection_check(&watcher->connection, &error));
    return watcher->connection.status.complete && watcher->uploads.renderer->uploaded.size == 0;
}

TEST(changes_take_a_frame_for_each_chunk_and_the_ground_stays_covered_once) {
    struct watcher watcher = {.server = START_SERVER("--preset", "terrain")};
    struct error error;
    struct studio studio = studio_open(QUALITY_LOW, USUAL_EXTRAS, NULL);
    watcher.uploads.renderer = studio.renderer;
    const struct render_scene *scene = &watcher.uploads.renderer->scene;
    assert_true(connection_open(&watcher.connection,
                                &(struct world_options){.address = watcher.server.address.text},
                                FOR_A_WINDOW, DEFAULT_TIMEOUT, &error));
    move_to(&watcher, 0, 9000);
    while (!take_a_frame(&watcher)) {
    }

    double ground;
    sprawl_ground_height(watcher.connection.client, 0, 0, &ground);
    move_to(&watcher, 0, ground);
    uint32_t most_waiting = 0;
    while (!take_a_frame(&watcher)) {
        most_waiting = MAX(most_waiting,
                           LIST_COUNT(struct scene_chunk *, &watcher.uploads.renderer->uploaded));
        for (int z = -WATCHED_METRES; z <= WATCHED_METRES; z += CHUNK_CELLS)
            for (int x = -WATCHED_METRES; x <= WATCHED_METRES; x += CHUNK_CELLS)
                assert_int_equal(chunks_over(&watcher, x, z), 1);
    }
    assert_true(most_waiting >= 3);
    assert_int_equal(LIST_COUNT(struct scene_chunk *, &scene->chunks),
                     watcher.connection.status.chunks_shown);

    // Closing part way through a change must leak nothing.
    move_to(&watcher, 200, ground);
    while (!take_a_frame(&watcher) && watcher.uploads.renderer->uploaded.size == 0) {
    }
    assert_true(watcher.uploads.renderer->uploaded.size > 0);
    uploads_close(&watcher.uploads);
    connection_close(&watcher.connection);
    test_server_stop(&watcher.server);
    assets_free(studio.assets);
}

RUN_TESTS(cmocka_unit_test(changes_take_a_frame_for_each_chunk_and_the_ground_stays_covered_once))
