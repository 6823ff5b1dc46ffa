#include "server/stream/session.h"

#include "common/hash.h"
#include "tests/support/hand_worker.h"
#include "tests/support/test.h"

enum { ALL = 1 << 20, SIZE = 3000, PLACES = 40 };

static struct service service;
static struct session session;
static bool awake;
static uint64_t now_us;
static struct buffer outgoing;

// What a client would have read so far. A key's x is its index.
static struct heard {
    bool greeting;
    int messages[256], chunks[PLACES], cancelled[PLACES];
    struct message last;
} heard;

static void wake(struct session *woken) {
    (void)woken;
    awake = true;
}

static int begin(void **state) {
    (void)state;
    service = (struct service){.options = options_default(), .world.id = 77};
    status_init(&service.status);
    service.supply = supply_create(10 * SIZE, &service.status);
    heard = (struct heard){0};
    now_us = 0;
    session_begin(&session, &service, wake, 1, "test", now_us);
    return 0;
}

static int end(void **state) {
    (void)state;
    session_end(&session);
    assert_int_equal(service.status.client_count + service.status.chunks_queued, 0);
    assert_null(supply_take(service.supply, false));
    supply_destroy(service.supply);
    return 0;
}

static void hear(struct reader input) {
    if (!heard.greeting && input.left)
        heard.greeting = protocol_take_greeting(&input, &(uint16_t){0}) == TAKE_DONE;
    for (struct message *last = &heard.last; input.left; heard.messages[last->type]++) {
        assert_int_equal(protocol_take_message(&input, SIDE_SERVER, last, &(struct error){0}),
                         TAKE_DONE);
        if (last->type == MESSAGE_CHUNK) {
            assert_int_equal(last->chunk.bytes[0], last->chunk.key.x);
            heard.chunks[last->chunk.key.x]++;
        }
        for (size_t i = 0; last->type == MESSAGE_CANCELLED && i < last->keys.count; i++)
            heard.cancelled[key_list_at(last->keys, i).x]++;
    }
}

// Only when it is asked to, as the real shell does.
static void listen_to_session(void) {
    while (awake) {
        struct buffer output = {0};
        awake = false;
        session_respond(&session, &output, now_us);
        assert_true(output.size < 40000);
        hear((struct reader){.next = output.bytes, .left = output.size});
        buffer_free(&output);
    }
}

static void send_outgoing(void) {
    session_receive(&session, outgoing.bytes, outgoing.size, now_us);
    buffer_free(&outgoing);
}

static void greet(void) {
    protocol_put_greeting(&outgoing);
    send_outgoing();
}

static void send_keys(enum message_type type, int first, int count) {
    for (int i = first; i < first + count; i++)
        protocol_put_keys(&outgoing, type, &(struct key){0, i % PLACES, i / PLACES}, 1);
    send_outgoing();
}

static int serve_all(void) {
    int made = 0;
    for (listen_to_session(); work_by_hand(service.supply, 1, SIZE); listen_to_session())
        made++;
    return made;
}

static void assert_goodbye(enum goodbye_code code, const char *reason) {
    listen_to_session();
    assert_true(heard.greeting);
    assert_int_equal(session.state, SESSION_OVER);
    assert_int_equal(heard.last.type, MESSAGE_GOODBYE);
    assert_int_equal(heard.last.goodbye.code, code);
    assert_string_equal(heard.last.goodbye.reason, reason);
}

TEST(bytes_may_come_one_at_a_time) {
    protocol_put_greeting(&outgoing);
    protocol_put_position(&outgoing, &(struct position){{1, 2, 3}, 4});
    protocol_put_ping(&outgoing);
    for (size_t i = 0; i < outgoing.size; i++) {
        session_receive(&session, outgoing.bytes + i, 1, now_us);
        listen_to_session();
        if (i == GREETING_BYTES)
            assert_int_equal(heard.last.welcome.world_id, 77);
    }
    buffer_free(&outgoing);
    assert_int_equal(heard.messages[MESSAGE_PONG], 1);
    assert_int_equal(TAILQ_FIRST(&service.status.clients)->position.at[2], 3);
}

TEST(another_version_is_told_both) {
    session_receive(&session, (const uint8_t *)"SPRAWL\11\0", GREETING_BYTES, now_us);
    assert_goodbye(GOODBYE_VERSION, "the server speaks protocol 2, and the client 9");
    assert_int_equal(service.status.refused[REFUSED_VERSION], 1);
}

