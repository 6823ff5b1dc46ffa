#include "client/app/stream/uploads.h"

#include "client/lib/compact.h"
#include "common/basics.h"

typedef const struct chunk *waiting_chunk;

static bool drop_if_waiting(struct uploads *uploads, const struct chunk *chunk) {
    waiting_chunk *waiting = (waiting_chunk *)uploads->waiting.bytes;
    size_t count = uploads->waiting.size / sizeof(waiting_chunk);
    for (size_t i = 0; i < count; i++)
        if (waiting[i] == chunk) {
            waiting[i] = waiting[count - 1];
            uploads->waiting.size -= sizeof(waiting_chunk);
            return true;
        }
    return false;
}

void uploads_take(struct uploads *uploads, const sprawl_change *change) {
    for (uint32_t i = 0; i < change->removed_count; i++) {
        const struct chunk *chunk = compact_chunk(change->removed[i]);
        if (!drop_if_waiting(uploads, chunk))
            renderer_remove_chunk(uploads->renderer, chunk);
    }
    for (uint32_t i = 0; i < change->added_count; i++)
        *(waiting_chunk *)or_abort(buffer_extend(&uploads->waiting, sizeof(waiting_chunk))) =
            compact_chunk(change->added[i]);
}

void uploads_flush(struct uploads *uploads) {
    const waiting_chunk *waiting = (waiting_chunk *)uploads->waiting.bytes;
    for (size_t i = 0; i < uploads->waiting.size / sizeof(waiting_chunk); i++)
        renderer_add_chunk(uploads->renderer, waiting[i]);
    uploads->waiting.size = 0;
}

void uploads_free(struct uploads *uploads) {
    buffer_free(&uploads->waiting);
}
