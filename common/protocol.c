#include "common/protocol.h"

#include <string.h>

#include "common/basics.h"
#include "common/codec.h"

static const char MAGIC[] = "SPRAWL";

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    POSITION_BYTES = 14,
    WELCOME_BYTES = 28,
    MAX_LIST_BYTES = MAX_MESSAGE_KEYS * KEY_BYTES,
};

static const struct layout {
    enum message_type type;
    enum side sender;
    const char *name;
    size_t least, most; // bytes after the header
} LAYOUTS[] = {
    {MESSAGE_REQUEST, SIDE_CLIENT, "REQUEST", KEY_BYTES, MAX_LIST_BYTES},
    {MESSAGE_CANCEL, SIDE_CLIENT, "CANCEL", KEY_BYTES, MAX_LIST_BYTES},
    {MESSAGE_POSITION, SIDE_CLIENT, "POSITION", POSITION_BYTES, POSITION_BYTES},
    {MESSAGE_PING, SIDE_CLIENT, "PING", 0, 0},
    {MESSAGE_WELCOME, SIDE_SERVER, "WELCOME", WELCOME_BYTES, WELCOME_BYTES},
    {MESSAGE_CHUNK, SIDE_SERVER, "CHUNK", KEY_BYTES + 1, KEY_BYTES + MAX_CHUNK_BYTES},
    {MESSAGE_CANCELLED, SIDE_SERVER, "CANCELLED", KEY_BYTES, MAX_LIST_BYTES},
    {MESSAGE_PONG, SIDE_SERVER, "PONG", 0, 0},
    {MESSAGE_GOODBYE, SIDE_SERVER, "GOODBYE", 1, 1 + MAX_REASON_BYTES},
};

static const struct layout *find_layout(uint64_t type, enum side sender) {
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++)
        if (LAYOUTS[i].type == type && LAYOUTS[i].sender == sender)
            return &LAYOUTS[i];
    return NULL;
}

enum take protocol_take_greeting(struct reader *input, uint16_t *version) {
    if (input->left && memcmp(input->next, MAGIC, MIN(input->left, MAGIC_BYTES)) != 0)
        return TAKE_BAD;
    if (input->left < GREETING_BYTES)
        return TAKE_NEEDS_MORE;
    reader_take(input, MAGIC_BYTES);
    *version = (uint16_t)reader_take_uint(input, 2);
    return TAKE_DONE;
}

static struct key take_key(struct reader *body) {
    struct key key;
    key.level = (int32_t)reader_take_uint(body, 1);
    key.x = (int32_t)reader_take_uint(body, 4);
    key.z = (int32_t)reader_take_uint(body, 4);
    return key;
}

struct key key_list_at(struct key_list list, size_t index) {
    return take_key(&(struct reader){.next = list.bytes + index * KEY_BYTES, .left = KEY_BYTES});
}

static bool check_key(struct key key, struct error *error) {
    return key_is_valid(key) ||
           FAIL(error, "chunk %d/%d/%d is outside the world", key.level, key.x, key.z);
}

static bool take_keys(struct reader *body, struct key_list *list, struct error *error) {
    if (body->left % KEY_BYTES)
        return FAIL(error, "%zu bytes are not a whole number of keys", body->left);
    *list = (struct key_list){body->next, body->left / KEY_BYTES};
    while (body->left)
        if (!check_key(take_key(body), error))
            return false;
    return true;
}

static void take_point(struct reader *body, int32_t point[3]) {
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (int32_t)reader_take_uint(body, 4);
}

static bool take_welcome(struct reader *body, struct welcome *welcome, struct error *error) {
    welcome->world_id = reader_take_uint(body, 8);
    take_point(body, welcome->spawn);
    welcome->spawn_yaw = (int16_t)reader_take_uint(body, 2);
    welcome->spawn_pitch = (int16_t)reader_take_uint(body, 2);
    welcome->window = (uint16_t)reader_take_uint(body, 2);
    welcome->idle_seconds = (uint16_t)reader_take_uint(body, 2);
    return (welcome->window && welcome->idle_seconds) || FAIL(error, "WELCOME has a limit of 0");
}

