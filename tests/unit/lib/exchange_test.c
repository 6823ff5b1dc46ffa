#include "client/lib/exchange.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/server_bytes.h"
#include "tests/support/test.h"

static const struct key keys[] = {{3, -2, 5}, {0, 0, 0}, {1, -1, -1}, {9, 7, 7}};

struct rig {
    struct exchange exchange;
    struct buffer stream; // from the server, not yet delivered
    int new_worlds, chunks, sheets;
    size_t wanted; // the first few of `keys`, asked for on WELCOME
};

static void on_welcome(void *context, const struct welcome *welcome, bool is_new) {
    (void)welcome;
    struct rig *rig = context;
    rig->new_worlds += is_new;
    exchange_want(&rig->exchange, keys, rig->wanted);
}

static void ignore_welcome(void *context, const struct welcome *welcome, bool is_new) {
    (void)context, (void)welcome, (void)is_new;
}

static void on_chunk(void *context, struct chunk *chunk, size_t memory) {
    assert_true(memory >= sizeof *chunk);
    ((struct rig *)context)->chunks++;
    free(chunk);
}

static void on_sheet(void *context, struct map_sheet *sheet) {
    assert_string_equal(((struct named_place *)sheet->places.bytes)->name, "Åby?[2J");
    ((struct rig *)context)->sheets++;
}

static int set_up(void **state) {
    struct rig *rig = *state = calloc(1, sizeof *rig);
    rig->exchange.listener = (struct exchange_listener){on_welcome, on_chunk, on_sheet, rig};
    exchange_start(&rig->exchange, 0);
    return 0;
}

static int tear_down(void **state) {
    struct rig *rig = *state;
    exchange_free(&rig->exchange);
    buffer_free(&rig->stream);
    free(rig);
    return 0;
}

static void deliver(struct rig *rig, uint64_t now) {
    exchange_receive(&rig->exchange, rig->stream.bytes, rig->stream.size, now);
    rig->stream.size = 0;
}

// Starts a connection and gets as far as WELCOME, with nothing left to send.
static void open_exchange(struct rig *rig, uint64_t world_id, uint16_t window) {
    exchange_start(&rig->exchange, 0);
    put_opening(&rig->stream, world_id, window);
    deliver(rig, 0);
    rig->exchange.output.size = 0;
}

static void assert_sent(struct rig *rig, struct buffer *expected) {
    assert_int_equal(rig->exchange.output.size, expected->size);
    assert_memory_equal(rig->exchange.output.bytes, expected->bytes, expected->size);
    rig->exchange.output.size = 0;
    buffer_free(expected);
}

static void assert_ended(const struct rig *rig, enum exchange_phase how, const char *words) {
    assert_int_equal(rig->exchange.phase, how);
    assert_non_null(strstr(rig->exchange.error.text, words));
}

TEST(requests_keep_within_the_window_and_need_not_wait_for_the_welcome) {
    struct rig *rig = *state;
    struct buffer expected = {0};
    struct key many[2 * EXCHANGE_WINDOW];
    for (int i = 0; i < (int)COUNT_OF(many); i++)
        many[i] = (struct key){0, i, 0};
    exchange_want(&rig->exchange, many, COUNT_OF(many));
    exchange_want(&rig->exchange, many, COUNT_OF(many));
    protocol_put_greeting(&expected);
    protocol_put_have_pack(&expected, built_in_pack_hash);
    protocol_put_keys(&expected, MESSAGE_REQUEST, many, EXCHANGE_WINDOW);
    assert_sent(rig, &expected);

    const size_t quarter = EXCHANGE_WINDOW / 4;
    rig->exchange.listener.welcome = ignore_welcome;
    put_opening(&rig->stream, 1, LEAST_WINDOW);
    for (size_t i = 0; i < quarter; i++) {
        assert_false(exchange_is_hungry(&rig->exchange));
        put_empty_chunk(&rig->stream, many[i], many[i]);
        deliver(rig, 0);
    }
    assert_true(exchange_is_hungry(&rig->exchange));
    exchange_want(&rig->exchange, many + quarter, COUNT_OF(many) - quarter);
    protocol_put_keys(&expected, MESSAGE_REQUEST, many + EXCHANGE_WINDOW, quarter);
    assert_sent(rig, &expected);
}

