#include "server/net/peers.h"

#include <assert.h>
#include <search.h>
#include <string.h>

#include "common/basics.h"

static int compare_prefixes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(struct in6_addr));
}

void peers_init(struct peer_table *peers, struct supply *supply) {
    *peers = (struct peer_table){.supply = supply};
    TAILQ_INIT(&peers->absent);
}

static void end_absence(struct peer_table *peers, struct peer *peer) {
    TAILQ_REMOVE(&peers->absent, peer, absent_link);
    peers->absent_count--;
}

struct peer *peers_join(struct peer_table *peers, struct in6_addr ip) {
    struct in6_addr prefix = network_of_host(ip).prefix;
    struct peer **known = tfind(&prefix, &peers->tree, compare_prefixes);
    if (known) {
        if ((*known)->connection_count++ == 0)
            end_absence(peers, *known);
        return *known;
    }

    struct peer *peer = or_exit(malloc(sizeof *peer));
    *peer = (struct peer){.prefix = prefix, .connection_count = 1};
    or_exit(tsearch(peer, &peers->tree, compare_prefixes));
    return peer;
}

void peers_leave(struct peer_table *peers, struct peer *peer) {
    assert(peer->connection_count > 0);
    if (--peer->connection_count == 0) {
        TAILQ_INSERT_TAIL(&peers->absent, peer, absent_link);
        peers->absent_count++;
    }
}

void peers_trim(struct peer_table *peers, int kept) {
    for (struct peer *peer = TAILQ_FIRST(&peers->absent), *next; peers->absent_count > kept;
         peer = next) {
        next = TAILQ_NEXT(peer, absent_link);
        end_absence(peers, peer);
        supply_forget(peers->supply, &peer->worker_time);
        tdelete(peer, &peers->tree, compare_prefixes);
        free(peer);
    }
}
