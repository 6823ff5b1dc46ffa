#include "client/render/gl/geometry.h"

#include "client/render/gl/driver.h"

static struct quad_store store_of_vertices(struct gl_geometry *geometry,
                                           const struct vertex_layout *layout) {
    struct quad_store store = {.arena = arena_of_vertices(4 * layout->stride)};
    store.vertex_array = quad_array_create(&geometry->quad_indices, layout, store.arena.name);
    return store;
}

static void store_destroy(struct quad_store *store) {
    glDeleteVertexArrays(1, &store->vertex_array);
    arena_destroy(&store->arena);
    quad_batch_free(&store->batch);
}

void gl_geometry_create(struct gl_geometry *geometry, const struct assets *assets,
                        struct shaders *shaders, bool high) {
    geometry->shaders = shaders;
    geometry->paced = high && render_driver_is_software();
    glGenBuffers(1, &geometry->pass_block);

    geometry->voxels.arena = arena_of_texels(GL_RGBA32UI);
    geometry->voxels.vertex_array = quad_array_create(&geometry->quad_indices, NULL, 0);
    geometry->faces = arena_of_texels(GL_RGBA8);
    geometry->works = store_of_vertices(geometry, &WORKS_LAYOUT);
    geometry->buildings = store_of_vertices(geometry, &BUILDING_LAYOUT);
    geometry->building_records = arena_of_texels(GL_RGBA32UI);
    geometry->flares = store_of_vertices(geometry, &FLARE_LAYOUT);
    gl_grids_create(&geometry->grids, high);
    gl_models_create(&geometry->models, assets);
}

void gl_geometry_destroy(struct gl_geometry *geometry) {
    store_destroy(&geometry->voxels);
    store_destroy(&geometry->works);
    store_destroy(&geometry->buildings);
    store_destroy(&geometry->flares);
    quad_batch_free(&geometry->streets);
    arena_destroy(&geometry->faces);
    arena_destroy(&geometry->building_records);
    gl_grids_destroy(&geometry->grids);
    gl_models_destroy(&geometry->models);

    glDeleteBuffers(2, (GLuint[]){geometry->quad_indices.buffer, geometry->pass_block});
    buffer_free(&geometry->packed);
    buffer_free(&geometry->dry_patches);
    buffer_free(&geometry->wet_patches);
}

static struct span store_put(struct gl_geometry *geometry, struct quad_store *store,
                             const struct buffer *quads) {
    struct span span = arena_put(&store->arena, quads);
    quad_indices_reserve(&geometry->quad_indices, store->arena.capacity);
    return span;
}

void gl_geometry_load(struct gl_geometry *geometry, struct scene_chunk *chunk,
                      struct chunk_mesh *mesh) {
    struct gl_chunk *own = chunk->backend_data = or_exit(malloc(sizeof *own));
    struct buffer *packed = &geometry->packed;
    struct key key = chunk->data->key;
    own->grid_layer = chunk->grid ? gl_grids_load(&geometry->grids, chunk) : -1;

    own->faces = arena_put(&geometry->faces, &mesh->faces);
    own->street_quads = pack_quads(key, &mesh->quads, own->faces.first, packed);
    own->quads = store_put(geometry, &geometry->voxels, packed);

    pack_building_records(chunk->data, packed);
    own->building_records = arena_put(&geometry->building_records, packed);
    link_building_vertices(&mesh->building_vertices, own->building_records.first);
    own->building_quads = store_put(geometry, &geometry->buildings, &mesh->building_vertices);

    pack_works_vertices(key, &mesh->works, packed);
    own->works = store_put(geometry, &geometry->works, packed);

    pack_flares(key, &mesh->flares, packed);
    own->flares = store_put(geometry, &geometry->flares, packed);
}

void gl_geometry_unload(struct gl_geometry *geometry, struct scene_chunk *chunk) {
    struct gl_chunk *own = chunk->backend_data;
    if (chunk->grid)
        gl_grids_unload(&geometry->grids, own->grid_layer);
    arena_release(&geometry->faces, own->faces);
    arena_release(&geometry->voxels.arena, own->quads);
    arena_release(&geometry->works.arena, own->works);
    arena_release(&geometry->building_records, own->building_records);
    arena_release(&geometry->buildings.arena, own->building_quads);
    arena_release(&geometry->flares.arena, own->flares);
    free(own);
}

void gl_geometry_bind_textures(const struct gl_geometry *geometry) {
    texture_bind(UNIT_QUADS, GL_TEXTURE_2D, geometry->voxels.arena.name);
    texture_bind(UNIT_FACES, GL_TEXTURE_2D, geometry->faces.name);
    texture_bind(UNIT_BUILDING_RECORDS, GL_TEXTURE_2D, geometry->building_records.name);
    gl_grids_bind_textures(&geometry->grids);
}
