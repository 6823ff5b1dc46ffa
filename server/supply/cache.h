// Finds products by their order, from when they are first wanted, and keeps the ready ones up to
// a number of bytes. The least recently used goes first.
#pragma once

#include "server/status/status.h"
#include "server/supply/product.h"

struct lru_list {
    struct product_list products; // the least recently used first
    uint64_t bytes;
};

struct cache {
    struct product **buckets;
    uint64_t bucket_count, salt;
    uint64_t limit_bytes;
    struct lru_list chunks, others;
    struct status *status;
};

// False if memory ran out.
bool cache_init(struct cache *cache, uint64_t limit_bytes, struct status *status);
void cache_free(struct cache *cache);

// Adds an empty product, at STAGE_QUEUED, if there is none. NULL if memory ran out.
struct product *cache_find_or_add(struct cache *cache, struct order order);

// Takes in a product that has just become ready. That may evict any product, this one too.
void cache_keep(struct cache *cache, struct product *product);

// To be called when a product loses a ticket. Frees it if neither anyone nor the cache wants it.
void cache_release(struct cache *cache, struct product *product);
