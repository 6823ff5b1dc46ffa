#include "client/lib/held_chunk.h"

#include <assert.h>
#include <stdlib.h>

sprawl_chunk *held_chunk_create(struct chunk *data, struct world_pack *pack) {
    sprawl_chunk *chunk = malloc(sizeof *chunk);
    if (chunk)
        *chunk = (sprawl_chunk){.data = data, .pack = world_pack_retain(pack), .holders = 1};
    else
        free(data);
    return chunk;
}

void held_chunk_retain(sprawl_chunk *chunk) {
    chunk->holders++;
}

void held_chunk_release(sprawl_chunk *chunk) {
    assert(chunk->holders > 0);
    if (--chunk->holders > 0)
        return;
    free(chunk->data);
    world_pack_release(chunk->pack);
    free(chunk);
}

void held_chunk_forget_derived(sprawl_chunk *chunk) {
    free(chunk->parts);
    chunk->parts = NULL;
}

const struct chunk *compact_chunk(const sprawl_chunk *chunk) {
    return chunk->data;
}
