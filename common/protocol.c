#include "common/protocol.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "common/basics.h"
#include "common/map/sheet.h"

static const char MAGIC[] = "SPRAWL";

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    TYPE_AND_SIZE_BYTES = 4,
    POSITION_BYTES = 14,
    VIEW_BYTES = 81,
    WELCOME_BYTES = 38,
    HASH_BYTES = 8,
    OFFSET_BYTES = 4,
};

static_assert(VIEW_BYTES == 1 + sizeof(struct viewpoint), "a viewpoint is sent as it lies");
static_assert(RANGE_BYTES == sizeof(struct pack_range), "and so is a range");
static_assert(KEY_BYTES + MAX_CHUNK_BYTES <= MAX_SERVER_BODY_BYTES, "a chunk is one message");
static_assert(KEY_BYTES + MAX_SHEET_BYTES <= MAX_SERVER_BODY_BYTES, "and so is a sheet");

// A body of fixed fields may be longer than `least`: later versions add theirs at its end.
static const struct message_layout {
    enum message_type type;
    const char *name;
    size_t least, most; // bytes of body
} LAYOUTS[] = {
    {MESSAGE_REQUEST, "REQUEST", KEY_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_CANCEL, "CANCEL", KEY_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_POSITION, "POSITION", POSITION_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_PING, "PING", 0, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_VIEW, "VIEW", VIEW_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_HAVE_PACK, "HAVE_PACK", HASH_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_READ_PACK, "READ_PACK", RANGE_BYTES, MAX_PACK_RANGES *RANGE_BYTES},
    {MESSAGE_REQUEST_SHEETS, "REQUEST_SHEETS", KEY_BYTES, MAX_CLIENT_BODY_BYTES},
    {MESSAGE_WELCOME, "WELCOME", WELCOME_BYTES, MAX_SERVER_BODY_BYTES},
    {MESSAGE_CHUNK, "CHUNK", KEY_BYTES + 1, KEY_BYTES + MAX_CHUNK_BYTES},
    {MESSAGE_CANCELLED, "CANCELLED", KEY_BYTES, MAX_MESSAGE_KEYS *KEY_BYTES},
    {MESSAGE_PONG, "PONG", 0, MAX_SERVER_BODY_BYTES},
    {MESSAGE_GOODBYE, "GOODBYE", 1, 1 + MAX_REASON_BYTES},
    {MESSAGE_VIEW_END, "VIEW_END", 0, MAX_SERVER_BODY_BYTES},
    {MESSAGE_PACK_DATA, "PACK_DATA", OFFSET_BYTES + 1, MAX_SERVER_BODY_BYTES},
    {MESSAGE_SHEET, "SHEET", KEY_BYTES + 1, KEY_BYTES + MAX_SHEET_BYTES},
};

static const struct message_layout *find_layout(uint64_t type, enum protocol_side sender) {
    static const struct message_layout optional[] = {
        [SIDE_CLIENT] = {MESSAGE_SKIPPED, "an optional message", 0, MAX_CLIENT_BODY_BYTES},
        [SIDE_SERVER] = {MESSAGE_SKIPPED, "an optional message", 0, MAX_SERVER_BODY_BYTES},
    };
    if (!(type & TYPE_FROM_SERVER) != (sender == SIDE_CLIENT))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++)
        if (LAYOUTS[i].type == type)
            return &LAYOUTS[i];
    return type & TYPE_OPTIONAL ? &optional[sender] : NULL;
}

// The header has a check of its own, or a damaged size would be waited for.
static uint8_t header_parity(const uint8_t header[TYPE_AND_SIZE_BYTES]) {
    return header[0] ^ header[1] ^ header[2] ^ header[3];
}