TEST(a_chunk_before_the_views_end_answers_no_request) {
    struct rig *rig = *state;
    struct view_request request = {.view.distance = 100};
    open_exchange(rig, 1, 512);
    assert_true(exchange_want_view(&rig->exchange, &request));
    request.view.at[0] = 1000;
    assert_false(exchange_want_view(&rig->exchange, &request));
    exchange_want(&rig->exchange, keys, 1);

    put_empty_chunk(&rig->stream, keys[0], keys[0]);
    protocol_put_message(&rig->stream, TYPE_FROM_SERVER | TYPE_OPTIONAL, "news", 4);
    protocol_put_view_end(&rig->stream);
    deliver(rig, 0);
    assert_int_equal(rig->exchange.open_count, 1);
    put_empty_chunk(&rig->stream, keys[0], keys[0]);
    deliver(rig, 0);
    assert_true(rig->chunks == 2 && rig->exchange.open_count == 0);
    assert_int_equal(rig->exchange.phase, EXCHANGE_OPEN);
}

TEST(a_key_that_is_wanted_again_is_asked_for_once_its_cancel_is_answered) {
    struct rig *rig = *state;
    struct buffer expected = {0};
    rig->wanted = 2;
    open_exchange(rig, 1, 512);
    exchange_want(&rig->exchange, NULL, 0);
    exchange_want(&rig->exchange, NULL, 0);
    exchange_want(&rig->exchange, keys, 2);
    protocol_put_keys(&expected, MESSAGE_CANCEL, keys, 2);
    assert_sent(rig, &expected);

    put_empty_chunk(&rig->stream, keys[1], keys[1]); // it crossed the cancel
    protocol_put_keys(&rig->stream, MESSAGE_CANCELLED, keys, 1);
    deliver(rig, 0);
    assert_int_equal(rig->chunks, 1);
    assert_true(exchange_is_hungry(&rig->exchange));
    exchange_want(&rig->exchange, keys, 1);
    exchange_want(&rig->exchange, NULL, 0);
    protocol_put_keys(&expected, MESSAGE_REQUEST, keys, 1);
    protocol_put_keys(&expected, MESSAGE_CANCEL, keys, 1);
    assert_sent(rig, &expected);
}

TEST(a_stream_cut_at_any_byte_leaves_the_next_connection_whole) {
    struct rig *rig = *state;
    struct buffer *stream = &rig->stream;
    rig->wanted = 3;
    put_opening(stream, 1, 512);
    for (size_t i = 0; i < rig->wanted; i++) {
        put_empty_chunk(stream, keys[i], keys[i]);
        protocol_put_pong(stream);
    }
    for (size_t cut = 1; cut < stream->size; cut++) {
        uint8_t *start = memcpy(malloc(cut), stream->bytes, cut); // so that ASan guards its end
        exchange_start(&rig->exchange, 0);
        exchange_receive(&rig->exchange, start, cut, 0);
        assert_false(exchange_has_ended(&rig->exchange));

        rig->chunks = 0;
        exchange_start(&rig->exchange, 0);
        exchange_receive(&rig->exchange, start, cut, 0);
        free(start);
        for (size_t next = cut; next < stream->size; next += cut)
            exchange_receive(&rig->exchange, stream->bytes + next, MIN(cut, stream->size - next),
                             0);
        assert_int_equal(rig->chunks, 3);
        assert_int_equal(rig->exchange.open_count, 0);
        assert_int_equal(rig->exchange.partial.capacity, 0);
    }
}

