// The pack of a world that has materials, models or pictures of its own. It never changes, and any
// thread may hold it. Wherever one is taken, NULL stands for the built-in pack.
#pragma once

#include <stdlib.h>

#include "common/assets/pack.h"

// As it is sent, and decoded. It is less than a file's, since a client takes it from a stranger.
enum { MAX_WORLD_PACK_MIB = 128 };

struct world_pack {
    _Atomic int holders;
    struct buffer bytes;
    struct pack pack;
    struct catalogue catalogue;
};

// Takes over the bytes, which may be any, and checks all that they hold. NULL on an error.
struct world_pack *world_pack_create(struct buffer *bytes, struct error *error);

// The same, of assets. *made is NULL if they are just the built-in ones.
bool world_pack_of(const struct assets *assets, const struct pack *base, struct world_pack **made,
                   struct error *error);

bool world_pack_fits(const struct pack *pack, struct error *error);

static inline struct world_pack *world_pack_retain(struct world_pack *pack) {
    if (pack)
        pack->holders++;
    return pack;
}

static inline void world_pack_release(struct world_pack *pack) {
    if (pack && --pack->holders == 0) {
        buffer_free(&pack->bytes);
        free(pack);
    }
}

static inline void world_pack_replace(struct world_pack **held, struct world_pack *pack) {
    world_pack_retain(pack);
    world_pack_release(*held);
    *held = pack;
}

static inline const struct catalogue *world_pack_catalogue(const struct world_pack *pack) {
    return pack ? &pack->catalogue : &built_in_catalogue;
}

static inline uint64_t world_pack_hash(const struct world_pack *pack) {
    return pack ? pack->pack.hash : built_in_pack_hash;
}

static inline struct pack world_pack_view(const struct world_pack *pack) {
    return pack ? pack->pack : pack_built_in();
}
