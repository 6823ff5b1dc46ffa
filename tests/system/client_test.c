// libsprawl through its public header, against real servers on real sockets.
// Runs under ThreadSanitizer too.
#include <arpa/inet.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "client/lib/compact.h"
#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/server.h"
#include "tests/support/server_bytes.h"
#include "tests/support/test.h"

// A client, and what an engine would know from its changes alone.
struct test_client {
    sprawl_client *client;
    sprawl_status status;
    uint64_t contents; // a sum over the shown chunks
    int shown;
};

static struct test_client connect_to(const char *address, bool follow_new_world) {
    sprawl_options options = {address, 0, follow_new_world, .repeatable = true};
    return (struct test_client){.client = sprawl_connect(&options)};
}

static uint64_t digest(const sprawl_chunk *held) {
    const struct chunk *chunk = compact_chunk(held);
    uint64_t sum = hash_point(key_number(chunk->key), chunk->bounds.min[1], chunk->bounds.max[1]);
    return hash_point(sum, (int32_t)chunk_quad_count(chunk), chunk->climate[3][5]);
}

static void refresh(struct test_client *viewer) {
    sprawl_wait(viewer->client, 0.05);
    for (sprawl_change change; sprawl_poll(viewer->client, &change);) {
        for (uint32_t i = 0; i < change.removed_count; i++)
            viewer->contents -= digest(change.removed[i]);
        for (uint32_t i = 0; i < change.added_count; i++)
            viewer->contents += digest(change.added[i]);
        viewer->shown += (int)change.added_count - (int)change.removed_count;
    }
    sprawl_get_status(viewer->client, &viewer->status);
    assert_int_equal(viewer->status.chunks_shown, viewer->shown);
}

// The alarm ends a hung test, and measures nothing.
#define REFRESH_UNTIL(viewer, condition) \
    for (alarm(120), refresh(viewer); !(condition); refresh(viewer))

static void look_from(struct test_client *viewer, double x) {
    assert_true(
        sprawl_set_camera(viewer->client, &(sprawl_camera){{x, 60, 0}, .view_distance = 60}));
}

static uint64_t complete(struct test_client *viewer) {
    REFRESH_UNTIL(viewer, viewer->status.complete) {
        assert_int_not_equal(viewer->status.state, SPRAWL_FAILED);
    }
    return viewer->contents;
}

static uint64_t fresh_view(const struct test_server *server, double x) {
    struct test_client viewer = connect_to(server->address.text, false);
    look_from(&viewer, x);
    complete(&viewer);
    sprawl_close(viewer.client);
    assert_int_not_equal(viewer.shown, 0);
    return viewer.contents;
}

static void assert_fails(struct test_client *viewer, const char *words) {
    REFRESH_UNTIL(viewer, viewer->status.state == SPRAWL_FAILED) {
    }
    if (!strstr(viewer->status.message, words))
        fail_msg("'%s' lacks '%s'", viewer->status.message, words);
    sprawl_close(viewer->client);
}

TEST(quick_teleports_end_with_the_whole_view_and_then_silence) {
    struct test_server server = START_SERVER("--seed", "teleports");
    struct test_client viewer = connect_to(server.address.text, false);
    struct rng rng = {1};
    REFRESH_UNTIL(&viewer, viewer.status.state == SPRAWL_CONNECTED) {
    }
    assert_int_equal(strtoull(viewer.status.world_id, NULL, 16), server.world_id);
    for (int hop = 0; hop <= 20; hop++) {
        look_from(&viewer, hop % 2 * 1e9);
        usleep(rng_between(&rng, 0, 3000));
        if (hop % 3 == 0)
            refresh(&viewer);
    }
    assert_int_equal(complete(&viewer), fresh_view(&server, 0));

    REFRESH_UNTIL(&viewer, viewer.status.requests_open == 0) {
    }
    uint64_t received = viewer.status.chunks_received;
    for (int frame = 0; frame < 4; frame++)
        refresh(&viewer);
    assert_true(viewer.status.complete && viewer.status.chunks_received == received);
    sprawl_close(viewer.client);
    test_server_stop(&server);
}

TEST(a_lost_connection_keeps_the_chunks_and_comes_back) {
    struct test_server server = START_SERVER("--seed", "lost");
    struct test_client viewer = connect_to(server.address.text, false);
    look_from(&viewer, 0);
    uint64_t before = complete(&viewer);
    test_server_stop(&server);
    REFRESH_UNTIL(&viewer, viewer.status.state == SPRAWL_RECONNECTING) {
    }
    assert_non_null(strstr(viewer.status.message, server.address.text));
    assert_int_equal(viewer.contents, before);

    look_from(&viewer, 100);
    server = START_SERVER("--seed", "lost", "--listen", server.address.text);
    assert_int_equal(complete(&viewer), fresh_view(&server, 100));
    assert_string_equal(viewer.status.message, "");
    assert_int_equal(viewer.status.new_worlds, 0);
    sprawl_close(viewer.client);
    test_server_stop(&server);
}

TEST(a_new_world_behind_the_old_address_starts_afresh_or_fails) {
    struct test_server server = START_SERVER("--seed", "old");
    struct test_client follower = connect_to(server.address.text, true);
    struct test_client stickler = connect_to(server.address.text, false);
    look_from(&follower, 0);
    look_from(&stickler, 0);
    uint64_t old = complete(&follower);
    complete(&stickler);
    test_server_stop(&server);

    server = START_SERVER("--seed", "new", "--listen", server.address.text);
    REFRESH_UNTIL(&follower, follower.status.new_worlds == 1) {
    }
    assert_int_equal(complete(&follower), fresh_view(&server, 0));
    assert_int_not_equal(follower.contents, old);
    sprawl_close(follower.client);
    assert_fails(&stickler, "now serves world");
    assert_int_equal(stickler.contents, old);
    test_server_stop(&server);
}

