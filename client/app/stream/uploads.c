#include "client/app/stream/uploads.h"

#include "client/lib/compact.h"

void uploads_take(struct uploads *uploads, const sprawl_change *change) {
    for (uint32_t i = 0; i < change->removed_count; i++) {
        const struct chunk *chunk = compact_chunk(change->removed[i]);
        if (!chunk_set_remove(&uploads->waiting, chunk))
            renderer_remove_chunk(uploads->renderer, chunk);
    }
    for (uint32_t i = 0; i < change->added_count; i++)
        chunk_set_add(&uploads->waiting, compact_chunk(change->added[i]));
}

void uploads_flush(struct uploads *uploads) {
    for (size_t i = 0; i < uploads->waiting.count; i++)
        renderer_add_chunk(uploads->renderer, uploads->waiting.chunks[i]);
    chunk_set_free(&uploads->waiting);
}

void uploads_close(struct uploads *uploads) {
    if (uploads->renderer)
        renderer_destroy(uploads->renderer);
    chunk_set_free(&uploads->waiting);
}