TEST(another_version_or_protocol_says_what_to_do) {
    struct rig *rig = *state;
    exchange_receive(&rig->exchange, (const uint8_t *)"SPRAWL\x63\0", 8, 0);
    assert_ended(rig, EXCHANGE_REFUSED,
                 "speaks protocol 99 and this client speaks 2; update the client");
    exchange_start(&rig->exchange, 0);
    exchange_receive(&rig->exchange, (const uint8_t *)"SPRAWL\0\0", 8, 0);
    assert_ended(rig, EXCHANGE_REFUSED, "update the server");
    exchange_start(&rig->exchange, 0);
    exchange_receive(&rig->exchange, (const uint8_t *)"HTTP", 4, 0);
    assert_ended(rig, EXCHANGE_REFUSED, "is not a Sprawl stream");
}

TEST(another_world_starts_afresh_or_fails) {
    struct rig *rig = *state;
    open_exchange(rig, 1, 512);
    open_exchange(rig, 1, 512);
    assert_int_equal(rig->exchange.phase, EXCHANGE_OPEN);
    open_exchange(rig, 0xabc, 512);
    assert_ended(rig, EXCHANGE_REFUSED, "world 0000000000000abc in place of 0000000000000001");
    assert_int_equal(rig->new_worlds, 0);
    rig->exchange.follow_new_world = true;
    open_exchange(rig, 0xabc, 512);
    assert_int_equal(rig->exchange.phase, EXCHANGE_OPEN);
    assert_int_equal(rig->new_worlds, 1);
}

TEST(a_goodbye_tells_whether_to_come_back) {
    struct rig *rig = *state;
    protocol_put_greeting(&rig->stream);
    protocol_put_goodbye(&rig->stream, GOODBYE_FULL, "no room");
    deliver(rig, 0);
    assert_ended(rig, EXCHANGE_LOST, "no room");
    open_exchange(rig, 1, 512);
    protocol_put_goodbye(&rig->stream, GOODBYE_REMOVED, "go away");
    deliver(rig, 0);
    assert_ended(rig, EXCHANGE_REFUSED, "go away");
}

static void assert_refused(struct rig *rig, const char *words) {
    deliver(rig, 0);
    assert_ended(rig, EXCHANGE_REFUSED, words);
    assert_int_equal(rig->chunks, 0);
    assert_int_equal(rig->exchange.partial.capacity, 0);
    open_exchange(rig, 1, 512);
}

TEST(a_bad_server_is_refused) {
    struct rig *rig = *state;
    rig->wanted = 1;
    protocol_put_greeting(&rig->stream);
    protocol_put_pong(&rig->stream);
    assert_refused(rig, "WELCOME must come first");
    protocol_put_welcome(&rig->stream, &rig->exchange.welcome);
    assert_refused(rig, "WELCOME must come first, and once");
    put_empty_chunk(&rig->stream, keys[1], keys[1]);
    assert_refused(rig, "nothing asked for");
    protocol_put_keys(&rig->stream, MESSAGE_CANCELLED, keys, 1);
    assert_refused(rig, "nothing asked for");
    put_empty_chunk(&rig->stream, keys[0], keys[1]);
    assert_refused(rig, "broken chunk 3/-2/5: it holds another key");
    protocol_put_chunk(&rig->stream, keys[0], (const uint8_t *)"rubbish", 7);
    assert_refused(rig, "broken chunk 3/-2/5");
    buffer_put(&rig->stream, "\x82\xff\xff\xff\x7d", MESSAGE_HEADER_BYTES);
    assert_refused(rig, "broke the protocol");
}

TEST(pings_keep_a_quiet_connection_and_find_a_dead_one) {
    struct rig *rig = *state;
    struct buffer expected = {0};
    open_exchange(rig, 1, 512);
    uint64_t now = 0;
    for (int round = 0; round < 20; round++) {
        now = exchange_tick(&rig->exchange, now);
        exchange_tick(&rig->exchange, now - 1);
        assert_int_equal(rig->exchange.output.size, 0);
        exchange_tick(&rig->exchange, now);
        protocol_put_ping(&expected);
        assert_sent(rig, &expected);
        protocol_put_pong(&rig->stream);
        deliver(rig, now);
    }
    assert_true(now > 2 * EXCHANGE_PATIENCE_MS);
    exchange_tick(&rig->exchange, now + EXCHANGE_PATIENCE_MS - 1);
    assert_int_equal(rig->exchange.phase, EXCHANGE_OPEN);
    exchange_tick(&rig->exchange, now + EXCHANGE_PATIENCE_MS);
    assert_ended(rig, EXCHANGE_LOST, "did not answer");
}

