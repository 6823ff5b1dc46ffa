// An exchange on a TCP connection, on any libuv loop. Once it has reached a server, it connects
// again whenever that is lost. The owner keeps SIGPIPE from the loop's thread.
#pragma once

#include <uv.h>

#include "client/lib/exchange.h"
#include "client/lib/sprawl.h"
#include "common/address.h"
#include "common/hash.h"

// Starts zeroed but for the members before `state`. All callbacks get the listener's context.
struct link {
    struct address address;
    struct exchange exchange;
    void (*ask)(void *context);     // there is room in the window: call exchange_want
    void (*changed)(void *context); // bytes have come, or the state may be another

    sprawl_state state;
    struct error error; // why it is reconnecting or has failed

    uv_timer_t timer;
    uv_tcp_t *socket; // NULL between connections
    struct addrinfo *resolved, *trying;
    bool connected;
    uint64_t attempted_at, chunks_before;
    int failures;
    struct dice jitter;
};

void link_open(struct link *link, uv_loop_t *loop);

// Sends what the owner's calls on the exchange have left.
void link_flush(struct link *link);

// The link must last until the loop has run once more.
void link_close(struct link *link);

// Milliseconds to wait after so many failures in a row.
uint64_t link_back_off(int failures, struct dice *jitter);

// What to tell a user whose first connection to this address failed, to follow the cause.
const char *link_advice(const struct sockaddr *address, int status);
