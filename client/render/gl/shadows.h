// Cascaded shadow maps. Each cascade covers a sphere around the focus, which but for a long lens is
// the camera. So it is drawn again only when the sun, that neighbourhood or a caster changes.
#pragma once

#include "client/render/gl/pass.h"

struct cascade {
    double centre[3];
    vec3 to_light;
    uint64_t casters;
};

struct shadows {
    GLuint texture, framebuffer;
    struct cascade drawn[CASCADES];
    struct draw_list list;
};

void shadows_create(struct shadows *shadows);
void shadows_destroy(struct shadows *shadows);

// Takes the light's direction from `uniforms`, and leaves the cascades there. Returns the draw
// calls.
uint32_t shadows_update(struct shadows *shadows, struct gl_geometry *geometry,
                        const struct render_scene *scene, const struct frame *frame,
                        struct frame_uniforms *uniforms);
