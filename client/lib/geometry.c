// A chunk as stock engines take it.
#include <assert.h>
#include <string.h>

#include "client/lib/held_chunk.h"
#include "common/basics.h"
#include "common/batches.h"
#include "common/shapes/works.h"

static_assert(sizeof(sprawl_vertex) == sizeof(struct batch_vertex) &&
                  offsetof(sprawl_vertex, uv) == offsetof(struct batch_vertex, uv) &&
                  offsetof(sprawl_vertex, tint) == offsetof(struct batch_vertex, tint),
              "batches are handed out as they are");

struct geometry {
    sprawl_geometry public;
    struct batches batches;
    struct buffer meshes, props;
};

void sprawl_get_chunk_info(const sprawl_chunk *chunk, sprawl_chunk_info *info) {
    const struct chunk *data = chunk->data;
    *info = (sprawl_chunk_info){
        .level = data->key.level,
        .x = data->key.x,
        .z = data->key.z,
        .origin = {key_origin_x(data->key), 0, key_origin_z(data->key)},
        .building_count = data->building_count,
    };
    for (int axis = 0; axis < 3; axis++) {
        info->min[axis] = (float)data->bounds.min[axis];
        info->max[axis] = (float)data->bounds.max[axis];
    }
}

uint32_t sprawl_list_ids(const sprawl_chunk *chunk, uint64_t *ids, uint32_t room) {
    const struct chunk *data = chunk->data;
    uint32_t buildings = data->building_count, count = 0;
    for (uint32_t i = 0; i < buildings + data->prop_count; i++) {
        uint64_t id = i < buildings ? building_id(data->key, &data->buildings[i])
                                    : prop_id(data, &data->props[i - buildings]);
        if (id && count < room)
            ids[count] = id;
        count += id != 0; // reeds and the like have none
    }
    return count;
}

static void gather_meshes(struct geometry *geometry, uint32_t flags) {
    static const enum quad_group sides[] = {FACE_POS_X, FACE_NEG_X, FACE_POS_Z, FACE_NEG_Z};
    struct batches *batches = &geometry->batches;
    const struct chunk *chunk = batches->chunk;
    bool light = flags & SPRAWL_FEWER_TRIANGLES;
    int step = light ? 2 : 1;
    batches_add_land(batches, step);
    for (size_t i = 0; i < COUNT_OF(sides) && !(flags & SPRAWL_NO_SKIRTS); i++)
        shape_skirt(chunk, sides[i], step, batches_sink(batches));
    for (uint32_t i = 0; i < chunk->building_count; i++)
        shape_building(chunk->key, &chunk->buildings[i], light ? BUILDING_PLAIN : BUILDING_FULL,
                       batches_sink(batches));

    for (uint32_t i = 0; i < batch_count(batches); i++) {
        const struct batch *batch = batch_at(batches, i);
        sprawl_mesh mesh = {
            .vertices = (const sprawl_vertex *)batch->vertices.bytes,
            .indices = (const uint16_t *)batch->indices.bytes,
            .vertex_count = batch_vertex_count(batch),
            .index_count = batch_index_count(batch),
            .material = batch->material,
            .solid = chunk_material(batches->chunk, batch->material)->solid,
        };
        buffer_put(&geometry->meshes, &mesh, sizeof mesh);
    }
}

static void add_prop(struct geometry *geometry, const struct prop *prop) {
    const struct chunk *chunk = geometry->batches.chunk;
    sprawl_prop placed = {.model = prop->model,
                          .instance = prop_id(chunk, prop),
                          .lit_lens = (sprawl_finish)prop_lit_lens(chunk, prop)};
    float transform[4][4];
    prop_transform(prop, transform);
    memcpy(placed.transform, transform, sizeof transform);
    paint_colour(prop->paint, placed.paint);
    buffer_put(&geometry->props, &placed, sizeof placed);
}

static void add_tuft(void *geometry, const struct tuft *tuft) {
    add_prop(geometry, &tuft->prop);
}

static void gather_props(struct geometry *geometry, uint32_t flags) {
    const struct chunk *chunk = geometry->batches.chunk;
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        add_prop(geometry, &chunk->props[i]);
    if (flags & SPRAWL_WITH_GRASS)
        scatter_tufts(chunk, (struct tuft_sink){add_tuft, geometry});
}

sprawl_geometry *sprawl_make_geometry(const sprawl_chunk *chunk, uint32_t flags) {
    struct geometry *geometry = calloc(1, sizeof *geometry);
    if (!geometry)
        return NULL;
    geometry->batches.chunk = chunk->data;
    gather_meshes(geometry, flags);
    gather_props(geometry, flags);
    geometry->public = (sprawl_geometry){
        .meshes = (const sprawl_mesh *)geometry->meshes.bytes,
        .props = (const sprawl_prop *)geometry->props.bytes,
        .mesh_count = (uint32_t)(geometry->meshes.size / sizeof(sprawl_mesh)),
        .prop_count = (uint32_t)(geometry->props.size / sizeof(sprawl_prop)),
    };
    if (!geometry->batches.failed && !geometry->meshes.failed && !geometry->props.failed)
        return &geometry->public;
    sprawl_free_geometry(&geometry->public);
    return NULL;
}

void sprawl_free_geometry(sprawl_geometry *geometry) {
    if (!geometry)
        return;
    struct geometry *whole = CONTAINER_OF(geometry, struct geometry, public);
    batches_free(&whole->batches);
    buffer_free(&whole->meshes);
    buffer_free(&whole->props);
    free(whole);
}
