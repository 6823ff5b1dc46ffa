#include "common/protocol.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "tests/support/test.h"

#define BYTES(literal) \
    ((struct reader){.next = (const uint8_t *)(literal), .left = sizeof(literal) - 1})

static struct buffer wire;

static uint8_t taken[256]; // what a message's pointers lead into

// Checks that `wire` holds this header and body and their checksum, that no shorter part of them is
// a message, and that no bit of them can flip unnoticed.
static struct message take_exactly(struct reader expected, enum protocol_side sender) {
    struct message message;
    struct error error;
    size_t size = expected.left + MESSAGE_CHECKSUM_BYTES;
    uint32_t checksum = (uint32_t)XXH3_64bits(expected.next, expected.left);
    memcpy(mempcpy(taken, expected.next, expected.left), &checksum, sizeof checksum);
    assert_int_equal(wire.size, size);
    assert_memory_equal(wire.bytes, taken, size);
    buffer_free(&wire);

    for (size_t cut = 0; cut < size; cut++) {
        struct reader part = {.next = taken, .left = cut};
        assert_int_equal(protocol_take_message(&part, sender, &message, &error), TAKE_NEEDS_MORE);
        assert_int_equal(part.left, cut);
    }
    struct reader whole = {.next = taken, .left = size};
    for (size_t bit = 0; bit < 8 * size; bit++) {
        taken[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(protocol_take_message(&whole, sender, &message, &error), TAKE_DAMAGED);
        taken[bit / 8] ^= 1 << bit % 8;
    }
    assert_int_equal(protocol_take_message(&whole, !sender, &message, &error), TAKE_BAD);
    assert_int_equal(protocol_take_message(&whole, sender, &message, &error), TAKE_DONE);
    assert_int_equal(whole.left, 0);
    return message;
}

// The first message of `wire`, which is then emptied.
static enum take take_from_wire(struct message *message, struct error *error) {
    enum protocol_side sender = wire.bytes[0] & TYPE_FROM_SERVER ? SIDE_SERVER : SIDE_CLIENT;
    struct reader input = {.next = wire.bytes, .left = wire.size};
    enum take take = protocol_take_message(&input, sender, message, error);
    assert_true(take != TAKE_DONE || input.left == 0);
    buffer_free(&wire);
    return take;
}

TEST(the_greeting_of_any_version_is_read) {
    uint16_t version;
    protocol_put_greeting(&wire);
    assert_memory_equal(wire.bytes, "SPRAWL\2\0", GREETING_BYTES);
    buffer_free(&wire);
    assert_int_equal(protocol_take_greeting(&BYTES("SPRAWL\7"), &version), TAKE_NEEDS_MORE);
    assert_int_equal(protocol_take_greeting(&BYTES("SPRAWL\7\1"), &version), TAKE_DONE);
    assert_int_equal(version, 0x107);
    assert_int_equal(protocol_take_greeting(&BYTES("G"), &version), TAKE_BAD);
}

TEST(a_clients_messages_have_the_documented_bytes) {
    struct key key = {3, -2, 5};
    protocol_put_keys(&wire, MESSAGE_REQUEST, &key, 1);
    struct message message =
        take_exactly(BYTES("\1\11\0\0\10\3\xfe\xff\xff\xff\5\0\0\0"), SIDE_CLIENT);
    assert_int_equal(message.keys.count, 1);
    assert_true(key_equals(key_list_at(message.keys, 0), key));

    protocol_put_position(&wire, &(struct position){{1, 2, -1}, 90});
    message = take_exactly(BYTES("\3\16\0\0\15\1\0\0\0\2\0\0\0\xff\xff\xff\xffZ\0"), SIDE_CLIENT);
    assert_int_equal(message.position.at[2], -1);
    assert_int_equal(message.position.yaw, 90);

    protocol_put_ping(&wire);
    assert_int_equal(take_exactly(BYTES("\4\0\0\0\4"), SIDE_CLIENT).type, MESSAGE_PING);

    const double numbers[] = {1, 2, 3, 90, -10, 5, 16000, 192, 1.25, 0.7};
    uint8_t view[MESSAGE_HEADER_BYTES + 1 + sizeof numbers] = "\5Q\0\0T\2";
    memcpy(view + MESSAGE_HEADER_BYTES + 1, numbers, sizeof numbers);
    protocol_put_view(&wire, &(struct view_request){FROM_SPAWN_LOOK,
                                                    {{1, 2, 3},
                                                     .yaw = 90,
                                                     .pitch = -10,
                                                     .roll = 5,
                                                     .distance = 16000,
                                                     .detail_metres = 192,
                                                     .half_width = 1.25,
                                                     .half_height = 0.7}});
    message = take_exactly((struct reader){.next = view, .left = sizeof view}, SIDE_CLIENT);
    assert_true(message.view.from_spawn == FROM_SPAWN_LOOK && message.view.view.half_height == 0.7);

    protocol_put_have_pack(&wire, 9);
    assert_int_equal(take_exactly(BYTES("\6\10\0\0\16\11\0\0\0\0\0\0\0"), SIDE_CLIENT).pack_hash,
                     9);
    protocol_put_read_pack(&wire, &(struct pack_range){1, 2}, 1);
    message = take_exactly(BYTES("\7\10\0\0\17\1\0\0\0\2\0\0\0"), SIDE_CLIENT);
    assert_true(message.ranges.count == 1 && range_list_at(message.ranges, 0).size == 2);
}

TEST(a_servers_messages_have_the_documented_bytes) {
    protocol_put_welcome(&wire, &(struct welcome){7, {1, 2, 3}, 4, -1, 512, 60, 9, 3, "x"});
    struct message message = take_exactly(
        BYTES("\x81\50\0\0\xa9\7\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0\4\0\xff\xff\0\2<\0"
              "\11\0\0\0\0\0\0\0\3\0x\0"),
        SIDE_SERVER);
    assert_int_equal(message.welcome.world_id, 7);
    assert_int_equal(message.welcome.spawn_pitch, -1);
    assert_int_equal(message.welcome.window, 512);

    protocol_put_chunk(&wire, (struct key){1, 2, 3}, (const uint8_t *)"xy", 2);
    message = take_exactly(BYTES("\x82\13\0\0\x89\1\2\0\0\0\3\0\0\0xy"), SIDE_SERVER);
    assert_int_equal(message.chunk.size, 2);
    assert_memory_equal(message.chunk.bytes, "xy", 2);

    protocol_put_goodbye(&wire, GOODBYE_FULL, "no\33\x7f");
    message = take_exactly(BYTES("\x85\5\0\0\x80\x80no\33\x7f"), SIDE_SERVER);
    assert_false(goodbye_is_final(message.goodbye.code));
    assert_string_equal(message.goodbye.reason, "no??");

    protocol_put_pack_data(&wire, &(struct pack_data){5, 2, (const uint8_t *)"xy"});
    message = take_exactly(BYTES("\x87\6\0\0\x81\5\0\0\0xy"), SIDE_SERVER);
    assert_true(message.pack_data.offset == 5 && message.pack_data.size == 2);

    protocol_put_view_end(&wire);
    assert_int_equal(take_exactly(BYTES("\x86\0\0\0\x86"), SIDE_SERVER).type, MESSAGE_VIEW_END);
}

TEST(a_long_list_of_keys_is_split) {
    static const struct key keys[MAX_MESSAGE_KEYS + 1];
    protocol_put_keys(&wire, MESSAGE_CANCEL, keys, COUNT_OF(keys));
    struct reader input = {.next = wire.bytes, .left = wire.size};
    struct message message;
    struct error error;
    for (size_t left = COUNT_OF(keys); left; left -= message.keys.count)
        assert_int_equal(protocol_take_message(&input, SIDE_CLIENT, &message, &error), TAKE_DONE);
    assert_int_equal(message.keys.count, 1);
    assert_int_equal(input.left, 0);
    buffer_free(&wire);
}

TEST(what_a_later_version_adds_is_skipped) {
    static const uint8_t large[MAX_SERVER_BODY_BYTES];
    struct message message;
    struct error error;
    protocol_put_message(&wire, TYPE_OPTIONAL | 9, large, MAX_CLIENT_BODY_BYTES);
    assert_true(take_from_wire(&message, &error) == TAKE_DONE && message.type == MESSAGE_SKIPPED);
    protocol_put_message(&wire, TYPE_FROM_SERVER | TYPE_OPTIONAL, large, sizeof large);
    assert_true(take_from_wire(&message, &error) == TAKE_DONE && message.type == MESSAGE_SKIPPED);

    const char longer[] =
        "\7\0\0\0\0\0\0\0xxx\0y\0\0\0zzz\0aabb\0\2<\0thehash.\1\0a\33b\0 and more";
    protocol_put_message(&wire, MESSAGE_WELCOME, longer, sizeof longer);
    assert_int_equal(take_from_wire(&message, &error), TAKE_DONE);
    assert_true(message.welcome.world_id == 7 && message.welcome.idle_seconds == 60);
    assert_string_equal(message.welcome.recipe, "a?b");
}

static void assert_refused(const char *cause) {
    struct error error;
    assert_int_equal(take_from_wire(&(struct message){0}, &error), TAKE_BAD);
    assert_non_null(strstr(error.text, cause));
}

TEST(bad_messages_are_refused_with_the_cause) {
    protocol_put_message(&wire, 0x3f, NULL, 0);
    assert_refused("unknown message type 0x3f");
    buffer_put(&wire, "\1\xff\xff\xff\xfe", MESSAGE_HEADER_BYTES);
    assert_refused("may have 9 to 4608");
    buffer_put(&wire, "\x40\xff\xff\xff\xbf", MESSAGE_HEADER_BYTES);
    assert_refused("may have 0 to 4608");
    buffer_put(&wire, "\x82\xff\xff\xff\x7d", MESSAGE_HEADER_BYTES);
    assert_refused("CHUNK has 16777215 bytes");

    protocol_put_message(&wire, MESSAGE_CANCEL, "0123456789", 10);
    assert_refused("whole number of keys");
    protocol_put_keys(&wire, MESSAGE_REQUEST, &(struct key){64, 0, 0}, 1);
    assert_refused("64/0/0 is outside");
    protocol_put_keys(&wire, MESSAGE_REQUEST, &(struct key){0, 1 << 24, 0}, 1);
    assert_refused("0/16777216/0 is outside");
    protocol_put_welcome(&wire, &(struct welcome){.window = LEAST_WINDOW - 1, .idle_seconds = 1});
    assert_refused("too low a limit");

    const struct viewpoint views[] = {{.at[1] = NAN},
                                      {.half_width = INFINITY},
                                      {.distance = -1},
                                      {.distance = 256001},
                                      {.detail_metres = NAN}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        protocol_put_view(&wire, &(struct view_request){.view = views[i]});
        assert_refused("out of range");
    }
}

RUN_TESTS(cmocka_unit_test(the_greeting_of_any_version_is_read),
          cmocka_unit_test(a_clients_messages_have_the_documented_bytes),
          cmocka_unit_test(a_servers_messages_have_the_documented_bytes),
          cmocka_unit_test(a_long_list_of_keys_is_split),
          cmocka_unit_test(what_a_later_version_adds_is_skipped),
          cmocka_unit_test(bad_messages_are_refused_with_the_cause))