static uint32_t message_checksum(const uint8_t *header, size_t body_size) {
    return (uint32_t)XXH3_64bits(header, MESSAGE_HEADER_BYTES + body_size);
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

struct pack_range range_list_at(struct range_list list, size_t index) {
    struct pack_range range;
    memcpy(&range, list.bytes + index * RANGE_BYTES, RANGE_BYTES);
    return range;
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

// A spawn may float above the highest peak.
static bool check_spawn(const int32_t at[3], struct error *error) {
    return (key_is_valid(key_at(0, at[0], at[2])) && at[1] >= WORLD_BOTTOM &&
            at[1] <= 2 * WORLD_TOP) ||
           FAIL(error, "the spawn %d,%d,%d is outside the world", at[0], at[1], at[2]);
}

// Takes text up to a zero byte or the body's end, and keeps what fits. It ends up on terminals,
// where control bytes would be commands.
static void take_text(struct reader *body, char *text, size_t room) {
    size_t size = 0;
    for (uint64_t byte; body->left && (byte = reader_take_uint(body, 1));)
        if (size + 1 < room)
            text[size++] = (char)byte;
    text[size] = '\0';
    replace_controls(text, text);
}

static bool take_welcome(struct reader *body, struct welcome *welcome, struct error *error) {
    welcome->world_id = reader_take_uint(body, 8);
    take_point(body, welcome->spawn);
    welcome->spawn_yaw = (int16_t)reader_take_uint(body, 2);
    welcome->spawn_pitch = (int16_t)reader_take_uint(body, 2);
    welcome->window = (uint16_t)reader_take_uint(body, 2);
    welcome->idle_seconds = (uint16_t)reader_take_uint(body, 2);
    welcome->pack_hash = reader_take_uint(body, HASH_BYTES);
    welcome->pack_entries = (uint16_t)reader_take_uint(body, 2);
    take_text(body, welcome->recipe, sizeof welcome->recipe);
    if (welcome->window < LEAST_WINDOW || !welcome->idle_seconds)
        return FAIL(error, "WELCOME has too low a limit");
    return check_spawn(welcome->spawn, error);
}

static bool is_a_view_length(double metres) {
    return metres >= 0 && metres <= MAX_VIEW_METRES;
}

static bool take_view(struct reader *body, struct view_request *request, struct error *error) {
    struct viewpoint *view = &request->view;
    request->from_spawn = (uint8_t)reader_take_uint(body, 1);
    memcpy(view, reader_take(body, sizeof *view), sizeof *view);

    bool valid = is_a_view_length(view->distance) && is_a_view_length(view->detail_metres);
    const double numbers[] = {view->at[0], view->at[1], view->at[2],      view->yaw,
                              view->pitch, view->roll,  view->half_width, view->half_height};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        valid &= isfinite(numbers[i]) != 0;
    return valid || FAIL(error, "VIEW has a number that is out of range");
}

void view_request_resolve(struct view_request *request, const struct welcome *welcome) {
    struct viewpoint *view = &request->view;
    if (request->from_spawn & FROM_SPAWN_PLACE)
        for (int axis = 0; axis < 3; axis++)
            view->at[axis] = welcome->spawn[axis];
    if (request->from_spawn & FROM_SPAWN_LOOK) {
        view->yaw = welcome->spawn_yaw;
        view->pitch = welcome->spawn_pitch;
    }
    request->from_spawn = 0;
}

static bool take_body(struct reader *body, struct message *message, struct error *error) {
    switch (message->type) {
    case MESSAGE_REQUEST:
    case MESSAGE_REQUEST_SHEETS:
    case MESSAGE_CANCEL:
    case MESSAGE_CANCELLED:
        return take_keys(body, &message->keys, error);
    case MESSAGE_POSITION:
        take_point(body, message->position.at);
        message->position.yaw = (int16_t)reader_take_uint(body, 2);
        break;
    case MESSAGE_VIEW:
        return take_view(body, &message->view, error);
    case MESSAGE_HAVE_PACK:
        message->pack_hash = reader_take_uint(body, HASH_BYTES);
        break;
    case MESSAGE_READ_PACK:
        message->ranges = (struct range_list){body->next, body->left / RANGE_BYTES};
        return body->left % RANGE_BYTES == 0 ||
               FAIL(error, "%zu bytes are not a whole number of ranges", body->left);
    case MESSAGE_PACK_DATA:
        message->pack_data.offset = (uint32_t)reader_take_uint(body, OFFSET_BYTES);
        message->pack_data.size = (uint32_t)body->left;
        message->pack_data.bytes = body->next;
        break;
    case MESSAGE_WELCOME:
        return take_welcome(body, &message->welcome, error);
    case MESSAGE_CHUNK:
    case MESSAGE_SHEET:
        message->chunk.key = take_key(body);
        message->chunk.bytes = body->next;
        message->chunk.size = body->left;
        return check_key(message->chunk.key, error);
    case MESSAGE_GOODBYE:
        message->goodbye.code = (enum goodbye_code)reader_take_uint(body, 1);
        take_text(body, message->goodbye.reason, sizeof message->goodbye.reason);
        break;
    case MESSAGE_PING:
    case MESSAGE_PONG:
    case MESSAGE_VIEW_END:
    case MESSAGE_SKIPPED:
        break;
    }
    return true;
}

static enum take report_damage(struct error *error) {
    error_set(error, "a message was damaged on its way");
    return TAKE_DAMAGED;
}

enum take protocol_take_message(struct reader *input, enum protocol_side sender,
                                struct message *message, struct error *error) {
    struct reader rest = *input;
    uint64_t type = reader_take_uint(&rest, 1);
    size_t size = (size_t)reader_take_uint(&rest, 3);
    uint64_t parity = reader_take_uint(&rest, 1);
    if (rest.failed)
        return TAKE_NEEDS_MORE;
    if (parity != header_parity(input->next))
        return report_damage(error);

    const struct message_layout *layout = find_layout(type, sender);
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
    uint64_t checksum = reader_take_uint(&rest, MESSAGE_CHECKSUM_BYTES);
    if (rest.failed)
        return TAKE_NEEDS_MORE;
    if (checksum != message_checksum(input->next, size))
        return report_damage(error);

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

// Returns where the message starts, for end_message.
static size_t begin_message(struct buffer *output, unsigned type) {
    size_t start = output->size;
    buffer_put_uint(output, type, MESSAGE_HEADER_BYTES);
    return start;
}

static void end_message(struct buffer *output, size_t start) {
    if (output->failed)
        return;
    uint8_t *header = output->bytes + start;
    uint32_t size = (uint32_t)(output->size - start - MESSAGE_HEADER_BYTES);
    memcpy(header + 1, &size, TYPE_AND_SIZE_BYTES - 1);
    header[TYPE_AND_SIZE_BYTES] = header_parity(header);
    buffer_put_uint(output, message_checksum(header, size), MESSAGE_CHECKSUM_BYTES);
}

void protocol_put_message(struct buffer *output, unsigned type, const void *body, size_t size) {
    size_t start = begin_message(output, type);
    buffer_put(output, body, size);
    end_message(output, start);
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
    for (size_t first = 0; first < count; first += MAX_MESSAGE_KEYS) {
        size_t start = begin_message(output, type);
        for (size_t i = first; i < MIN(count, first + MAX_MESSAGE_KEYS); i++)
            put_key(output, keys[i]);
        end_message(output, start);
    }
}

void protocol_put_position(struct buffer *output, const struct position *position) {
    size_t start = begin_message(output, MESSAGE_POSITION);
    put_point(output, position->at);
    buffer_put_uint(output, position->yaw, 2);
    end_message(output, start);
}

void protocol_put_ping(struct buffer *output) {
    protocol_put_message(output, MESSAGE_PING, NULL, 0);
}

void protocol_put_view(struct buffer *output, const struct view_request *request) {
    size_t start = begin_message(output, MESSAGE_VIEW);
    buffer_put_uint(output, request->from_spawn, 1);
    buffer_put(output, &request->view, sizeof request->view);
    end_message(output, start);
}

void protocol_put_have_pack(struct buffer *output, uint64_t hash) {
    protocol_put_message(output, MESSAGE_HAVE_PACK, &hash, HASH_BYTES);
}

void protocol_put_read_pack(struct buffer *output, const struct pack_range *ranges, size_t count) {
    assert(count >= 1 && count <= MAX_PACK_RANGES);
    protocol_put_message(output, MESSAGE_READ_PACK, ranges, count * RANGE_BYTES);
}

void protocol_put_pack_data(struct buffer *output, const struct pack_data *data) {
    size_t start = begin_message(output, MESSAGE_PACK_DATA);
    buffer_put_uint(output, data->offset, OFFSET_BYTES);
    buffer_put(output, data->bytes, data->size);
    end_message(output, start);
}

void protocol_put_welcome(struct buffer *output, const struct welcome *welcome) {
    size_t start = begin_message(output, MESSAGE_WELCOME);
    buffer_put_uint(output, welcome->world_id, 8);
    put_point(output, welcome->spawn);
    buffer_put_uint(output, welcome->spawn_yaw, 2);
    buffer_put_uint(output, welcome->spawn_pitch, 2);
    buffer_put_uint(output, welcome->window, 2);
    buffer_put_uint(output, welcome->idle_seconds, 2);
    buffer_put_uint(output, welcome->pack_hash, HASH_BYTES);
    buffer_put_uint(output, welcome->pack_entries, 2);
    buffer_put(output, welcome->recipe, strlen(welcome->recipe) + 1);
    end_message(output, start);
}

static void put_answer(struct buffer *output, enum message_type type, struct key key,
                       const uint8_t *bytes, size_t size) {
    size_t start = begin_message(output, type);
    put_key(output, key);
    buffer_put(output, bytes, size);
    end_message(output, start);
}

void protocol_put_chunk(struct buffer *output, struct key key, const uint8_t *bytes, size_t size) {
    put_answer(output, MESSAGE_CHUNK, key, bytes, size);
}

void protocol_put_sheet(struct buffer *output, struct key key, const uint8_t *bytes, size_t size) {
    put_answer(output, MESSAGE_SHEET, key, bytes, size);
}

void protocol_put_pong(struct buffer *output) {
    protocol_put_message(output, MESSAGE_PONG, NULL, 0);
}

void protocol_put_view_end(struct buffer *output) {
    protocol_put_message(output, MESSAGE_VIEW_END, NULL, 0);
}

void protocol_put_goodbye(struct buffer *output, enum goodbye_code code, const char *reason) {
    size_t start = begin_message(output, MESSAGE_GOODBYE);
    buffer_put_uint(output, code, 1);
    buffer_put(output, reason, strnlen(reason, MAX_REASON_BYTES));
    end_message(output, start);
}
