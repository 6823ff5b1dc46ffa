#include "client/lib/scene.h"

#include <assert.h>
#include <math.h>

#include "client/lib/query/parts.h"
#include "common/basics.h"
#include "common/hash.h"

static size_t bucket_of(struct key key) {
    return hash_mix(key_number(key)) % SCENE_BUCKETS;
}

sprawl_chunk *scene_find(const struct query_scene *scene, struct key key) {
    sprawl_chunk *chunk = scene->buckets[bucket_of(key)];
    while (chunk && !key_equals(chunk->data->key, key))
        chunk = chunk->next_in_bucket;
    return chunk;
}

sprawl_chunk *scene_find_at(const struct query_scene *scene, double x, double z) {
    if (!(x >= -WORLD_REACH && x < WORLD_REACH && z >= -WORLD_REACH && z < WORLD_REACH))
        return NULL;
    sprawl_chunk *chunk = NULL;
    struct key key = key_at(0, (int32_t)floor(x), (int32_t)floor(z));
    for (; !chunk && key.level <= MAX_LEVEL; key = key_parent(key))
        chunk = scene_find(scene, key);
    return chunk;
}

const struct bvh *scene_tree(struct query_scene *scene) {
    if (scene->tree)
        return scene->tree;
    struct buffer items = {0};
    for (uint32_t place = 0; place < scene_count(scene); place++) {
        const struct chunk *chunk = scene_chunks(scene)[place]->data;
        const int32_t origin[3] = {key_origin_x(chunk->key), 0, key_origin_z(chunk->key)};
        struct bvh_item item = {chunk->bounds, place};
        item.box.min[1] = WORLD_BOTTOM; // where its skirts end
        for (int axis = 0; axis < 3; axis += 2) {
            item.box.min[axis] = origin[axis] + MIN(item.box.min[axis], 0);
            item.box.max[axis] = origin[axis] + MAX(item.box.max[axis], key_metres(chunk->key));
        }
        buffer_put(&items, &item, sizeof item);
    }
    return scene->tree = bvh_build(&items);
}

const struct bvh *scene_parts(struct query_scene *scene, sprawl_chunk *chunk) {
    if (!chunk->parts)
        chunk->parts = parts_tree(chunk->data, &scene->models);
    return chunk->parts;
}

bool scene_use_models(struct query_scene *scene, const struct assets *assets) {
    for (size_t place = 0; place < scene_count(scene); place++)
        held_chunk_forget_derived(scene_chunks(scene)[place]);
    return models_replace(&scene->models, assets);
}

static void forget_tree(struct query_scene *scene) {
    free(scene->tree);
    scene->tree = NULL;
}

static void add(struct query_scene *scene, sprawl_chunk *chunk) {
    assert(!scene_find(scene, chunk->data->key));
    forget_tree(scene);
    held_chunk_retain(chunk);
    chunk->place = (uint32_t)scene_count(scene);
    buffer_put(&scene->chunks, &chunk, sizeof(sprawl_chunk *));
    sprawl_chunk **bucket = &scene->buckets[bucket_of(chunk->data->key)];
    chunk->next_in_bucket = *bucket;
    *bucket = chunk;
}

static void take_out(struct query_scene *scene, sprawl_chunk *chunk) {
    assert(scene_chunks(scene)[chunk->place] == chunk);
    forget_tree(scene);
    sprawl_chunk **link = &scene->buckets[bucket_of(chunk->data->key)];
    while (*link != chunk)
        link = &(*link)->next_in_bucket;
    *link = chunk->next_in_bucket;

    sprawl_chunk *last = scene_chunks(scene)[scene_count(scene) - 1];
    scene_chunks(scene)[last->place = chunk->place] = last;
    scene->chunks.size -= sizeof(sprawl_chunk *);
    buffer_put(&scene->leaving, &chunk, sizeof(sprawl_chunk *));
}

void scene_forget_removed(struct query_scene *scene) {
    for (size_t i = 0; i < scene->leaving.size / sizeof(sprawl_chunk *); i++) {
        sprawl_chunk *chunk = ((sprawl_chunk **)scene->leaving.bytes)[i];
        held_chunk_forget_derived(chunk);
        held_chunk_release(chunk);
    }
    scene->leaving.size = 0;
}

static bool reserve(struct buffer *list, size_t count) {
    if (!buffer_extend(list, count * sizeof(sprawl_chunk *)))
        return false;
    list->size -= count * sizeof(sprawl_chunk *);
    return true;
}

// Chunks are constant to the library's users alone.
bool scene_apply(struct query_scene *scene, const sprawl_change *change) {
    if (!reserve(&scene->chunks, change->added_count) ||
        !reserve(&scene->leaving, scene_count(scene) + change->added_count))
        return false;
    for (uint32_t i = 0; i < change->removed_count; i++)
        take_out(scene, (sprawl_chunk *)change->removed[i]);
    for (uint32_t i = 0; i < change->added_count; i++)
        add(scene, (sprawl_chunk *)change->added[i]);
    return true;
}

void scene_remove_all(struct query_scene *scene, sprawl_change *change) {
    scene_forget_removed(scene);
    while (scene_count(scene))
        take_out(scene, scene_chunks(scene)[0]);
    *change = (sprawl_change){
        .removed = (const sprawl_chunk *const *)scene->leaving.bytes,
        .removed_count = (uint32_t)(scene->leaving.size / sizeof(sprawl_chunk *)),
    };
}

void scene_free(struct query_scene *scene) {
    scene_remove_all(scene, &(sprawl_change){0});
    scene_forget_removed(scene);
    buffer_free(&scene->chunks);
    buffer_free(&scene->leaving);
    forget_tree(scene);
    models_free(&scene->models);
}
