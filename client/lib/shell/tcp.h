// Carries a link over TCP, on any libuv loop. The owner keeps SIGPIPE from the loop's thread.
#pragma once

#include <uv.h>

#include "client/lib/link.h"

// Starts zeroed but for the first two members.
struct tcp_transport {
    struct link *link;
    struct address address;

    uv_timer_t timer;
    uv_tcp_t *socket; // NULL between connections
    struct addrinfo *resolved, *trying;
};

void tcp_open(struct tcp_transport *tcp, uv_loop_t *loop);

// Does what the link asks for. The owner calls it when the link has something new to say.
void tcp_run(struct tcp_transport *tcp);

// The transport must last until the loop has run once more.
void tcp_close(struct tcp_transport *tcp);

// What to tell a user whose first connection to this address failed, to follow the cause.
const char *tcp_advice(const struct sockaddr *address, int status);
