// The client's core through its public header, with no I/O: a transport of the test's own carries
// its bytes to a server in this process, one flight at a time and on a made-up clock.
#include <math.h>
#include <string.h>

#include "client/lib/compact.h"
#include "common/basics.h"
#include "common/hash.h"
#include "server/local.h"
#include "tests/support/test.h"

static const double ROUND_TRIP = 0.15;

struct courier {
    sprawl_client *client;
    const char *seed; // of the server that answers next; NULL refuses connections
    struct local_server *server;
    struct buffer upstream, downstream;
    bool is_opening;
    int round_trips, opens, hang_ups;
    double now, deadline;
    sprawl_status status;
    uint64_t contents; // a sum over the shown chunks
};

static struct courier courier_for(const char *seed) {
    sprawl_options options = {"wss://example/v1/stream", .memory_bytes = 0, .repeatable = true};
    return (struct courier){.client = sprawl_create(&options), .seed = seed, .now = 1000};
}

static void drop_connection(struct courier *courier) {
    local_server_close(courier->server);
    courier->server = NULL;
    buffer_free(&courier->upstream);
    buffer_free(&courier->downstream);
}

static void courier_close(struct courier *courier) {
    drop_connection(courier);
    sprawl_close(courier->client);
}

static uint64_t digest(const sprawl_chunk *held) {
    const struct chunk *chunk = compact_chunk(held);
    uint64_t sum = hash_point(key_number(chunk->key), chunk->bounds.min[1], chunk->bounds.max[1]);
    return hash_point(sum, (int32_t)chunk_quad_count(chunk), chunk->climate[3][5]);
}

// What a program does each frame.
static void run_client(struct courier *courier) {
    sprawl_task task;
    for (sprawl_action action;
         (action = sprawl_transport_next(courier->client, courier->now, &task));) {
        courier->is_opening |= action == SPRAWL_OPEN;
        courier->opens += action == SPRAWL_OPEN;
        courier->hang_ups += action == SPRAWL_HANG_UP;
        if (action == SPRAWL_SEND)
            buffer_put(&courier->upstream, task.bytes, task.size);
        if (action == SPRAWL_HANG_UP)
            drop_connection(courier);
    }
    courier->deadline = task.deadline;

    for (sprawl_change change; sprawl_poll(courier->client, &change);) {
        for (uint32_t i = 0; i < change.removed_count; i++)
            courier->contents -= digest(change.removed[i]);
        for (uint32_t i = 0; i < change.added_count; i++)
            courier->contents += digest(change.added[i]);
    }
    sprawl_get_status(courier->client, &courier->status);
}

// The server hears a flight, and makes up to so many chunks without hearing more.
static void run_server(struct courier *courier, int most_chunks) {
    local_server_receive(courier->server, courier->upstream.bytes, courier->upstream.size);
    courier->upstream.size = 0;
    struct buffer batch = {0};
    do {
        batch.size = 0;
        assert_true(local_server_respond(courier->server, &batch, &(struct error){0}));
        buffer_put(&courier->downstream, batch.bytes, batch.size);
    } while (batch.size || (most_chunks-- && local_server_work(courier->server)));
    buffer_free(&batch);
}

// In packets. What the client says meanwhile belongs to its next flight.
static void deliver(struct courier *courier) {
    enum { PACKET_BYTES = 1460, PACKETS_A_FRAME = 16 };
    struct buffer flight = courier->downstream;
    courier->downstream = (struct buffer){0};
    for (size_t at = 0; at < flight.size && courier->server; at += PACKET_BYTES) {
        sprawl_transport_received(courier->client, flight.bytes + at,
                                  MIN(PACKET_BYTES, flight.size - at), courier->now);
        if (at / PACKET_BYTES % PACKETS_A_FRAME == 0)
            run_client(courier);
    }
    buffer_free(&flight);
    run_client(courier);
}

static void finish_opening(struct courier *courier) {
    courier->is_opening = false;
    if (courier->seed) {
        const char *settings[] = {"seed", courier->seed, NULL};
        courier->server = local_server_open(settings, &(struct error){0});
        sprawl_transport_opened(courier->client, courier->now);
    } else {
        sprawl_transport_closed(courier->client, "refused", courier->now);
    }
}

// TCP's handshake counts as one.
static void round_trip(struct courier *courier) {
    run_client(courier);
    courier->now += ROUND_TRIP;
    courier->round_trips++;
    if (courier->is_opening)
        finish_opening(courier);
    else if (courier->server)
        run_server(courier, INT32_MAX);
    deliver(courier);
}