TEST(a_huge_message_is_refused_at_its_header) {
    greet();
    session_receive(&session, (const uint8_t *)"\1\0\0\20\21", MESSAGE_HEADER_BYTES, now_us);
    assert_goodbye(GOODBYE_MALFORMED, "REQUEST has 1048576 bytes, and may have 9 to 4608");
}

TEST(the_window_may_be_filled_and_no_more) {
    greet();
    send_keys(MESSAGE_REQUEST, 0, REQUEST_WINDOW);
    assert_int_equal(serve_all(), REQUEST_WINDOW);
    assert_int_equal(heard.messages[MESSAGE_CHUNK], REQUEST_WINDOW);
    send_keys(MESSAGE_REQUEST, 0, REQUEST_WINDOW + 1);
    assert_goodbye(GOODBYE_WINDOW, "more than 512 requests are open");
}

TEST(sheets_share_the_window_and_outlast_a_cancel) {
    greet();
    send_keys(MESSAGE_REQUEST_SHEETS, 0, 3);
    send_keys(MESSAGE_REQUEST, 0, 3);
    send_keys(MESSAGE_CANCEL, 0, 2);
    assert_int_equal(serve_all(), 4);
    assert_int_equal(heard.messages[MESSAGE_SHEET], 3);
    assert_int_equal(heard.messages[MESSAGE_CHUNK], 1);

    send_keys(MESSAGE_REQUEST, 0, REQUEST_WINDOW);
    send_keys(MESSAGE_REQUEST_SHEETS, 0, 1);
    assert_goodbye(GOODBYE_WINDOW, "more than 512 requests are open");
}

TEST(cancelled_requests_cost_no_work) {
    greet();
    send_keys(MESSAGE_REQUEST, 0, 400);
    listen_to_session();
    send_keys(MESSAGE_CANCEL, 0, 399);
    assert_int_equal(serve_all(), 1);
    assert_int_equal(service.status.chunks_cancelled, 399);
}

TEST(a_client_that_does_not_read_gets_no_work_and_loses_nothing) {
    greet();
    send_keys(MESSAGE_REQUEST, 0, 100);
    listen_to_session();
    work_by_hand(service.supply, 3, SIZE);
    session_pause(&session);
    assert_int_equal(work_by_hand(service.supply, ALL, SIZE), 0);
    serve_all();
    assert_int_equal(heard.messages[MESSAGE_CHUNK], 100);
    assert_int_equal(service.status.cache_hits + service.status.cache_misses, 100);
}

TEST(every_request_gets_one_answer_whatever_the_timing) {
    int requested[PLACES] = {0}, since_last_cancel[PLACES] = {0};
    struct rng rng = {3};
    greet();
    for (int step = 0; step < 20000; step++) {
        int x = rng_between(&rng, 0, PLACES - 1), action = rng_between(&rng, 0, 5);
        if (action < 2) {
            send_keys(MESSAGE_REQUEST, x, 1);
            requested[x]++, since_last_cancel[x]++;
        } else if (action == 2) {
            send_keys(MESSAGE_CANCEL, x, 1);
            since_last_cancel[x] = 0;
        } else if (action == 3) {
            listen_to_session();
        } else if (action == 4) {
            work_by_hand(service.supply, 2, SIZE);
        } else if (x < 4) {
            session_pause(&session);
            awake = true;
        }
    }
    serve_all();
    for (int x = 0; x < PLACES; x++) {
        assert_int_equal(heard.chunks[x] + heard.cancelled[x], requested[x]);
        assert_true(heard.cancelled[x] > 0 && heard.chunks[x] >= since_last_cancel[x]);
    }
}

TEST(a_cancel_does_not_touch_a_later_request) {
    greet();
    send_keys(MESSAGE_REQUEST, 1, 1);
    send_keys(MESSAGE_CANCEL, 1, 1);
    send_keys(MESSAGE_REQUEST, 1, 1);
    serve_all();
    assert_int_equal(heard.cancelled[1], 1);
    assert_int_equal(heard.chunks[1], 1);
}

static void send_view(struct viewpoint view) {
    protocol_put_view(&outgoing, &(struct view_request){.view = view});
    send_outgoing();
}

