#include "client/app/stream/chunk_set.h"

#include "common/basics.h"

void chunk_set_add(struct chunk_set *set, const struct chunk *chunk) {
    set->storage.size = set->count * sizeof(void *);
    or_abort(buffer_extend(&set->storage, sizeof(void *)));
    set->chunks = (const struct chunk **)set->storage.bytes;
    set->chunks[set->count++] = chunk;
}

bool chunk_set_remove(struct chunk_set *set, const struct chunk *chunk) {
    for (size_t i = 0; i < set->count; i++)
        if (set->chunks[i] == chunk) {
            set->chunks[i] = set->chunks[--set->count];
            return true;
        }
    return false;
}

void chunk_set_free(struct chunk_set *set) {
    buffer_free(&set->storage);
    *set = (struct chunk_set){0};
}