static int round_trips_to_complete(struct courier *courier) {
    courier->round_trips = 0;
    do {
        round_trip(courier);
        assert_true(courier->round_trips < 50 && courier->status.state != SPRAWL_FAILED);
    } while (!courier->status.complete);
    return courier->round_trips;
}

static const sprawl_camera NEARBY = {{100, 60, -40}, 30, -10, 100};

static struct courier courier_with_view(const char *seed) {
    struct courier courier = courier_for(seed);
    sprawl_set_camera(courier.client, &NEARBY);
    round_trips_to_complete(&courier);
    return courier;
}

// The client has no memory to spare, so it would have dropped a chunk that it did not want.
static void assert_cold_join(struct courier *courier) {
    assert_int_equal(round_trips_to_complete(courier), 2);
    const sprawl_status *status = &courier->status;
    assert_int_equal(status->chunks_received, status->chunks_loaded);
    assert_int_equal(status->requests_open, 0);
}

TEST(a_cold_join_at_the_spawn_takes_two_round_trips) {
    struct courier courier = courier_for("demo");
    assert_true(sprawl_set_spawn_camera(courier.client, &(sprawl_camera){.view_distance = 16000},
                                        SPRAWL_SPAWN_PLACE | SPRAWL_SPAWN_LOOK));
    assert_cold_join(&courier);
    assert_true(courier.status.chunks_shown > 200);

    const double *spawn = courier.status.spawn;
    sprawl_set_camera(courier.client,
                      &(sprawl_camera){{spawn[0], spawn[1], spawn[2]}, .view_distance = 16000});
    run_client(&courier);
    assert_true(courier.status.complete && courier.status.requests_open == 0);
    courier_close(&courier);
}

