// The addresses that have connections, on any port, and what each has of the things that are
// shared.
#pragma once

#include "server/fair/pool.h"
#include "server/net/network.h"
#include "server/supply/supply.h"

enum http_port { PORT_ADMIN, PORT_PUBLIC, HTTP_PORT_COUNT };

struct peer {
    struct in6_addr prefix; // first, so that it serves as the peer's key
    int connection_count;
    TAILQ_ENTRY(peer) absent_link;

    struct cpu_share worker_time, loop_time;
    struct holding stream_seats;
    struct http_holdings {
        struct holding seats, waits, reply_bytes;
    } http[HTTP_PORT_COUNT];
};

struct peer_table {
    struct supply *supply;
    void *tree;                // of tsearch(3)
    TAILQ_HEAD(, peer) absent; // who have no connection now, the longest gone first
    int absent_count;
};

void peers_init(struct peer_table *peers, struct supply *supply);

// For each connection, as it begins and ends.
struct peer *peers_join(struct peer_table *peers, struct in6_addr ip);
void peers_leave(struct peer_table *peers, struct peer *peer);

// Frees all but `kept` of the absent. Until then, connecting anew does not clear what they owe.
void peers_trim(struct peer_table *peers, int kept);
