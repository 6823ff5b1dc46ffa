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
    assets_free(gl->assets);
    free(gl);
}

static const struct render_backend GL_BACKEND = {
    load_chunk, unload_chunk, gl_frame_draw, gl_frame_read_picture, gl_frame_read_layers, destroy};

struct renderer *gl_renderer_create(enum quality quality, const struct asset_source *source,
                                    struct error *error) {
    struct assets *assets = assets_load(source, error);
    if (!assets)
        return NULL;

    struct gl_renderer *gl = or_abort(calloc(1, sizeof *gl));
    gl->base = renderer_base(&GL_BACKEND, quality, assets);
    gl->high = quality == QUALITY_HIGH;
    gl->assets = assets;
    glGenBuffers(1, &gl->frame_block);
    gl->no_vertices = vertex_array_create(NULL, 0);
    gl_geometry_create(&gl->geometry, assets, &gl->shaders, gl->high);
    ground_map_create(&gl->ground_map, gl->high);
    if (gl->high)
        shadows_create(&gl->shadows);

    if (textures_load(&gl->textures, assets, source, gl->high, error) &&
        shaders_load(&gl->shaders, source, gl->high, error))
        return &gl->base;
    renderer_destroy(&gl->base);
    return NULL;
}
