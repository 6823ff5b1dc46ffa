// Borrowed chunks, in no order. Starts zeroed.
#pragma once

#include "client/lib/sprawl.h"
#include "common/buffer.h"
#include "common/chunk.h"

struct chunk_set {
    struct buffer storage;
    const struct chunk **chunks;
    size_t count;
};

void chunk_set_add(struct chunk_set *set, const struct chunk *chunk);

// False if it was not there.
bool chunk_set_remove(struct chunk_set *set, const struct chunk *chunk);

// Keeps a set equal to the shown chunks, as a change_sink.
void chunk_set_take(void *set, const sprawl_change *change);

// Leaves the set empty.
void chunk_set_free(struct chunk_set *set);
