#include "server/fair/pool.h"

#include <assert.h>

#include "common/basics.h"

static struct lease *first_to_expire(const struct holding *holding) {
    struct heap_node *expiry = holding->leases.least;
    return expiry ? CONTAINER_OF(expiry, struct lease, expiry) : NULL;
}

// An amount of 0 releases the lease.
static void set_terms(struct lease *lease, int64_t amount, int64_t expiry_us) {
    struct lease_pool *pool = lease->pool;
    struct holding *holding = lease->holding;
    if (holding->amount)
        heap_remove(&pool->holdings, &holding->rank);
    if (lease->amount)
        heap_remove(&holding->leases, &lease->expiry);

    pool->used += amount - lease->amount;
    holding->amount += amount - lease->amount;
    lease->amount = amount;
    lease->expiry.key = expiry_us;

    if (lease->amount)
        heap_add(&holding->leases, &lease->expiry);
    if (holding->amount) {
        holding->rank.key = -holding->amount;
        holding->rank.tie_key = holding->leases.least->key;
        heap_add(&pool->holdings, &holding->rank);
    }
}

static struct lease *choose_victim(const struct lease *claim, int64_t amount, int64_t now_us) {
    struct holding *largest = CONTAINER_OF(claim->pool->holdings.least, struct holding, rank);
    struct lease *theirs = first_to_expire(largest), *own = first_to_expire(claim->holding);
    if (largest->amount > claim->holding->amount + amount)
        return theirs;
    if (own && own->expiry.key <= now_us)
        return own;
    return theirs->expiry.key <= now_us ? theirs : NULL;
}

bool lease_take(struct lease *lease, int64_t amount, int64_t expiry_us, int64_t now_us) {
    assert(!lease->amount && amount > 0 && lease->pool->capacity > 0);
    while (lease->pool->used >= lease->pool->capacity) {
        struct lease *victim = choose_victim(lease, amount, now_us);
        if (!victim)
            return false;
        lease_release(victim);
        victim->on_revoked(victim);
    }
    set_terms(lease, amount, expiry_us);
    return true;
}

void lease_renew(struct lease *lease, int64_t expiry_us) {
    if (lease->amount && expiry_us != lease->expiry.key)
        set_terms(lease, lease->amount, expiry_us);
}

void lease_release(struct lease *lease) {
    if (lease->amount)
        set_terms(lease, 0, 0);
}
