#include "client/render/gl/renderer.h"

#include "client/render/gl/state.h"

static void load_chunk(struct renderer *renderer, struct scene_chunk *chunk,
                       struct chunk_mesh *mesh) {
    gl_geometry_load(&gl_renderer_of(renderer)->geometry, chunk, mesh);
}

static void unload_chunk(struct renderer *renderer, struct scene_chunk *chunk) {
    gl_geometry_unload(&gl_renderer_of(renderer)->geometry, chunk);
}

static void destroy(struct renderer *renderer) {
    struct gl_renderer *gl = gl_renderer_of(renderer);
    target_free(&gl->picture);
    target_free(&gl->samples);
    target_free(&gl->mirror);
    target_free(&gl->layers);
    draw_list_free(&gl->mirrored);
    draw_list_free(&gl->close);

    bloom_free(&gl->bloom);
    shadows_destroy(&gl->shadows);
    ground_map_destroy(&gl->ground_map);
    gl_geometry_destroy(&gl->geometry);
    textures_free(&gl->textures);
    shaders_free(&gl->shaders);

    glDeleteVertexArrays(1, &gl->no_vertices);
    glDeleteBuffers(1, &gl->frame_block);
    free(gl);
}

static const struct render_backend GL_BACKEND = {
    load_chunk, unload_chunk, gl_frame_draw, gl_frame_read_picture, gl_frame_read_layers, destroy};

struct renderer *gl_renderer_create(enum quality quality, const struct assets *assets,
                                    const struct asset_source *shaders, struct error *error) {
    struct gl_renderer *gl = or_exit(calloc(1, sizeof *gl));
    gl->base = renderer_base(&GL_BACKEND, quality, assets);
    gl->high = quality == QUALITY_HIGH;
    glGenBuffers(1, &gl->frame_block);
    gl->no_vertices = vertex_array_create(NULL, 0);
    gl_geometry_create(&gl->geometry, assets, &gl->shaders, gl->high);
    ground_map_create(&gl->ground_map, gl->high);
    if (gl->high)
        shadows_create(&gl->shadows);
    textures_load(&gl->textures, assets, gl->high);

    if (shaders_load(&gl->shaders, shaders, gl->high, error))
        return &gl->base;
    renderer_destroy(&gl->base);
    return NULL;
}
