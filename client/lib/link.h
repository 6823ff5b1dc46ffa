// An exchange through one connection after another, with no socket and no clock. It tells a
// transport what to do, and hears what came of that. Once it has reached a server, it connects
// again whenever that is lost. Times are milliseconds on any steady clock.
#pragma once

#include "client/lib/exchange.h"
#include "client/lib/sprawl.h"
#include "common/address.h"
#include "common/hash.h"

enum link_stage { LINK_CLOSED, LINK_OPENING, LINK_OPEN, LINK_HANGING_UP };

// Starts zeroed but for the members before `must_ask`. All callbacks get the listener's context.
struct link {
    struct address_text server; // as messages call it
    struct exchange exchange;
    void (*ask)(void *context);     // say what is wanted, by exchange_want_view or exchange_want
    void (*changed)(void *context); // bytes have come, or the state may be another

    _Atomic bool must_ask; // any thread sets this when the wants have changed
    sprawl_state state;
    struct error error; // why it is reconnecting or has failed

    // What link_next leaves for the transport, which may take the bytes away.
    struct buffer sending;
    uint64_t deadline; // UINT64_MAX for none

    enum link_stage stage;
    uint64_t retry_at, attempted_at, chunks_before;
    int failures;
    struct rng jitter;
};

void link_free(struct link *link);

// These four are sprawl_transport_next, _opened, _received and _closed.
sprawl_action link_next(struct link *link, uint64_t now);
void link_opened(struct link *link, uint64_t now);
void link_receive(struct link *link, const uint8_t *bytes, size_t size, uint64_t now);
// `advice` follows the cause if no server was ever reached, and starts with "; " unless it is
// empty.
void link_closed(struct link *link, const char *cause, const char *advice, uint64_t now);

// Ends it for good.
void link_fail(struct link *link, const char *message);

// Milliseconds to wait after so many failures in a row.
uint64_t link_back_off(int failures, struct rng *jitter);
