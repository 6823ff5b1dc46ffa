// Shares out something that runs short, such as seats or bytes. While there is room, one address
// may take it all. When there is none, the address that holds the most gives way, with the lease
// that ends first. If that would only make the claimant the largest, an expired lease may go
// instead.
#pragma once

#include "server/fair/heap.h"

// Its owner sets `capacity`, and leaves the rest zeroed.
struct lease_pool {
    int64_t capacity, used; // the last lease may overshoot, so that any size can be had
    struct heap holdings;
};

// What one address has of one pool. Starts zeroed.
struct holding {
    struct heap_node rank;
    struct heap leases;
    int64_t amount;
};

// What one connection has. Its owner sets the first three, and leaves the rest zeroed.
struct lease {
    struct lease_pool *pool;
    struct holding *holding;
    void (*on_revoked)(struct lease *lease); // after its release
    struct heap_node expiry;
    int64_t amount; // 0 while it is not held
};

// Revokes others' leases if need be. False if it is the claimant that must give way.
bool lease_take(struct lease *lease, int64_t amount, int64_t expiry_us, int64_t now_us);

// These do nothing to a lease that is not held.
void lease_renew(struct lease *lease, int64_t expiry_us);
void lease_release(struct lease *lease);
