// libsprawl's private worlds through its public header, with threads and without.
// Runs under ThreadSanitizer too.
#include <dirent.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "client/lib/compact.h"
#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static sprawl_client *(*const OPENERS[])(const char *const *, const sprawl_options *) = {
    sprawl_open_world, sprawl_open_world_without_threads};

static void look_from_the_spawn(sprawl_client *client) {
    sprawl_set_spawn_camera(client, &(sprawl_camera){.view_distance = 200}, SPRAWL_SPAWN_PLACE);
}

// Runs a client until it is complete or has failed, and returns a sum over the chunks that it
// added. The alarm ends a hung test, and measures nothing.
static uint64_t settle(sprawl_client *client, sprawl_status *status) {
    uint64_t sum = 0;
    alarm(120);
    do {
        sprawl_wait(client, 0.01);
        for (sprawl_change change; sprawl_poll(client, &change);) {
            for (uint32_t i = 0; i < change.added_count; i++)
                sum += hash_mix(chunk_quad_count(compact_chunk(change.added[i])));
            for (uint32_t i = 0; i < change.removed_count; i++)
                sum -= hash_mix(chunk_quad_count(compact_chunk(change.removed[i])));
        }
        sprawl_get_status(client, status);
    } while (!status->complete && status->state != SPRAWL_FAILED);
    return sum;
}

