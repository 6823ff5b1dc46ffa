// The chunks that have been polled, which is what queries see. It belongs to the caller's thread.
#pragma once

#include "client/lib/held_chunk.h"
#include "common/buffer.h"

enum { SCENE_BUCKETS = 2048 };

// Starts zeroed.
struct scene {
    struct buffer chunks;  // sprawl_chunk *
    struct buffer leaving; // removed by the latest change, and held until the next
    sprawl_chunk *buckets[SCENE_BUCKETS];
};

void scene_free(struct scene *scene);

// Lets go of the chunks that the latest change removed.
void scene_forget_removed(struct scene *scene);
// False, with nothing done, if memory ran out.
bool scene_apply(struct scene *scene, const sprawl_change *change);
void scene_remove_all(struct scene *scene, sprawl_change *change);

// NULL if that chunk does not show.
sprawl_chunk *scene_find(const struct scene *scene, struct key key);

// The chunk of any level that shows at a place, or NULL.
sprawl_chunk *scene_find_at(const struct scene *scene, double x, double z);

static inline size_t scene_count(const struct scene *scene) {
    return scene->chunks.size / sizeof(sprawl_chunk *);
}

static inline sprawl_chunk **scene_chunks(const struct scene *scene) {
    return (sprawl_chunk **)scene->chunks.bytes;
}
