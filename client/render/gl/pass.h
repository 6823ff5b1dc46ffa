// Drawing a list. Each kind of geometry takes one draw call, and each model one.
#pragma once

#include "client/render/gl/geometry.h"
#include "client/render/gl/uniforms.h"

// One drawing of a list into the bound framebuffer.
struct gl_pass {
    struct gl_geometry *geometry;
    const struct draw_list *list;
    unsigned variant;
    struct pass_uniforms uniforms;
    uint32_t draw_calls;
};

// Makes the pass's uniforms the ones that shaders see. It comes before the pass is drawn.
struct gl_pass gl_pass_begin(struct gl_geometry *geometry, const struct draw_list *list,
                             unsigned variant, mat4 to_clip);

// Water and flares go over the sky too.
void gl_pass_draw_solids(struct gl_pass *pass);
void gl_pass_draw_translucent(struct gl_pass *pass);
