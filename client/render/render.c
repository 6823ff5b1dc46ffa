#include "client/render/backend.h"

struct renderer renderer_base(const struct render_backend *backend, enum quality quality,
                              const struct assets *assets) {
    return (struct renderer){backend, .scene = {.assets = assets, .quality = quality}};
}

static void unload(struct renderer *renderer, struct scene_chunk *chunk) {
    if (chunk->meshing != MESHED_NOT)
        renderer->backend->unload_chunk(renderer, chunk);
    scene_chunk_destroy(chunk);
}

const struct assets *renderer_assets(const struct renderer *renderer) {
    return renderer->scene.assets;
}

void renderer_destroy(struct renderer *renderer) {
    if (!renderer)
        return;
    FOR_EACH (struct scene_chunk *, chunk, &renderer->scene.chunks)
        unload(renderer, *chunk);
    FOR_EACH (struct scene_chunk *, chunk, &renderer->uploaded)
        unload(renderer, *chunk);

    buffer_free(&renderer->scene.chunks);
    buffer_free(&renderer->uploaded);
    chunk_mesh_free(&renderer->mesh);
    draw_list_free(&renderer->list);
    renderer->backend->destroy(renderer);
}

static struct scene_chunk *load(struct renderer *renderer, const struct chunk *chunk,
                                enum meshing meshing) {
    struct scene_chunk *loaded =
        scene_chunk_create(&renderer->scene, chunk, meshing, &renderer->mesh);
    if (meshing != MESHED_NOT)
        renderer->backend->load_chunk(renderer, loaded, &renderer->mesh);
    return loaded;
}

void renderer_upload_chunk(struct renderer *renderer, const struct chunk *chunk) {
    *LIST_ADD(struct scene_chunk *, &renderer->uploaded) = load(renderer, chunk, MESHED_USUALLY);
}

void renderer_add_chunk(struct renderer *renderer, const struct chunk *chunk) {
    struct scene_chunk *uploaded = scene_chunks_take(&renderer->uploaded, chunk);
    enum meshing meshing = renderer->meshes_on_sight ? MESHED_NOT : MESHED_USUALLY;
    render_scene_add(&renderer->scene, uploaded ? uploaded : load(renderer, chunk, meshing));
}

void renderer_remove_chunk(struct renderer *renderer, const struct chunk *chunk) {
    unload(renderer, render_scene_remove(&renderer->scene, chunk));
}

// Close meshes are large, and few chunks are ever seen from so near. So a chunk is meshed again
// when that first happens. Returns whether any was meshed, which leaves the list stale.
static bool mesh_what_is_lacking(struct renderer *renderer) {
    bool any = false;
    FOR_EACH (const struct chunk_draw, draw, &renderer->list.chunks) {
        enum meshing meshing = draw->lacks_close_mesh ? MESHED_CLOSELY : MESHED_USUALLY;
        if (draw->culled_part || draw->chunk->meshing >= meshing) // the first is listed twice
            continue;
        const struct chunk *data = draw->chunk->data;
        renderer_remove_chunk(renderer, data);
        render_scene_add(&renderer->scene, load(renderer, data, meshing));
        any = true;
    }
    return any;
}

static const struct draw_list *list_for(struct renderer *renderer, const struct frame *frame,
                                        enum view_purpose purpose) {
    struct view view = view_of_camera(frame, renderer->scene.quality, purpose);
    do
        draw_list_build(&renderer->list, &renderer->scene, &view);
    while (mesh_what_is_lacking(renderer));
    return &renderer->list;
}

static bool has_area(const struct frame *frame) {
    return frame->width > 0 && frame->height > 0;
}

struct frame_stats renderer_draw(struct renderer *renderer, const struct frame *frame) {
    if (!has_area(frame))
        return (struct frame_stats){0};
    const struct draw_list *list = list_for(renderer, frame, VIEW_PICTURE);
    struct frame_stats stats = {.triangles = list->triangles,
                                .draw_calls = renderer->backend->draw(renderer, list)};

    struct frame counted = *frame;
    if (frame->watched) {
        counted.camera = *frame->watched;
        counted.watched = NULL;
        list = list_for(renderer, &counted, VIEW_PICTURE);
    }
    const struct render_scene *scene = &renderer->scene;
    stats.chunks_drawn = LIST_COUNT(struct chunk_draw, &list->chunks);
    stats.chunks_culled = LIST_COUNT(struct scene_chunk *, &scene->chunks) - stats.chunks_drawn;
    stats.buildings_drawn = list->building_count;
    stats.buildings_culled = scene->building_count - stats.buildings_drawn;
    return stats;
}

void renderer_read_picture(struct renderer *renderer, uint8_t *rgb) {
    renderer->backend->read_picture(renderer, rgb);
}

void renderer_read_layers(struct renderer *renderer, const struct frame *frame,
                          const struct layers *layers) {
    if (has_area(frame))
        renderer->backend->read_layers(renderer, list_for(renderer, frame, VIEW_LAYERS), layers);
}