// The reason ends up on terminals, where control bytes would be commands.
static void take_reason(struct reader *body, char *reason) {
    while (body->left) {
        uint64_t byte = reader_take_uint(body, 1);
        *reason++ = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    *reason = '\0';
}

static bool take_body(struct reader *body, struct message *message, struct error *error) {
    switch (message->type) {
    case MESSAGE_REQUEST:
    case MESSAGE_CANCEL:
    case MESSAGE_CANCELLED:
        return take_keys(body, &message->keys, error);
    case MESSAGE_POSITION:
        take_point(body, message->position.at);
        message->position.yaw = (int16_t)reader_take_uint(body, 2);
        break;
    case MESSAGE_WELCOME:
        return take_welcome(body, &message->welcome, error);
    case MESSAGE_CHUNK:
        message->chunk.key = take_key(body);
        message->chunk.bytes = body->next;
        message->chunk.size = body->left;
        return check_key(message->chunk.key, error);
    case MESSAGE_GOODBYE:
        message->goodbye.code = (enum goodbye_code)reader_take_uint(body, 1);
        take_reason(body, message->goodbye.reason);
        break;
    case MESSAGE_PING:
    case MESSAGE_PONG:
        break;
    }
    return true;
}

enum take protocol_take_message(struct reader *input, enum side sender, struct message *message,
                                struct error *error) {
    struct reader rest = *input;
    uint64_t type = reader_take_uint(&rest, 1);
    size_t size = reader_take_uint(&rest, 3);
    if (rest.failed)
        return TAKE_NEEDS_MORE;

    const struct layout *layout = find_layout(type, sender);
    if (!layout) {
        error_set(error, "unknown message type 0x%02x", (unsigned)type);
        return TAKE_BAD;
    }
    if (size < layout->least || size > layout->most) {
        error_set(error, "%s has %zu bytes, and may have %zu to %zu", layout->name, size,
                  layout->least, layout->most);
        return TAKE_BAD;
    }
    struct reader body = {.next = reader_take(&rest, size), .left = size};
    if (rest.failed)
        return TAKE_NEEDS_MORE;

    message->type = layout->type;
    if (!take_body(&body, message, error))
        return TAKE_BAD;
    *input = rest;
    return TAKE_DONE;
}

void protocol_put_greeting(struct buffer *output) {
    buffer_put(output, MAGIC, MAGIC_BYTES);
    buffer_put_uint(output, PROTOCOL_VERSION, 2);
}

static void put_header(struct buffer *output, enum message_type type, size_t size) {
    buffer_put_uint(output, type, 1);
    buffer_put_uint(output, size, 3);
}

static void put_key(struct buffer *output, struct key key) {
    buffer_put_uint(output, key.level, 1);
    buffer_put_uint(output, key.x, 4);
    buffer_put_uint(output, key.z, 4);
}

static void put_point(struct buffer *output, const int32_t point[3]) {
    for (int axis = 0; axis < 3; axis++)
        buffer_put_uint(output, point[axis], 4);
}

void protocol_put_keys(struct buffer *output, enum message_type type, const struct key *keys,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i % MAX_MESSAGE_KEYS == 0)
            put_header(output, type, MIN(count - i, MAX_MESSAGE_KEYS) * KEY_BYTES);
        put_key(output, keys[i]);
    }
}

void protocol_put_position(struct buffer *output, const struct position *position) {
    put_header(output, MESSAGE_POSITION, POSITION_BYTES);
    put_point(output, position->at);
    buffer_put_uint(output, position->yaw, 2);
}

void protocol_put_ping(struct buffer *output) {
    put_header(output, MESSAGE_PING, 0);
}

void protocol_put_welcome(struct buffer *output, const struct welcome *welcome) {
    put_header(output, MESSAGE_WELCOME, WELCOME_BYTES);
    buffer_put_uint(output, welcome->world_id, 8);
    put_point(output, welcome->spawn);
    buffer_put_uint(output, welcome->spawn_yaw, 2);
    buffer_put_uint(output, welcome->spawn_pitch, 2);
    buffer_put_uint(output, welcome->window, 2);
    buffer_put_uint(output, welcome->idle_seconds, 2);
}

void protocol_put_chunk(struct buffer *output, struct key key, const uint8_t *bytes, size_t size) {
    put_header(output, MESSAGE_CHUNK, KEY_BYTES + size);
    put_key(output, key);
    buffer_put(output, bytes, size);
}

void protocol_put_pong(struct buffer *output) {
    put_header(output, MESSAGE_PONG, 0);
}

void protocol_put_goodbye(struct buffer *output, enum goodbye_code code, const char *reason) {
    size_t size = strnlen(reason, MAX_REASON_BYTES);
    put_header(output, MESSAGE_GOODBYE, 1 + size);
    buffer_put_uint(output, code, 1);
    buffer_put(output, reason, size);
}
