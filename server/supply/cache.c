#include "server/supply/cache.h"

#include "common/basics.h"
#include "common/hash.h"

enum { BYTES_A_BUCKET = 2048, LEAST_BUCKETS = 4096, ALLOCATOR_OVERHEAD = 32 };

// Tiles and glTF are large. With no share of their own, a burst of them would flush the chunks, and
// leave the heap with holes too small to use.
enum { OTHERS_DIVISOR = 4, MAX_OTHERS_BYTES = 16 << 20 };

bool cache_init(struct cache *cache, uint64_t limit_bytes, struct status *status) {
    // What grows with the limit is paid for out of it.
    uint64_t more_buckets = limit_bytes / BYTES_A_BUCKET;
    *cache = (struct cache){
        .bucket_count = LEAST_BUCKETS + more_buckets,
        .salt = status->started_us, // so that no client can aim at one bucket
        .limit_bytes = limit_bytes - more_buckets * sizeof(void *),
        .status = status,
    };
    cache->buckets = calloc((size_t)cache->bucket_count, sizeof(void *));
    TAILQ_INIT(&cache->chunks.products);
    TAILQ_INIT(&cache->others.products);
    return cache->buckets != NULL;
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

static struct lru_list *list_for(struct cache *cache, struct order order) {
    return order.kind == PRODUCT_CHUNK ? &cache->chunks : &cache->others;
}

struct product *cache_find_or_add(struct cache *cache, struct order order) {
    struct product **slot = find_slot(cache, order);
    if (!*slot) {
        *slot = calloc(1, sizeof **slot);
        if (*slot)
            (*slot)->order = order;
    } else if ((*slot)->stage == STAGE_READY && !(*slot)->evicted) {
        struct product_list *products = &list_for(cache, order)->products;
        TAILQ_REMOVE(products, *slot, link);
        TAILQ_INSERT_TAIL(products, *slot, link);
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

static void trim(struct cache *cache, struct lru_list *list, uint64_t limit_bytes) {
    struct product *oldest = TAILQ_FIRST(&list->products);
    for (struct product *next; oldest && list->bytes > limit_bytes; oldest = next) {
        next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&list->products, oldest, link);
        list->bytes -= footprint(oldest);
        cache->status->cache_evictions++;
        oldest->evicted = true;
        cache_release(cache, oldest);
    }
}

void cache_keep(struct cache *cache, struct product *product) {
    struct lru_list *list = list_for(cache, product->order);
    TAILQ_INSERT_TAIL(&list->products, product, link);
    list->bytes += footprint(product);
    trim(cache, &cache->others, MIN(cache->limit_bytes / OTHERS_DIVISOR, MAX_OTHERS_BYTES));
    trim(cache, &cache->chunks, cache->limit_bytes - cache->others.bytes);
    cache->status->cache_bytes = cache->chunks.bytes + cache->others.bytes;
}
