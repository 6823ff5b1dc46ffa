#include "client/app/stream/uploads.h"

#include <assert.h>

#include "client/lib/compact.h"
#include "common/basics.h"

void uploads_take(struct uploads *uploads, const sprawl_change *change) {
    for (uint32_t i = 0; i < change->removed_count; i++) {
        const struct chunk *chunk = compact_chunk(change->removed[i]);
        if (!chunk_set_remove(&uploads->waiting, chunk) && chunk_set_remove(&uploads->shown, chunk))
            renderer_remove_chunk(uploads->renderer, chunk);
    }
    for (uint32_t i = 0; i < change->added_count; i++)
        chunk_set_add(&uploads->waiting, compact_chunk(change->added[i]));
}

void uploads_flush(struct uploads *uploads) {
    for (size_t i = 0; i < uploads->waiting.count; i++) {
        renderer_add_chunk(uploads->renderer, uploads->waiting.chunks[i]);
        chunk_set_add(&uploads->shown, uploads->waiting.chunks[i]);
    }
    chunk_set_free(&uploads->waiting);
}

void uploads_catch_up(struct uploads *uploads, sprawl_client *client) {
    while (uploads->uploaded || sprawl_poll(client, &uploads->change)) {
        uploads_take(uploads, &uploads->change);
        uploads->uploaded = 0;
    }
    uploads_flush(uploads);
}

void uploads_repeat(const struct uploads *uploads, struct renderer *renderer) {
    for (size_t i = 0; i < uploads->shown.count; i++)
        renderer_add_chunk(renderer, uploads->shown.chunks[i]);
}

// Uploads one chunk, and applies its change if that was the last. False if there is nothing to do.
static bool take_step(struct uploads *uploads, sprawl_client *client) {
    sprawl_change *change = &uploads->change;
    if (uploads->uploaded == 0 && !sprawl_poll(client, change))
        return false;

    assert(uploads->uploaded == 0 || uploads->uploaded < change->added_count);
    if (change->added_count)
        renderer_upload_chunk(uploads->renderer, compact_chunk(change->added[uploads->uploaded++]));
    if (uploads->uploaded == change->added_count) {
        uploads_take(uploads, change);
        uploads_flush(uploads);
        uploads->uploaded = 0;
    }
    return true;
}

// Of a frame's time. In steady flight it is too small to notice, and it grows with the backlog
// after a jump.
static double upload_share(double seconds_behind) {
    const double least = 0.03, most = 0.5, growth = 2; // the last, for each second squared
    return MIN(least + growth * seconds_behind * seconds_behind, most);
}

void uploads_pace(struct uploads *uploads, sprawl_client *client, double frame_seconds,
                  double (*stopwatch)(void)) {
    double deadline = stopwatch() + upload_share(uploads->seconds_behind) * frame_seconds;
    bool behind;
    while ((behind = take_step(uploads, client)) && stopwatch() < deadline)
        continue;
    uploads->seconds_behind = behind ? uploads->seconds_behind + frame_seconds : 0;
}

void uploads_close(struct uploads *uploads) {
    if (uploads->renderer)
        renderer_destroy(uploads->renderer);
    chunk_set_free(&uploads->waiting);
    chunk_set_free(&uploads->shown);
}