static int count_entries(const char *path) {
    int count = 0;
    DIR *folder = opendir(path);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

TEST(it_is_the_world_that_a_server_makes_of_the_same_settings) {
    struct test_server server = START_SERVER("--seed=--x", "--preset=city", "--park-percent=50");
    sprawl_status theirs, ours;
    sprawl_client *client = sprawl_connect(&(sprawl_options){.address = server.address.text});
    look_from_the_spawn(client);
    uint64_t contents = settle(client, &theirs);
    sprawl_close(client);
    test_server_stop(&server);

    const char *recipe = "{\"name\": \"green\", \"base\": \"city\", \"park_percent\": 50}";
    const char *settings[][9] = {
        {"seed", "--x", "preset", "city", "park-percent", "50", "threads", "3"},
        {"seed", "--x", "recipe-json", recipe},
    };
    for (size_t i = 0; i < COUNT_OF(OPENERS); i++) {
        client = OPENERS[i](settings[i], NULL);
        look_from_the_spawn(client);
        assert_int_equal(settle(client, &ours), contents);
        assert_string_equal(ours.recipe, i ? "green" : "city");
        assert_true(ours.complete && ours.state == SPRAWL_CONNECTED);
        assert_string_equal(ours.world_id, theirs.world_id);
        assert_memory_equal(ours.spawn, theirs.spawn, sizeof ours.spawn);

        sprawl_pin(client, &(sprawl_area){1e6, 0, 1e6, 0, 0});
        settle(client, &ours);
        assert_int_equal(ours.chunks_shown, theirs.chunks_shown + 1);
        sprawl_close(client);
    }
}

TEST(a_mistake_in_the_settings_is_named) {
    const char *const cases[][4] = {
        {"sead", "x", NULL, "unknown key \"sead\"; the keys are seed, preset,"},
        {"listen", "127.0.0.1:0", NULL, "unknown key"},
        {"sea-percent", "91", NULL, "\"sea-percent\": expected a whole number from 0 to 90"},
        {"seed", NULL, NULL, "\"seed\" has no value"},
        {"recipe-json", "{\"citys\": 1}", NULL, "recipe-json: unknown key \"citys\"; did you"},
        {"config", "/no/such.json", NULL, "/no/such.json: No such file"},
    };
    for (size_t i = 0; i < COUNT_OF(OPENERS) * COUNT_OF(cases); i++) {
        const char *const *settings = cases[i / COUNT_OF(OPENERS)];
        sprawl_client *client = OPENERS[i % COUNT_OF(OPENERS)](settings, NULL);
        sprawl_status status;
        look_from_the_spawn(client);
        settle(client, &status);
        assert_int_equal(status.state, SPRAWL_FAILED);
        assert_non_null(strstr(status.message, settings[3]));
        sprawl_close(client);
    }
}

TEST(without_threads_it_takes_none_and_works_only_when_it_is_given_time) {
    int threads = count_entries("/proc/self/task"), descriptors = count_entries("/proc/self/fd");
    sprawl_client *client = sprawl_open_world_without_threads(NULL, NULL);
    sprawl_status status;
    look_from_the_spawn(client);
    for (int steps = 0; steps < 10; steps++) {
        sprawl_get_status(client, &status);
        assert_in_range(status.chunks_received, 0, steps);
        sprawl_wait(client, 0);
    }
    assert_true(count_entries("/proc/self/task") <= threads);
    assert_int_equal(count_entries("/proc/self/fd"), descriptors);

    sprawl_wait(client, INFINITY);
    sprawl_get_status(client, &status);
    assert_true(status.in_view);
    sprawl_close(client);
}

TEST(it_may_be_closed_at_any_moment) {
    for (int pause_us = 0; pause_us < 100000; pause_us = 4 * pause_us + 100) {
        sprawl_client *client = sprawl_open_world(NULL, NULL);
        sprawl_set_camera(client, &(sprawl_camera){.view_distance = 16000});
        usleep(pause_us);
        sprawl_task task;
        assert_int_equal(sprawl_transport_next(client, 0, &task), SPRAWL_WAIT);
        sprawl_close(client);
    }
}

TEST(its_workers_take_no_signal) {
    sprawl_client *client = sprawl_open_world(NULL, NULL);
    look_from_the_spawn(client);
    settle(client, &(sprawl_status){0});

    // Were any thread open to it, the signal would end this process.
    sigset_t user, before;
    sigemptyset(&user);
    sigaddset(&user, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &user, &before);
    kill(getpid(), SIGUSR1);
    assert_int_equal(sigwait(&user, &(int){0}), 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    sprawl_close(client);
}

static uint32_t await_places(sprawl_client *client, double radius, sprawl_place places[],
                             int room) {
    uint32_t count;
    alarm(120);
    while (sprawl_find_places(client, -300.5, 900, radius, places, room, &count) ==
           SPRAWL_NOT_LOADED)
        sprawl_wait(client, 0.01);
    return count;
}

TEST(places_come_nearest_first_with_no_camera) {
    enum { ROOM = 200, RADIUS = 12000 };
    static sprawl_place wide[ROOM], near[ROOM];
    for (size_t i = 0; i < COUNT_OF(OPENERS); i++) {
        sprawl_client *client = OPENERS[i]((const char *[]){"seed", "teardown", NULL}, NULL);
        uint32_t count = await_places(client, RADIUS, wide, ROOM), within_half = 0;
        assert_in_range(count, 10, ROOM);
        assert_int_equal(await_places(client, RADIUS, NULL, 0), count);

        double last = 0;
        for (const sprawl_place *place = wide; place < wide + count; place++) {
            double distance = hypot(place->at[0] + 300.5, place->at[2] - 900);
            assert_true(distance >= last && distance <= RADIUS && *place->name && *place->kind);
            within_half += distance <= RADIUS / 2.0;
            last = distance;
        }

        // These come from sheets of another level.
        assert_int_equal(await_places(client, RADIUS / 2.0, near, ROOM), within_half);
        assert_true(within_half > 0);
        assert_memory_equal(near, wide, within_half * sizeof *near);

        assert_int_equal(sprawl_find_places(client, NAN, 0, 1, near, ROOM, &count), SPRAWL_MISS);
        assert_int_equal(
            sprawl_find_places(client, 0, 0, SPRAWL_MAX_PLACES_RADIUS + 1, near, ROOM, &count),
            SPRAWL_MISS);
        sprawl_close(client);
    }
}

RUN_TESTS(cmocka_unit_test(places_come_nearest_first_with_no_camera),
          cmocka_unit_test(it_is_the_world_that_a_server_makes_of_the_same_settings),
          cmocka_unit_test(a_mistake_in_the_settings_is_named),
          cmocka_unit_test(without_threads_it_takes_none_and_works_only_when_it_is_given_time),
          cmocka_unit_test(it_may_be_closed_at_any_moment),
          cmocka_unit_test(its_workers_take_no_signal))