TEST(a_pin_holds_just_its_chunks) {
    struct test_server server = START_SERVER("--seed", "pins");
    struct test_client viewer = connect_to(server.address.text, false);
    const sprawl_area refused[] = {{1, 0, 0, 1, 0},  {0, 0, 1, NAN, 0},  {0, 0, 1, 1, 10},
                                   {0, 0, 1, 1, -1}, {-2e9, 0, 1, 1, 9}, {0, 0, 8193, 8192, 0}};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(sprawl_pin(viewer.client, &refused[i]), 0);
    assert_false(sprawl_set_camera(viewer.client, &(sprawl_camera){.yaw = NAN}));
    assert_false(sprawl_set_camera(viewer.client, &(sprawl_camera){.view_distance = 1e6}));

    uint32_t wide = sprawl_pin(viewer.client, &(sprawl_area){-0.5, 0, 64, 64, 0});
    uint32_t point = sprawl_pin(viewer.client, &(sprawl_area){1e9, 5, 1e9, 5, 4});
    complete(&viewer);
    assert_true(viewer.shown == 3 && viewer.status.chunks_received == 3);
    assert_int_equal(sprawl_ground_height(viewer.client, -64, 63.9, &(double){0}), SPRAWL_HIT);
    sprawl_unpin(viewer.client, wide);
    complete(&viewer);
    assert_int_equal(viewer.shown, 1);
    for (int pins = 1; pins <= SPRAWL_MAX_PINS; pins++)
        assert_int_equal(sprawl_pin(viewer.client, &(sprawl_area){0}) > point,
                         pins < SPRAWL_MAX_PINS);
    sprawl_close(viewer.client);
    test_server_stop(&server);
}

// A socket on a free port of 127.0.0.1, which refuses connections until it listens.
static int reserve_port(struct address_text *text) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int door = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(door, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(door, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *text = address_format(&(struct address){"127.0.0.1", ntohs(address.sin_port)});
    return door;
}

TEST(no_server_gets_a_line_that_says_what_to_do) {
    struct address_text address;
    int door = reserve_port(&address);
    struct test_client viewer = connect_to(address.text, false);
    assert_fails(&viewer, "(connection refused); start `sprawl-server`");
    close(door);
    viewer = connect_to("two words", false);
    look_from(&viewer, 0);
    assert_fails(&viewer, "is not HOST or HOST:PORT");
}

TEST(the_librarys_thread_takes_no_signal_and_the_hosts_handlers_stay) {
    struct address_text address;
    int door = reserve_port(&address);
    listen(door, 1);
    signal(SIGPIPE, SIG_DFL);
    struct test_client viewer = connect_to(address.text, false);
    int peer = accept(door, NULL, NULL);
    assert_true(signal(SIGPIPE, SIG_DFL) == SIG_DFL);

    // Were any thread open to it, the signal would end this process.
    sigset_t pipe, before;
    sigemptyset(&pipe);
    sigaddset(&pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe, &before);
    assert_false(sigismember(&before, SIGPIPE));
    kill(getpid(), SIGPIPE);
    assert_int_equal(sigwait(&pipe, &(int){0}), 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    sprawl_close(viewer.client);
    close(peer);
    close(door);
}

TEST(a_host_may_have_closed_its_standard_input) {
    struct address_text address;
    int door = reserve_port(&address);
    close(STDIN_FILENO);
    struct test_client viewer = connect_to(address.text, false);
    assert_fails(&viewer, "connection refused");
    close(door);
}

TEST(a_client_comes_back_until_it_is_refused_for_good) {
    struct address_text address;
    int door = reserve_port(&address);
    listen(door, 1);
    struct test_client viewer = connect_to(address.text, false);
    look_from(&viewer, 0);
    struct buffer opening = {0};
    put_opening(&opening, 1, 512);
    for (int round = 0; round < 3; round++) {
        int peer = accept(door, NULL, NULL);
        assert_int_equal(recv(peer, (char[8]){0}, 8, MSG_WAITALL), 8);
        send(peer, opening.bytes, opening.size - (round == 1), MSG_NOSIGNAL);
        close(peer);
    }
    int peer = accept(door, NULL, NULL);
    send(peer, "SPRAWL\3\0", 8, MSG_NOSIGNAL);
    assert_fails(&viewer, "update the client");
    buffer_free(&opening);
    close(peer);
    close(door);
}

RUN_TESTS(cmocka_unit_test(quick_teleports_end_with_the_whole_view_and_then_silence),
          cmocka_unit_test(a_lost_connection_keeps_the_chunks_and_comes_back),
          cmocka_unit_test(a_new_world_behind_the_old_address_starts_afresh_or_fails),
          cmocka_unit_test(a_pin_holds_just_its_chunks),
          cmocka_unit_test(no_server_gets_a_line_that_says_what_to_do),
          cmocka_unit_test(the_librarys_thread_takes_no_signal_and_the_hosts_handlers_stay),
          cmocka_unit_test(a_host_may_have_closed_its_standard_input),
          cmocka_unit_test(a_client_comes_back_until_it_is_refused_for_good))
