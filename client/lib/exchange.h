// The client's side of the protocol: bytes and time in, bytes and a deadline out.
// Times are milliseconds on any steady clock.
#pragma once

#include "client/lib/download.h"
#include "common/chunk.h"
#include "common/codec.h"
#include "common/map/sheet.h"
#include "common/protocol.h"

enum {
    // Enough to fill a long, fast link, and few enough that a turn of the head soon tells.
    EXCHANGE_WINDOW = LEAST_WINDOW,
    SHEET_WINDOW = 24,            // of those; few, since they cannot be cancelled
    EXCHANGE_PATIENCE_MS = 15000, // a server that is silent for so long is taken for dead
};

struct exchange_listener {
    // Once the world's pack is there. `is_new` says that the chunks of earlier connections belong
    // to another world.
    void (*welcome)(void *context, const struct welcome *welcome, bool is_new);
    // The listener frees the chunk, which takes up `memory` bytes.
    void (*chunk)(void *context, struct chunk *chunk, size_t memory);
    // What the listener leaves in the sheet is freed.
    void (*sheet)(void *context, struct map_sheet *sheet);
    void *context;
};

enum exchange_phase {
    EXCHANGE_GREETING,
    EXCHANGE_AWAITING_WELCOME,
    EXCHANGE_DOWNLOADING, // the world's pack
    EXCHANGE_OPEN,
    EXCHANGE_LOST,    // connecting again may help
    EXCHANGE_REFUSED, // it will not
};

// Starts zeroed but for the first two members, and lasts through many connections.
struct exchange {
    struct exchange_listener listener;
    bool follow_new_world;

    enum exchange_phase phase;
    struct error error;   // why it ended, to follow the server's address
    struct buffer output; // the owner sends these bytes, and empties it
    bool was_welcomed, has_world;
    struct welcome welcome;
    uint64_t world_id;       // that the listener knows
    struct world_pack *pack; // of that world
    struct pack_download download;
    uint64_t bytes_received, chunks_received;

    struct buffer partial; // the start of a message
    struct chunk_decoder decoder;
    uint64_t heard_at, pinged_at, position_sent_at;
    struct position position;
    bool has_position, position_is_new;
    bool has_asked;    // for anything, on this connection
    bool view_is_open; // the server is choosing the chunks for `first_view`
    struct view_request first_view;
    uint32_t open_count, open_when_asked;
    struct key open[EXCHANGE_WINDOW];
    bool cancelled[EXCHANGE_WINDOW];
    uint32_t open_sheet_count;
    struct key open_sheets[SHEET_WINDOW];
};

// For each new connection.
void exchange_start(struct exchange *exchange, uint64_t now);
void exchange_free(struct exchange *exchange);

static inline bool exchange_has_ended(const struct exchange *exchange) {
    return exchange->phase >= EXCHANGE_LOST;
}

void exchange_receive(struct exchange *exchange, const uint8_t *bytes, size_t size, uint64_t now);

// Leaves it to the server to choose the chunks of a first view, which takes one round trip.
// False if that is over, or the camera has strayed from it: then call exchange_want.
bool exchange_want_view(struct exchange *exchange, const struct view_request *request);

// `keys` are all that is wanted, most urgent first. Cancels the rest, and fills the window.
// Neither waits for WELCOME.
void exchange_want(struct exchange *exchange, const struct key *keys, size_t count);

// Asks for those that are not on their way yet, as far as there is room. It lets a first view end.
void exchange_want_sheets(struct exchange *exchange, const struct key *keys, size_t count);

// Whether to call exchange_want again. Planning after every answer would cost more than it gains.
static inline bool exchange_is_hungry(const struct exchange *exchange) {
    return exchange->open_count <= exchange->open_when_asked * 3 / 4;
}

void exchange_set_position(struct exchange *exchange, const double at[3], double yaw);

// Does what is due, and returns when next to call it.
uint64_t exchange_tick(struct exchange *exchange, uint64_t now);
