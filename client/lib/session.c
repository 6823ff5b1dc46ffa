#include "client/lib/session.h"

#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"

enum { POSITION_EVERY_MS = 1000 };

#define END(session, how, ...) ((session)->phase = (how), error_set(&(session)->error, __VA_ARGS__))

void session_start(struct session *session, uint64_t now) {
    session_free(session);
    session->phase = SESSION_GREETING;
    session->heard_at = session->pinged_at = now;
    session->position_is_new = session->has_position;
    session->open_count = 0;
    protocol_put_greeting(&session->output);
}

void session_free(struct session *session) {
    buffer_free(&session->output);
    buffer_free(&session->partial);
}

// `count` if the key is not there.
static size_t find_key(const struct key *keys, size_t count, struct key key) {
    size_t index = 0;
    while (index < count && !key_equals(keys[index], key))
        index++;
    return index;
}

static bool close_request(struct session *session, struct key key, bool must_be_cancelled) {
    size_t index = find_key(session->open, session->open_count, key);
    if (index == session->open_count || (must_be_cancelled && !session->cancelled[index])) {
        END(session, SESSION_REFUSED, "broke the protocol: nothing asked for its answer %d/%d/%d",
            key.level, key.x, key.z);
        return false;
    }
    session->open_count--;
    session->open[index] = session->open[session->open_count];
    session->cancelled[index] = session->cancelled[session->open_count];
    return true;
}

static void take_welcome(struct session *session, const struct welcome *welcome) {
    bool is_new = session->has_world && welcome->world_id != session->welcome.world_id;
    if (is_new && !session->follow_new_world) {
        END(session, SESSION_REFUSED,
            "now serves world %016llx in place of %016llx; start again to use the new one",
            (unsigned long long)welcome->world_id, (unsigned long long)session->welcome.world_id);
        return;
    }
    session->phase = SESSION_OPEN;
    session->has_world = true;
    session->welcome = *welcome;
    session->listener.welcome(session->listener.context, welcome, is_new);
}

static void take_chunk(struct session *session, struct key key, const uint8_t *bytes, size_t size) {
    if (!close_request(session, key, false))
        return;
    size_t memory;
    struct error cause = {"it holds another key"};
    struct chunk *chunk = chunk_decode(bytes, size, &memory, &cause);
    if (!chunk || !key_equals(chunk->key, key)) {
        free(chunk);
        END(session, SESSION_REFUSED, "sent a broken chunk %d/%d/%d: %s", key.level, key.x, key.z,
            cause.text);
        return;
    }
    session->chunks_received++;
    session->listener.chunk(session->listener.context, chunk, memory);
}

static void take_message(struct session *session, const struct message *message) {
    if (message->type == MESSAGE_GOODBYE) {
        END(session, goodbye_is_final(message->goodbye.code) ? SESSION_REFUSED : SESSION_LOST,
            "hung up: %s", message->goodbye.reason);
    } else if ((message->type == MESSAGE_WELCOME) != (session->phase == SESSION_AWAITING_WELCOME)) {
        END(session, SESSION_REFUSED, "broke the protocol: WELCOME must come first, and once");
    } else if (message->type == MESSAGE_WELCOME) {
        take_welcome(session, &message->welcome);
    } else if (message->type == MESSAGE_CHUNK) {
        take_chunk(session, message->chunk.key, message->chunk.bytes, message->chunk.size);
    } else if (message->type == MESSAGE_CANCELLED) {
        for (size_t i = 0; i < message->keys.count; i++)
            if (!close_request(session, key_list_at(message->keys, i), true))
                return;
    }
}

static enum take take_greeting(struct session *session, struct reader *input) {
    uint16_t version;
    enum take take = protocol_take_greeting(input, &version);
    if (take == TAKE_BAD)
        END(session, SESSION_REFUSED,
            "is not a Sprawl stream; use the address that sprawl-server prints after 'stream='");
    else if (take == TAKE_DONE && version != PROTOCOL_VERSION)
        END(session, SESSION_REFUSED, "speaks protocol %u and this client speaks %u; update the %s",
            version, PROTOCOL_VERSION, version > PROTOCOL_VERSION ? "client" : "server");
    else if (take == TAKE_DONE)
        session->phase = SESSION_AWAITING_WELCOME;
    return take;
}

