// What a back end does for render.h. It is told what to draw, and decides only how.
#pragma once

#include "client/render/draw_list.h"

struct render_backend {
    // May keep its own form of the chunk in `backend_data`. The mesh lasts only for the call, and
    // is the back end's to scribble on.
    void (*load_chunk)(struct renderer *renderer, struct scene_chunk *chunk,
                       struct chunk_mesh *mesh);
    void (*unload_chunk)(struct renderer *renderer, struct scene_chunk *chunk);

    // Frames have an area. Returns the draw calls.
    uint32_t (*draw)(struct renderer *renderer, const struct draw_list *list);
    void (*read_picture)(struct renderer *renderer, uint8_t *rgb);
    void (*read_layers)(struct renderer *renderer, const struct draw_list *list,
                        const struct layers *layers);

    // Frees the back end's whole struct. Every chunk has been unloaded.
    void (*destroy)(struct renderer *renderer);
};

// sRGB with the bottom row first, `stride` texels apart.
struct memory_picture {
    struct texel *texels;
    int width, height, stride;
};

// The first member of a back end's own struct.
struct renderer {
    const struct render_backend *backend;
    struct render_scene scene;
    bool meshes_on_sight;   // a chunk that was not uploaded waits until a picture shows it
    struct buffer uploaded; // pointers to the scene_chunks that wait to be added
    struct chunk_mesh mesh; // of the latest upload; kept for its memory
    struct draw_list list;
    struct memory_picture picture; // with no texels where a driver keeps it
};

// The assets are borrowed.
struct renderer renderer_base(const struct render_backend *backend, enum quality quality,
                              const struct assets *assets);