TEST(a_cold_join_with_a_named_camera_takes_two_round_trips) {
    const struct {
        sprawl_camera camera;
        sprawl_lens lens;
    } views[] = {
        {.camera = {{-5000.5, 40, 9000.25}, 200, 0, 16000}},
        {.camera = {{1e9, 4000, -1e9}, 0, -90, SPRAWL_MAX_VIEW_DISTANCE}},
        {{{300, 200, 700}, 45, -3, 8000}, {5, 1280, 720, 10}}, // more than the window holds
        {{{300, 20, 700}, 45, 0, 16000}, {70, 160, 90, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        struct courier courier = courier_for("demo");
        sprawl_set_lens(courier.client, views[i].lens.width ? &views[i].lens : NULL);
        sprawl_set_camera(courier.client, &views[i].camera);
        assert_cold_join(&courier);
        courier_close(&courier);
    }
}

TEST(so_does_one_for_a_pin) {
    struct courier courier = courier_for("demo");
    sprawl_pin(courier.client, &(sprawl_area){0, 0, 200, 200, 0});
    assert_cold_join(&courier);
    courier_close(&courier);
}

TEST(the_server_chooses_no_chunk_that_a_client_would_not) {
    const sprawl_camera high = {{900, 700, 900}, 0, 0, 1000};
    struct courier pushed = courier_for("demo"), pulled = courier_with_view("demo");
    sprawl_set_camera(pushed.client, &high);
    sprawl_set_camera(pulled.client, &high);
    assert_cold_join(&pushed);
    round_trips_to_complete(&pulled);
    assert_int_equal(pushed.contents, pulled.contents);
    courier_close(&pushed);
    courier_close(&pulled);
}

TEST(a_camera_that_leaves_during_the_first_view_takes_over) {
    struct courier courier = courier_for("demo"), fresh = courier_with_view("demo");
    sprawl_set_camera(courier.client, &(sprawl_camera){{1e6, 0, 0}, .view_distance = 16000});
    round_trip(&courier);
    run_server(&courier, 10);
    sprawl_set_camera(courier.client, &NEARBY);
    round_trips_to_complete(&courier);
    assert_int_equal(courier.contents, fresh.contents);
    assert_true(courier.status.chunks_received < fresh.status.chunks_received + 50);
    courier_close(&courier);
    courier_close(&fresh);
}

TEST(a_flipped_bit_costs_a_new_connection_and_changes_nothing) {
    struct courier fresh = courier_with_view("demo");
    const size_t opening_bytes = 55 + sizeof "mixed"; // the greeting and WELCOME
    struct rng rng = {5};
    for (int round = 0; round < 6; round++) {
        struct courier courier = courier_for("demo");
        sprawl_set_camera(courier.client, &NEARBY);
        round_trip(&courier);
        run_server(&courier, INT32_MAX);
        int32_t last = round ? (int32_t)courier.downstream.size - 1 : (int32_t)opening_bytes + 4;
        courier.downstream.bytes[rng_between(&rng, opening_bytes, last)] ^= 1 << round;
        deliver(&courier);
        assert_int_equal(courier.status.state, SPRAWL_RECONNECTING);
        assert_non_null(strstr(courier.status.message, "damaged"));

        round_trips_to_complete(&courier);
        assert_true(courier.contents == fresh.contents && courier.hang_ups == 1);
        courier_close(&courier);
    }
    courier_close(&fresh);
}

TEST(a_lost_connection_is_opened_again_after_growing_pauses) {
    struct courier courier = courier_with_view("demo");
    uint64_t contents = courier.contents;
    drop_connection(&courier);
    courier.seed = NULL;
    sprawl_transport_closed(courier.client, "the cable was pulled", courier.now);
    run_client(&courier);
    assert_string_equal(courier.status.message,
                        "lost the connection to wss://example/v1/stream (the cable was pulled)");

    for (int failures = 0; failures < 8; failures++) {
        double most = MIN(0.1 * (1 << failures), 3.2), pause = courier.deadline - courier.now;
        assert_true(pause > most / 2 - 1e-3 && pause < most + 1e-3);
        courier.now = courier.deadline - 0.002;
        run_client(&courier);
        assert_false(courier.is_opening);
        courier.now = courier.deadline;
        round_trip(&courier);
        assert_int_equal(courier.opens, 2 + failures);
        assert_true(courier.status.state == SPRAWL_RECONNECTING && courier.contents == contents);
    }

    courier.seed = "demo";
    courier.now = courier.deadline;
    sprawl_pin(courier.client, &(sprawl_area){5000, 0, 5001, 1, 0});
    assert_int_equal(round_trips_to_complete(&courier), 2);
    assert_string_equal(courier.status.message, "");
    courier_close(&courier);
}

TEST(a_silent_server_is_pinged_and_then_hung_up_on) {
    struct courier courier = courier_with_view("demo");
    double start = courier.now;
    size_t sent = 0;
    while (!courier.hang_ups) {
        assert_true(courier.deadline > courier.now && isfinite(courier.deadline));
        sent = courier.upstream.size;
        courier.now = courier.deadline;
        run_client(&courier);
    }
    assert_true(sent > 0 && fabs(courier.now - start - 15) < 1e-3);
    assert_non_null(strstr(courier.status.message, "did not answer for 15 s"));
    courier_close(&courier);
}

TEST(a_first_connection_that_fails_is_the_end) {
    struct courier courier = courier_for(NULL);
    round_trip(&courier);
    assert_int_equal(courier.status.state, SPRAWL_FAILED);
    assert_string_equal(courier.status.message, "no server at wss://example/v1/stream (refused)");

    // Reports that come out of turn are ignored.
    sprawl_transport_opened(courier.client, NAN);
    sprawl_transport_received(courier.client, (const uint8_t *)"SPRAWL", 6, -1);
    sprawl_transport_closed(courier.client, NULL, INFINITY);
    sprawl_wait(courier.client, INFINITY);
    round_trip(&courier);
    assert_true(courier.opens == 1 && courier.deadline == INFINITY);
    assert_int_equal(courier.status.bytes_received, 0);
    courier_close(&courier);
}

RUN_TESTS(cmocka_unit_test(a_cold_join_at_the_spawn_takes_two_round_trips),
          cmocka_unit_test(a_cold_join_with_a_named_camera_takes_two_round_trips),
          cmocka_unit_test(so_does_one_for_a_pin),
          cmocka_unit_test(the_server_chooses_no_chunk_that_a_client_would_not),
          cmocka_unit_test(a_camera_that_leaves_during_the_first_view_takes_over),
          cmocka_unit_test(a_flipped_bit_costs_a_new_connection_and_changes_nothing),
          cmocka_unit_test(a_lost_connection_is_opened_again_after_growing_pauses),
          cmocka_unit_test(a_silent_server_is_pinged_and_then_hung_up_on),
          cmocka_unit_test(a_first_connection_that_fails_is_the_end))
