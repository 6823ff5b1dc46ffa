// The server's side of one connection, with no socket and no clock: bytes and time in, bytes out.
#pragma once

#include "server/stream/pack_reads.h"
#include "server/stream/requests.h"

enum session_state {
    SESSION_GREETING, // waiting for the client's
    SESSION_SERVING,
    SESSION_OVER, // once its last bytes are sent, the connection is to be closed
};

struct session {
    struct service *service;
    void (*wake)(struct session *session); // asks for a later call of session_respond
    enum session_state state;
    uint64_t heard_us;    // when it began, or last had a whole message
    struct buffer input;  // the start of a message
    struct buffer output; // a greeting, a WELCOME or a GOODBYE that is yet to go
    bool owes_pong;
    bool lacks_pack; // so that it could not read a chunk
    struct pack_reads pack_reads;
    struct client_record client;
    struct requests requests;
};

// The session stays where it is until session_end. `id` and `address` are for the operator.
void session_begin(struct session *session, struct service *service, void (*wake)(struct session *),
                   uint64_t id, const char *address, uint64_t now_us);
void session_end(struct session *session);

void session_receive(struct session *session, const uint8_t *bytes, size_t size, uint64_t now_us);

// Appends a batch of bytes to send. While earlier ones are stuck, call session_pause instead.
void session_respond(struct session *session, struct buffer *output, uint64_t now_us);
void session_pause(struct session *session);

// When it will run out of time, unless it hears more.
uint64_t session_deadline_us(const struct session *session);

// Call it a few times a second, for the time limits and for draining.
void session_tick(struct session *session, uint64_t now_us);

void session_dismiss(struct session *session, enum goodbye_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
