// What the workers make and the cache keeps.
#pragma once

#include <stddef.h>
#include <sys/queue.h>

#include "common/chunk.h"
#include "server/world/world.h"

enum product_kind {
    PRODUCT_CHUNK,    // as it goes on the wire
    PRODUCT_SHEET,    // likewise
    PRODUCT_TILE,     // PNG
    PRODUCT_GLB,      // glTF
    PRODUCT_LOCATION, // a struct location; the key's x and z are metres
    PRODUCT_PLACES,   // struct named_place, near a point likewise; the key's level is the radius
};

struct order {
    enum product_kind kind;
    struct key key;
};

struct chunk_facts {
    uint64_t hash;
    struct bounds bounds;
};

enum product_stage { STAGE_QUEUED, STAGE_MAKING, STAGE_READY };

struct product {
    struct order order;

    // A worker fills these in, and they never change again.
    uint8_t *bytes;
    size_t size;
    bool failed;       // the bytes are a line of text that says why
    uint64_t checksum; // of the bytes
    uint64_t cpu_us;
    struct chunk_facts facts; // of a PRODUCT_CHUNK

    // The rest is the supply's.
    enum product_stage stage;
    bool evicted;
    LIST_HEAD(, ticket) tickets; // of all who wait for it or hold it
    struct cpu_share *payer;     // whose turn it is being made in
    struct product *same_bucket;
    TAILQ_ENTRY(product) link; // among those being made, those just made, or those in the cache
};

TAILQ_HEAD(product_list, product);