TEST(a_request_ends_the_first_view_and_no_other_may_follow) {
    greet();
    send_view((struct viewpoint){.distance = 2000, .detail_metres = DETAIL_METRES});
    listen_to_session();
    send_keys(MESSAGE_REQUEST, 7, 1);
    listen_to_session();
    assert_int_equal(heard.last.type, MESSAGE_VIEW_END);
    assert_int_equal(serve_all(), 1);
    assert_int_equal(heard.chunks[7], 1);
    send_view((struct viewpoint){.distance = 2000, .detail_metres = DETAIL_METRES});
    assert_goodbye(GOODBYE_MALFORMED, "VIEW must come once, and before any REQUEST");
}

TEST(a_first_view_that_outgrows_the_window_ends_early) {
    greet();
    send_view((struct viewpoint){.distance = MAX_VIEW_METRES,
                                 .detail_metres = MAX_VIEW_METRES,
                                 .half_width = 100,
                                 .half_height = 100});
    assert_int_equal(serve_all(), 0);
    assert_int_equal(heard.last.type, MESSAGE_VIEW_END);
}

TEST(a_dribbled_greeting_runs_out_of_time) {
    session_receive(&session, (const uint8_t *)"SPR", 3, seconds_to_us(9));
    session_tick(&session, seconds_to_us(10));
    assert_int_equal(session.state, SESSION_GREETING);
    session_tick(&session, seconds_to_us(11));
    assert_goodbye(GOODBYE_TIMEOUT, "no greeting came for 10 s");
}

TEST(pings_keep_a_session_alive) {
    greet();
    now_us = seconds_to_us(50);
    protocol_put_ping(&outgoing);
    send_outgoing();
    session_tick(&session, seconds_to_us(110));
    assert_int_equal(session.state, SESSION_SERVING);
    session_tick(&session, seconds_to_us(111));
    assert_goodbye(GOODBYE_TIMEOUT, "no message came for 60 s");
}

TEST(a_drain_answers_what_was_open) {
    greet();
    send_keys(MESSAGE_REQUEST, 0, 50);
    service.status.draining = true;
    send_keys(MESSAGE_REQUEST, 50, 50);
    session_tick(&session, now_us);
    assert_int_equal(serve_all(), 50);
    session_tick(&session, now_us);
    assert_goodbye(GOODBYE_DRAINING, "the server is shutting down");
    assert_int_equal(heard.messages[MESSAGE_CHUNK], 50);
}

// A connection is shut as soon as its session is over, so nothing may be left to say by then.
TEST(a_session_that_memory_ends_has_said_goodbye) {
    greet();
    session.requests.failed = true;
    while (session.state != SESSION_OVER)
        session_respond(&session, &outgoing, now_us);
    hear((struct reader){.next = outgoing.bytes, .left = outgoing.size});
    buffer_free(&outgoing);
    assert_int_equal(heard.last.type, MESSAGE_GOODBYE);
    assert_int_equal(heard.last.goodbye.code, GOODBYE_FULL);
}

#define WITH_SESSION(test) cmocka_unit_test_setup_teardown(test, begin, end)

RUN_TESTS(WITH_SESSION(bytes_may_come_one_at_a_time), WITH_SESSION(another_version_is_told_both),
          WITH_SESSION(a_huge_message_is_refused_at_its_header),
          WITH_SESSION(the_window_may_be_filled_and_no_more),
          WITH_SESSION(sheets_share_the_window_and_outlast_a_cancel),
          WITH_SESSION(cancelled_requests_cost_no_work),
          WITH_SESSION(a_client_that_does_not_read_gets_no_work_and_loses_nothing),
          WITH_SESSION(every_request_gets_one_answer_whatever_the_timing),
          WITH_SESSION(a_cancel_does_not_touch_a_later_request),
          WITH_SESSION(a_request_ends_the_first_view_and_no_other_may_follow),
          WITH_SESSION(a_first_view_that_outgrows_the_window_ends_early),
          WITH_SESSION(a_dribbled_greeting_runs_out_of_time),
          WITH_SESSION(pings_keep_a_session_alive), WITH_SESSION(a_drain_answers_what_was_open),
          WITH_SESSION(a_session_that_memory_ends_has_said_goodbye))
