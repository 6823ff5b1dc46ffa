#include "client/render/renderer.h"

#include "common/basics.h"

struct renderer *renderer_create(enum quality quality, const struct asset_source *source,
                                 struct error *error) {
    struct assets *assets = assets_load(source, error);
    if (!assets)
        return NULL;
    struct renderer *renderer = or_abort(calloc(1, sizeof *renderer));
    bool high = renderer->high = quality == QUALITY_HIGH;
    renderer->clip_control = GLAD_GL_ARB_clip_control;
    renderer->assets = assets;
    renderer->frame_block = buffer_object_create(NULL, sizeof(struct frame_uniforms));
    renderer->no_vertices = vertex_array_create(0, 0, NULL, 0);
    scene_create(&renderer->scene, assets, &renderer->shaders, high);
    ground_map_create(&renderer->ground_map, high);
    if (high)
        shadows_create(&renderer->shadows);
    if (!textures_load(&renderer->textures, assets, source, high, error) ||
        !shaders_load(&renderer->shaders, source, high, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    // The user's own shaders would never run on the CPU.
    if (!high && renderer->clip_control && !renderer->shaders.replaced &&
        render_driver_is_software())
        renderer->cpu_share.raster = raster_create(vector_path_best());
    return renderer;
}

void renderer_destroy(struct renderer *renderer) {
    if (!renderer)
        return;
    target_free(&renderer->picture);
    target_free(&renderer->samples);
    target_free(&renderer->mirror);
    target_free(&renderer->layers);
    cpu_share_free(&renderer->cpu_share);
    bloom_free(&renderer->bloom);
    shadows_destroy(&renderer->shadows);
    ground_map_destroy(&renderer->ground_map);
    scene_destroy(&renderer->scene);
    textures_free(&renderer->textures);
    shaders_free(&renderer->shaders);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    glDeleteBuffers(1, &renderer->frame_block);
    assets_free(renderer->assets);
    free(renderer);
}

void renderer_upload_chunk(struct renderer *renderer, const struct chunk *chunk) {
    scene_upload(&renderer->scene, chunk);
}

void renderer_add_chunk(struct renderer *renderer, const struct chunk *chunk) {
    scene_add(&renderer->scene, chunk);
}

void renderer_remove_chunk(struct renderer *renderer, const struct chunk *chunk) {
    scene_remove(&renderer->scene, chunk);
}
