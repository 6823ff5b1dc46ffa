// The chunks that have been polled, which is what queries see. It belongs to the caller's thread.
#pragma once

#include "client/lib/held_chunk.h"
#include "client/lib/query/models.h"

enum { SCENE_BUCKETS = 2048 };

// Starts zeroed.
struct query_scene {
    struct buffer chunks;  // sprawl_chunk *
    struct buffer leaving; // removed by the latest change, and held until the next
    sprawl_chunk *buckets[SCENE_BUCKETS];
    struct bvh *tree; // see scene_tree
    struct models models;
};

void scene_free(struct query_scene *scene);

// Lets go of the chunks that the latest change removed.
void scene_forget_removed(struct query_scene *scene);
// False, with nothing done, if memory ran out.
bool scene_apply(struct query_scene *scene, const sprawl_change *change);
void scene_remove_all(struct query_scene *scene, sprawl_change *change);

// Props take these shapes from now on. False, with the old ones kept, if memory ran out.
bool scene_use_models(struct query_scene *scene, const struct assets *assets);

// NULL if that chunk does not show.
sprawl_chunk *scene_find(const struct query_scene *scene, struct key key);

// The chunk of any level that shows at a place, or NULL.
sprawl_chunk *scene_find_at(const struct query_scene *scene, double x, double z);

// The boxes of the chunks, under their places in the list, and those of one chunk's parts. Each is
// made when a query first needs it. NULL if memory ran out.
const struct bvh *scene_tree(struct query_scene *scene);
const struct bvh *scene_parts(struct query_scene *scene, sprawl_chunk *chunk);

static inline size_t scene_count(const struct query_scene *scene) {
    return scene->chunks.size / sizeof(sprawl_chunk *);
}

static inline sprawl_chunk **scene_chunks(const struct query_scene *scene) {
    return (sprawl_chunk **)scene->chunks.bytes;
}
