#include "common/protocol.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/test.h"

#define BYTES(literal) \
    ((struct reader){.next = (const uint8_t *)(literal), .left = sizeof(literal) - 1})

static struct buffer wire;

// Checks that `wire` holds these bytes, and that no shorter part of them is a message.
static struct message take_exactly(struct reader expected, enum side sender) {
    struct message message;
    struct error error;
    assert_int_equal(wire.size, expected.left);
    assert_memory_equal(wire.bytes, expected.next, wire.size);
    buffer_free(&wire);
    for (size_t size = 0; size < expected.left; size++) {
        struct reader part = {.next = expected.next, .left = size};
        assert_int_equal(protocol_take_message(&part, sender, &message, &error), TAKE_NEEDS_MORE);
        assert_int_equal(part.left, size);
    }
    assert_int_equal(protocol_take_message(&expected, !sender, &message, &error), TAKE_BAD);
    assert_int_equal(protocol_take_message(&expected, sender, &message, &error), TAKE_DONE);
    assert_int_equal(expected.left, 0);
    return message;
}

TEST(the_greeting_of_any_version_is_read) {
    uint16_t version;
    protocol_put_greeting(&wire);
    assert_memory_equal(wire.bytes, "SPRAWL\1\0", GREETING_BYTES);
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
        take_exactly(BYTES("\1\11\0\0\3\xfe\xff\xff\xff\5\0\0\0"), SIDE_CLIENT);
    assert_int_equal(message.keys.count, 1);
    assert_true(key_equals(key_list_at(message.keys, 0), key));

    protocol_put_position(&wire, &(struct position){{1, 2, -1}, 90});
    message = take_exactly(BYTES("\3\16\0\0\1\0\0\0\2\0\0\0\xff\xff\xff\xffZ\0"), SIDE_CLIENT);
    assert_int_equal(message.position.at[2], -1);
    assert_int_equal(message.position.yaw, 90);

    protocol_put_ping(&wire);
    assert_int_equal(take_exactly(BYTES("\4\0\0\0"), SIDE_CLIENT).type, MESSAGE_PING);
}

TEST(a_servers_messages_have_the_documented_bytes) {
    protocol_put_welcome(&wire, &(struct welcome){7, {1, 2, 3}, 4, -1, 512, 60});
    struct message message = take_exactly(
        BYTES("\x81\34\0\0\7\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0\4\0\xff\xff\0\2<\0"),
        SIDE_SERVER);
    assert_int_equal(message.welcome.world_id, 7);
    assert_int_equal(message.welcome.spawn_pitch, -1);
    assert_int_equal(message.welcome.window, 512);

    protocol_put_chunk(&wire, (struct key){1, 2, 3}, (const uint8_t *)"xy", 2);
    message = take_exactly(BYTES("\x82\13\0\0\1\2\0\0\0\3\0\0\0xy"), SIDE_SERVER);
    assert_int_equal(message.chunk.size, 2);
    assert_memory_equal(message.chunk.bytes, "xy", 2);

    protocol_put_goodbye(&wire, GOODBYE_FULL, "no\33\xff");
    message = take_exactly(BYTES("\x85\5\0\0\x80no\33\xff"), SIDE_SERVER);
    assert_false(goodbye_is_final(message.goodbye.code));
    assert_string_equal(message.goodbye.reason, "no??");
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

TEST(bad_messages_are_refused_with_the_cause) {
    struct {
        struct reader input;
        enum side sender;
        const char *cause;
    } cases[] = {
        {BYTES("\x7f\0\0\0"), SIDE_CLIENT, "unknown message type 0x7f"},
        {BYTES("\1\xff\xff\xff"), SIDE_CLIENT, "may have 9 to 4608"},
        {BYTES("\x82\xff\xff\xff"), SIDE_SERVER, "CHUNK has 16777215 bytes"},
        {BYTES("\2\12\0\0"
               "0123456789"),
         SIDE_CLIENT, "whole number of keys"},
        {BYTES("\1\11\0\0\x40\0\0\0\0\0\0\0\0"), SIDE_CLIENT, "64/0/0 is outside"},
        {BYTES("\1\11\0\0\0\0\0\0\1\0\0\0\0"), SIDE_CLIENT, "0/16777216/0 is outside"},
        {BYTES("\x81\34\0\0"
               "012345678901234567890123\0\0\1\0"),
         SIDE_SERVER, "limit of 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct message message;
        struct error error;
        assert_int_equal(protocol_take_message(&cases[i].input, cases[i].sender, &message, &error),
                         TAKE_BAD);
        assert_non_null(strstr(error.text, cases[i].cause));
    }
}

RUN_TESTS(cmocka_unit_test(the_greeting_of_any_version_is_read),
          cmocka_unit_test(a_clients_messages_have_the_documented_bytes),
          cmocka_unit_test(a_servers_messages_have_the_documented_bytes),
          cmocka_unit_test(a_long_list_of_keys_is_split),
          cmocka_unit_test(bad_messages_are_refused_with_the_cause))
