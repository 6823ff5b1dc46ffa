#include "server/supply/cache.h"

#include "common/basics.h"
#include "common/hash.h"

enum { BYTES_A_BUCKET = 2048, LEAST_BUCKETS = 4096, ALLOCATOR_OVERHEAD = 32 };

void cache_init(struct cache *cache, uint64_t limit_bytes, struct status *status) {
    *cache = (struct cache){
        .bucket_count = LEAST_BUCKETS + limit_bytes / BYTES_A_BUCKET,
        .salt = status->started_us, // so that no client can aim at one bucket
        .limit_bytes = limit_bytes,
        .status = status,
    };
    cache->buckets = or_abort(calloc(cache->bucket_count, sizeof(void *)));
    TAILQ_INIT(&cache->ready);
}

static void free_product(struct product *product) {
    free(product->bytes);
    free(product);
}

void cache_free(struct cache *cache) {
    for (uint64_t i = 0; i < cache->bucket_count; i++)
        for (struct product *product = cache->buckets[i], *next; product; product = next) {
            next = product->same_bucket;
            free_product(product);
        }
    free(cache->buckets);
}

// Where the pointer to the order's product is, or would be.
static struct product **find_slot(struct cache *cache, struct order order) {
    uint64_t seed = cache->salt + (uint64_t)order.kind * (MAX_LEVEL + 1) + order.key.level;
    struct product **slot =
        &cache->buckets[hash_point(seed, order.key.x, order.key.z) % cache->bucket_count];
    while (*slot &&
           !((*slot)->order.kind == order.kind && key_equals((*slot)->order.key, order.key)))
        slot = &(*slot)->same_bucket;
    return slot;
}

struct product *cache_find_or_add(struct cache *cache, struct order order) {
    struct product **slot = find_slot(cache, order);
    if (!*slot) {
        *slot = or_abort(calloc(1, sizeof **slot));
        (*slot)->order = order;
    } else if ((*slot)->stage == STAGE_READY && !(*slot)->evicted) {
        TAILQ_REMOVE(&cache->ready, *slot, link);
        TAILQ_INSERT_TAIL(&cache->ready, *slot, link);
    }
    return *slot;
}

void cache_release(struct cache *cache, struct product *product) {
    if (LIST_EMPTY(&product->tickets) && (product->stage == STAGE_QUEUED || product->evicted)) {
        *find_slot(cache, product->order) = product->same_bucket;
        free_product(product);
    }
}

static uint64_t footprint(const struct product *product) {
    return sizeof *product + product->size + ALLOCATOR_OVERHEAD;
}

void cache_keep(struct cache *cache, struct product *product) {
    struct status *status = cache->status;
    TAILQ_INSERT_TAIL(&cache->ready, product, link);
    status->cache_bytes += footprint(product);

    struct product *oldest = TAILQ_FIRST(&cache->ready);
    for (struct product *next; oldest && status->cache_bytes > cache->limit_bytes; oldest = next) {
        next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&cache->ready, oldest, link);
        status->cache_bytes -= footprint(oldest);
        status->cache_evictions++;
        oldest->evicted = true;
        cache_release(cache, oldest);
    }
}
