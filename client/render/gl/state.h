// What an OpenGL renderer holds.
#pragma once

#include "client/render/backend.h"
#include "client/render/gl/bloom.h"
#include "client/render/gl/ground_map.h"
#include "client/render/gl/shadows.h"

struct gl_renderer {
    struct renderer base;
    bool high;
    struct shaders shaders;
    struct textures textures;
    struct lighting lighting;
    struct gl_geometry geometry;
    struct shadows shadows;
    struct ground_map ground_map;
    struct bloom bloom;
    struct render_target picture, samples, mirror, layers;
    struct draw_list mirrored, close; // the second is for the near one of two depth ranges
    GLuint frame_block, no_vertices;
};

static inline struct gl_renderer *gl_renderer_of(const struct renderer *renderer) {
    return CONTAINER_OF(renderer, struct gl_renderer, base);
}

// As struct render_backend tells.
uint32_t gl_frame_draw(struct renderer *renderer, const struct draw_list *list);
void gl_frame_read_picture(struct renderer *renderer, uint8_t *rgb);
void gl_frame_read_layers(struct renderer *renderer, const struct draw_list *list,
                          const struct layers *layers);