static enum take take_next(struct session *session, struct reader *input) {
    if (session->phase == SESSION_GREETING)
        return take_greeting(session, input);
    struct message message;
    struct error cause;
    enum take take = protocol_take_message(input, SIDE_SERVER, &message, &cause);
    if (take == TAKE_BAD)
        END(session, SESSION_REFUSED, "broke the protocol: %s", cause.text);
    else if (take == TAKE_DONE)
        take_message(session, &message);
    return take;
}

void session_receive(struct session *session, const uint8_t *bytes, size_t size, uint64_t now) {
    session->bytes_received += size;
    session->heard_at = now;

    struct buffer *partial = &session->partial;
    struct reader input = {bytes, size, false};
    if (partial->size) {
        buffer_put(partial, bytes, size);
        input = (struct reader){partial->bytes, partial->size, false};
    }
    while (!session_has_ended(session) && take_next(session, &input) == TAKE_DONE)
        continue;

    if (partial->failed)
        return;
    if (!input.left || session_has_ended(session))
        buffer_free(partial);
    else if (partial->size)
        buffer_drop_front(partial, partial->size - input.left);
    else
        buffer_put(partial, input.next, input.left);
}

static void cancel_all_but(struct session *session, const struct key *keys, size_t count) {
    struct key unwanted[SESSION_WINDOW];
    size_t unwanted_count = 0;
    for (size_t i = 0; i < session->open_count; i++) {
        if (!session->cancelled[i] && find_key(keys, count, session->open[i]) == count) {
            session->cancelled[i] = true;
            unwanted[unwanted_count++] = session->open[i];
        }
    }
    protocol_put_keys(&session->output, MESSAGE_CANCEL, unwanted, unwanted_count);
}

// A key that is wanted again after a cancel waits for its answer, which may well be the chunk.
void session_want(struct session *session, const struct key *keys, size_t count) {
    if (session->phase != SESSION_OPEN)
        return;
    cancel_all_but(session, keys, count);
    size_t before = session->open_count, window = MIN(session->welcome.window, SESSION_WINDOW);
    for (size_t i = 0; i < count && session->open_count < window; i++) {
        if (find_key(session->open, before, keys[i]) == before) {
            session->cancelled[session->open_count] = false;
            session->open[session->open_count++] = keys[i];
        }
    }
    protocol_put_keys(&session->output, MESSAGE_REQUEST, session->open + before,
                      session->open_count - before);
    session->open_when_asked = session->open_count;
}

void session_set_position(struct session *session, const double at[3], double yaw) {
    struct position position = {.yaw = (int16_t)fmod(fmod(yaw, 360) + 360, 360)};
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] = (int32_t)CLAMP(at[axis], -WORLD_REACH, WORLD_REACH - 1);
    session->position_is_new |= !session->has_position || position.yaw != session->position.yaw ||
                                memcmp(position.at, session->position.at, sizeof position.at) != 0;
    session->has_position = true;
    session->position = position;
}

static uint64_t ping_when_due(struct session *session, uint64_t now) {
    uint64_t interval = MIN(session->welcome.idle_seconds * 1000, SESSION_PATIENCE_MS) / 3;
    if (now >= session->pinged_at + interval) {
        protocol_put_ping(&session->output);
        session->pinged_at = now;
    }
    return session->pinged_at + interval;
}

static uint64_t send_position_when_due(struct session *session, uint64_t now) {
    if (session->position_is_new && now >= session->position_sent_at + POSITION_EVERY_MS) {
        protocol_put_position(&session->output, &session->position);
        session->position_sent_at = now;
        session->position_is_new = false;
    }
    return session->position_is_new ? session->position_sent_at + POSITION_EVERY_MS : UINT64_MAX;
}

uint64_t session_tick(struct session *session, uint64_t now) {
    uint64_t deadline = session->heard_at + SESSION_PATIENCE_MS;
    if (session_has_ended(session))
        return UINT64_MAX;
    if (session->output.failed || session->partial.failed) {
        END(session, SESSION_LOST, "was dropped: out of memory");
    } else if (now >= deadline) {
        END(session, SESSION_LOST, "did not answer for %d s%s", SESSION_PATIENCE_MS / 1000,
            session->has_world ? "" : "; check the address and port");
    } else if (session->phase == SESSION_OPEN) {
        uint64_t ping = ping_when_due(session, now);
        uint64_t position = send_position_when_due(session, now);
        deadline = MIN(deadline, MIN(ping, position));
    }
    return deadline;
}
