#include "client/render/scene/scene.h"

#include <assert.h>

#include "client/render/scene/lamps.h"
#include "client/render/scene/land.h"

enum { OVERHANG_METRES = 2 }; // how far grass and flares reach beyond a chunk's bounds and a cell

static struct box box_around(const struct chunk *data) {
    struct box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = (float)data->bounds.min[axis];
        box.max[axis] = (float)data->bounds.max[axis];
    }
    box.min[1] = (float)skirt_bottom(data);
    box.max[1] = glm_max(box.max[1], 0); // the sea's surface

    float margin = (float)(OVERHANG_METRES + key_cell_metres(data->key));
    glm_vec3_subs(box.min, margin, box.min);
    glm_vec3_adds(box.max, margin, box.max);
    return box;
}

struct scene_chunk *scene_chunk_create(struct render_scene *scene, const struct chunk *data,
                                       enum meshing meshing, struct chunk_mesh *mesh) {
    struct scene_chunk *chunk = or_exit(malloc(sizeof *chunk));
    *chunk = (struct scene_chunk){
        .data = data,
        .key_number = key_number(data->key),
        .origin = {key_origin_x(data->key), 0, key_origin_z(data->key)},
        .box = box_around(data),
        .serial = ++scene->last_serial,
        .meshing = meshing,
    };
    if (meshing == MESHED_NOT)
        return chunk;

    chunk->props = props_place(scene->assets, data);
    chunk->tufts = tufts_place(data);
    mesh->quads.size = mesh->faces.size = mesh->building_vertices.size = mesh->flares.size = 0;
    if (data->grid)
        chunk->grid = scene_grid_create(data, scene->assets);
    else
        chunk->voxels = voxels_mesh(data, &mesh->quads, &mesh->faces);
    chunk->buildings =
        buildings_mesh(data, scene->quality, meshing == MESHED_CLOSELY, &mesh->building_vertices);
    mesh->works.size = 0;
    chunk->works = works_mesh(data, &mesh->works);
    flares_list(data, &mesh->flares);
    return chunk;
}

void scene_chunk_destroy(struct scene_chunk *chunk) {
    free(chunk->grid);
    buffer_free(&chunk->buildings);
    buffer_free(&chunk->props);
    buffer_free(&chunk->tufts);
    free(chunk);
}

void chunk_mesh_free(struct chunk_mesh *mesh) {
    buffer_free(&mesh->quads);
    buffer_free(&mesh->faces);
    buffer_free(&mesh->building_vertices);
    buffer_free(&mesh->works);
    buffer_free(&mesh->flares);
}

struct scene_chunk *scene_chunks_take(struct buffer *chunks, const struct chunk *data) {
    FOR_EACH (struct scene_chunk *, entry, chunks) {
        struct scene_chunk *chunk = *entry;
        if (chunk->data == data) {
            list_remove(chunks, entry, sizeof(void *));
            return chunk;
        }
    }
    return NULL;
}

// How many chunks have a lesser key.
static uint32_t rank_of(const struct render_scene *scene, uint64_t number) {
    struct scene_chunk *const *chunks = LIST_ITEMS(struct scene_chunk *, &scene->chunks);
    uint32_t low = 0, high = LIST_COUNT(struct scene_chunk *, &scene->chunks);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (chunks[middle]->key_number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct scene_chunk *find(const struct render_scene *scene, struct key key) {
    uint32_t rank = rank_of(scene, key_number(key));
    if (rank == LIST_COUNT(struct scene_chunk *, &scene->chunks))
        return NULL;
    struct scene_chunk *chunk = LIST_ITEMS(struct scene_chunk *, &scene->chunks)[rank];
    return chunk->key_number == key_number(key) ? chunk : NULL;
}

// Tells a chunk that has come or gone and its neighbours of each other.
static void update_sides(const struct render_scene *scene, struct scene_chunk *chunk) {
    static const enum quad_group sides[] = {FACE_POS_X, FACE_NEG_X, FACE_POS_Z, FACE_NEG_Z};
    bool gone = !find(scene, chunk->data->key);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct quad_axes axes = quad_axes(sides[i]);
        struct key key = chunk->data->key;
        *(axes.normal == 0 ? &key.x : &key.z) += axes.positive ? 1 : -1;

        struct scene_chunk *beside = find(scene, key);
        unsigned opposite = 1U << sides[i ^ 1];
        if (beside)
            beside->bare_sides = (beside->bare_sides & ~opposite) | (gone ? opposite : 0);
        else
            chunk->bare_sides |= 1U << sides[i];
    }
}

void render_scene_add(struct render_scene *scene, struct scene_chunk *chunk) {
    size_t rank = rank_of(scene, chunk->key_number);
    *(struct scene_chunk **)list_insert(&scene->chunks, rank, sizeof(void *)) = chunk;
    scene->building_count += chunk->data->building_count;
    update_sides(scene, chunk);
}

struct scene_chunk *render_scene_remove(struct render_scene *scene, const struct chunk *data) {
    struct scene_chunk *chunk = scene_chunks_take(&scene->chunks, data);
    assert(chunk);
    scene->building_count -= data->building_count;
    update_sides(scene, chunk);
    return chunk;
}

bool render_scene_is_under_water(const struct render_scene *scene, const double at[3]) {
    if (at[1] >= 0)
        return false;
    FOR_EACH (struct scene_chunk *const, chunk, &scene->chunks) {
        const struct quads *water = &(*chunk)->data->quads[FACE_WATER];
        double metres = key_cell_metres((*chunk)->data->key);
        double x = (at[0] - (*chunk)->origin[0]) / metres,
               z = (at[2] - (*chunk)->origin[2]) / metres;
        for (uint32_t i = 0; x >= 0 && x < CHUNK_CELLS && i < water->count; i++) {
            struct cell_box cells = quad_cells(water, FACE_WATER, i);
            if (x >= cells.min[0] && x < cells.max[0] && z >= cells.min[2] && z < cells.max[2])
                return true;
        }
    }
    return false;
}
