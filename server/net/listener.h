// Accepts a port's connections, and finds out whose each is: from the socket, or from the header
// that one of the named proxies puts first.
#pragma once

#include "server/net/reactor.h"

enum { MAX_ARRIVALS = 128 };

// A proxy's connection, whose header is yet to come.
struct arrival {
    int socket;
    struct sockaddr_in6 source;
    uint64_t give_up_us;
};

struct listener;

// Takes over the socket, which does not block. An IPv4 source is IPv4-mapped.
typedef void connection_handler(struct listener *listener, int socket, struct sockaddr_in6 source);

struct listener {
    struct reactor *reactor;
    connection_handler *on_connection;
    int socket;
    uv_poll_t poll;
    uv_timer_t retry;
    struct arrival arrivals[MAX_ARRIVALS]; // the oldest first
    int arrival_count;
};

// Takes over the listening socket.
void listener_open(struct listener *listener, struct reactor *reactor, int socket,
                   connection_handler *on_connection);

// May be called again. The struct must last until the loop has ended.
void listener_close(struct listener *listener);
