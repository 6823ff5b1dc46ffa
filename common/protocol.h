// The stream between a client and a server, as bytes in and bytes out. docs/protocol.md is its
// specification. Each side sends a greeting and then messages, and every request gets one answer.
#pragma once

#include "common/buffer.h"
#include "common/detail.h"
#include "common/error.h"

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_STREAM_PORT = 7420,
    GREETING_BYTES = 8,
    MESSAGE_HEADER_BYTES = 5, // the type, the size and their parity
    MESSAGE_CHECKSUM_BYTES = 4,
    KEY_BYTES = 9,
    MAX_MESSAGE_KEYS = 512,
    RANGE_BYTES = 8,
    MAX_PACK_RANGES = 512,
    MAX_REASON_BYTES = 255,
    MAX_CLIENT_BODY_BYTES = MAX_MESSAGE_KEYS * KEY_BYTES,
    MAX_SERVER_BODY_BYTES = (1 << 20) + 1024,
    LEAST_WINDOW = 128, // so that a client need not wait for WELCOME before it asks
};

enum protocol_side { SIDE_CLIENT, SIDE_SERVER };

// Bits of a type. A message that is optional is skipped by one who does not know it.
enum { TYPE_FROM_SERVER = 0x80, TYPE_OPTIONAL = 0x40 };

enum message_type {
    MESSAGE_SKIPPED = 0x00, // never sent: it is what an unknown, optional one is read as
    // From the client.
    MESSAGE_REQUEST = 0x01, // keys, most urgent first, to be served after all earlier ones
    MESSAGE_CANCEL = 0x02,  // keys; each request is still answered, by CANCELLED or by its CHUNK
    MESSAGE_POSITION = 0x03,
    MESSAGE_PING = 0x04,
    MESSAGE_VIEW = 0x05,           // before any REQUEST: send the chunks that this camera needs
    MESSAGE_HAVE_PACK = 0x06,      // hold all answers back unless this is the world's pack
    MESSAGE_READ_PACK = 0x07,      // ranges of the pack's bytes
    MESSAGE_REQUEST_SHEETS = 0x08, // keys, as in REQUEST, but never cancelled
    // From the server.
    MESSAGE_WELCOME = 0x81,
    MESSAGE_CHUNK = 0x82,
    MESSAGE_CANCELLED = 0x83, // keys
    MESSAGE_PONG = 0x84,
    MESSAGE_GOODBYE = 0x85,  // why the server is closing the connection
    MESSAGE_VIEW_END = 0x86, // chunks before it belong to the VIEW, and those after to requests
    MESSAGE_PACK_DATA = 0x87,
    MESSAGE_SHEET = 0x88,
};

enum goodbye_code {
    GOODBYE_VERSION = 1,
    GOODBYE_MALFORMED,
    GOODBYE_WINDOW,
    GOODBYE_REMOVED, // by the operator
    // From here on, connecting again may help.
    GOODBYE_FULL = 128,
    GOODBYE_TIMEOUT,
    GOODBYE_DRAINING,
    GOODBYE_DAMAGED,
};

struct welcome {
    uint64_t world_id;
    int32_t spawn[3];
    int16_t spawn_yaw, spawn_pitch;
    uint16_t window;       // how many requests may be unanswered at once; LEAST_WINDOW or more
    uint16_t idle_seconds; // the server hangs up on a client that is silent for so long; never 0
    uint64_t pack_hash;
    uint16_t pack_entries;
    char recipe[48]; // its name, in printable ASCII
};

// Bits: the parts of a view that are the spawn's, which the client has yet to learn.
enum { FROM_SPAWN_PLACE = 1, FROM_SPAWN_LOOK = 2 };

struct view_request {
    uint8_t from_spawn;
    struct viewpoint view;
};

// Where the camera is, in whole metres and degrees. Only the operator looks at it.
struct position {
    int32_t at[3];
    int16_t yaw;
};

// Valid keys, still in their wire form: see key_list_at.
struct key_list {
    const uint8_t *bytes;
    size_t count;
};

struct pack_range {
    uint32_t offset, size;
};

// Still in their wire form: see range_list_at.
struct range_list {
    const uint8_t *bytes;
    size_t count;
};

struct pack_data {
    uint32_t offset, size;
    const uint8_t *bytes;
};

// Its pointers lead into the bytes that it was read from.
struct message {
    enum message_type type;
    union {
        struct key_list keys;
        struct position position;
        struct view_request view;
        uint64_t pack_hash;
        struct range_list ranges;
        struct welcome welcome;
        struct pack_data pack_data;
        struct {
            struct key key;
            const uint8_t *bytes; // for chunk_decode, or sheet_decode
            size_t size;
        } chunk;
        struct {
            enum goodbye_code code;            // perhaps one that is not listed here
            char reason[MAX_REASON_BYTES + 1]; // printable ASCII, whatever was sent
        } goodbye;
    };
};

// Only TAKE_DONE advances the input. Bad bytes are refused as soon as they show, so a caller
// never has to hold more than one message of a legal size.
enum take {
    TAKE_DONE,
    TAKE_NEEDS_MORE,
    TAKE_BAD,
    TAKE_DAMAGED, // a check failed: the sender may have meant well
};

// The greeting is the same in all versions. The caller compares *version with its own.
enum take protocol_take_greeting(struct reader *input, uint16_t *version);
enum take protocol_take_message(struct reader *input, enum protocol_side sender,
                                struct message *message, struct error *error);

struct key key_list_at(struct key_list list, size_t index);
struct pack_range range_list_at(struct range_list list, size_t index);

// Fills in the parts that are the spawn's.
void view_request_resolve(struct view_request *request, const struct welcome *welcome);

static inline bool goodbye_is_final(enum goodbye_code code) {
    return code < GOODBYE_FULL;
}

void protocol_put_greeting(struct buffer *output);
// A message of any type, around the bytes of its body.
void protocol_put_message(struct buffer *output, unsigned type, const void *body, size_t size);
// Any type that lists keys, in as many messages as it takes: none for no keys.
void protocol_put_keys(struct buffer *output, enum message_type type, const struct key *keys,
                       size_t count);
void protocol_put_position(struct buffer *output, const struct position *position);
void protocol_put_ping(struct buffer *output);
void protocol_put_view(struct buffer *output, const struct view_request *request);
void protocol_put_have_pack(struct buffer *output, uint64_t hash);
void protocol_put_read_pack(struct buffer *output, const struct pack_range *ranges, size_t count);
void protocol_put_pack_data(struct buffer *output, const struct pack_data *data);
void protocol_put_welcome(struct buffer *output, const struct welcome *welcome);
void protocol_put_chunk(struct buffer *output, struct key key, const uint8_t *bytes, size_t size);
void protocol_put_sheet(struct buffer *output, struct key key, const uint8_t *bytes, size_t size);
void protocol_put_pong(struct buffer *output);
void protocol_put_view_end(struct buffer *output);
void protocol_put_goodbye(struct buffer *output, enum goodbye_code code, const char *reason);
