#include "client/app/stream/chunk_set.h"

#include "client/lib/compact.h"
#include "common/basics.h"

void chunk_set_add(struct chunk_set *set, const struct chunk *chunk) {
    set->storage.size = set->count * sizeof(void *);
    or_exit(buffer_extend(&set->storage, sizeof(void *)));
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

void chunk_set_take(void *set, const sprawl_change *change) {
    for (uint32_t i = 0; i < change->removed_count; i++)
        chunk_set_remove(set, compact_chunk(change->removed[i]));
    for (uint32_t i = 0; i < change->added_count; i++)
        chunk_set_add(set, compact_chunk(change->added[i]));
}

void chunk_set_free(struct chunk_set *set) {
    buffer_free(&set->storage);
    *set = (struct chunk_set){0};
}
