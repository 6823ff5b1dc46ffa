// The client's side of the protocol: bytes and time in, bytes and a deadline out.
// Times are milliseconds on any steady clock.
#pragma once

#include "common/chunk.h"
#include "common/protocol.h"

enum {
    // Enough to fill a long, fast link, and few enough that a turn of the head soon tells.
    SESSION_WINDOW = 128,
    SESSION_PATIENCE_MS = 15000, // a server that is silent for so long is taken for dead
};

struct session_listener {
    // `is_new` says that the chunks of earlier connections belong to another world.
    void (*welcome)(void *context, const struct welcome *welcome, bool is_new);
    // The listener frees the chunk, which takes up `memory` bytes.
    void (*chunk)(void *context, struct chunk *chunk, size_t memory);
    void *context;
};

enum session_phase {
    SESSION_GREETING,
    SESSION_AWAITING_WELCOME,
    SESSION_OPEN,
    SESSION_LOST,    // connecting again may help
    SESSION_REFUSED, // it will not
};

// Starts zeroed but for the first two members, and lasts through many connections.
struct session {
    struct session_listener listener;
    bool follow_new_world;

    enum session_phase phase;
    struct error error;   // why it ended, to follow the server's address
    struct buffer output; // the owner sends these bytes, and empties it
    bool has_world;
    struct welcome welcome;
    uint64_t bytes_received, chunks_received;

    struct buffer partial; // the start of a message
    uint64_t heard_at, pinged_at, position_sent_at;
    struct position position;
    bool has_position, position_is_new;
    uint32_t open_count, open_when_asked;
    struct key open[SESSION_WINDOW];
    bool cancelled[SESSION_WINDOW];
};

// For each new connection.
void session_start(struct session *session, uint64_t now);
void session_free(struct session *session);

static inline bool session_has_ended(const struct session *session) {
    return session->phase >= SESSION_LOST;
}

void session_receive(struct session *session, const uint8_t *bytes, size_t size, uint64_t now);

// `keys` are all that is wanted, most urgent first. Cancels the rest, and fills the window.
void session_want(struct session *session, const struct key *keys, size_t count);

// Whether to call session_want again. Planning after every answer would cost more than it gains.
static inline bool session_is_hungry(const struct session *session) {
    return session->open_count <= session->open_when_asked * 3 / 4;
}

void session_set_position(struct session *session, const double at[3], double yaw);

// Does what is due, and returns when next to call it.
uint64_t session_tick(struct session *session, uint64_t now);