TEST(the_latest_position_goes_out_once_a_second) {
    struct rig *rig = *state;
    struct buffer expected = {0};
    open_exchange(rig, 1, 512);
    exchange_set_position(&rig->exchange, (double[]){1, 2, 3}, 0);
    exchange_tick(&rig->exchange, 1000);
    rig->exchange.output.size = 0;
    exchange_set_position(&rig->exchange, (double[]){4, 5, 6}, 10);
    assert_int_equal(exchange_tick(&rig->exchange, 1500), 2000);
    exchange_set_position(&rig->exchange, (double[]){1e300, 8, -9}, -90);
    exchange_tick(&rig->exchange, 2000);
    exchange_set_position(&rig->exchange, (double[]){1e300, 8, -9}, 270);
    exchange_tick(&rig->exchange, 3000);
    protocol_put_position(&expected, &(struct position){{WORLD_REACH - 1, 8, -9}, 270});
    assert_sent(rig, &expected);
}

TEST(sheets_share_the_window_and_each_is_asked_for_once) {
    struct rig *rig = *state;
    struct buffer expected = {0};
    struct key many[EXCHANGE_WINDOW];
    for (int i = 0; i < (int)COUNT_OF(many); i++)
        many[i] = (struct key){MAX_LEVEL, i, 0};
    open_exchange(rig, 1, LEAST_WINDOW);
    for (int twice = 0; twice < 2; twice++)
        exchange_want_sheets(&rig->exchange, many, COUNT_OF(many));
    exchange_want(&rig->exchange, many, COUNT_OF(many));
    protocol_put_keys(&expected, MESSAGE_REQUEST_SHEETS, many, SHEET_WINDOW);
    protocol_put_keys(&expected, MESSAGE_REQUEST, many, EXCHANGE_WINDOW - SHEET_WINDOW);
    assert_sent(rig, &expected);

    for (int twice = 0; twice < 2; twice++)
        put_small_sheet(&rig->stream, many[0], &(struct named_place){.name = "Åby\33[2J"});
    deliver(rig, 0);
    assert_int_equal(rig->sheets, 1);
    assert_ended(rig, EXCHANGE_REFUSED, "nothing asked for its answer 9/0/0");

    open_exchange(rig, 1, LEAST_WINDOW);
    exchange_want_sheets(&rig->exchange, many + 1, 1);
    put_small_sheet(&rig->stream, many[1], &(struct named_place){.from_air.at = {INT32_MIN}});
    deliver(rig, 0);
    assert_ended(rig, EXCHANGE_REFUSED, "sent a broken sheet 9/1/0");
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
RUN_TESTS(WITH_RIG(requests_keep_within_the_window_and_need_not_wait_for_the_welcome),
          WITH_RIG(sheets_share_the_window_and_each_is_asked_for_once),
          WITH_RIG(a_chunk_before_the_views_end_answers_no_request),
          WITH_RIG(a_key_that_is_wanted_again_is_asked_for_once_its_cancel_is_answered),
          WITH_RIG(a_stream_cut_at_any_byte_leaves_the_next_connection_whole),
          WITH_RIG(another_version_or_protocol_says_what_to_do),
          WITH_RIG(another_world_starts_afresh_or_fails),
          WITH_RIG(a_goodbye_tells_whether_to_come_back), WITH_RIG(a_bad_server_is_refused),
          WITH_RIG(pings_keep_a_quiet_connection_and_find_a_dead_one),
          WITH_RIG(the_latest_position_goes_out_once_a_second))
