// OpenGL ES 3.0, which is what WebGL 2 offers. Only what OpenGL 3.3 has too is used, but for the
// extras below, each of which has a way round it.
#pragma once

#include <glad/gles2.h>
#include <stdbool.h>

enum {
    GL_DEPTH_CLAMP = 0x864F,
    GL_FRAMEBUFFER_SRGB = 0x8DB9, // a switch that is always on in OpenGL ES
    GL_LOWER_LEFT = 0x8CA1,
    GL_NEGATIVE_ONE_TO_ONE = 0x935E,
    GL_ZERO_TO_ONE = 0x935F,
};

// NULL or false where the driver lacks one.
struct gl_extras {
    void (*clip_control)(GLenum origin, GLenum depth);
    void (*multi_draw)(GLenum mode, const GLsizei *counts, GLenum type, const void *const *offsets,
                       GLsizei draws);
    bool depth_clamp;
};

// What render_load_gl found.
extern struct gl_driver {
    bool es;
    int most_texels; // along a texture's side
    struct gl_extras extras;
} gl_driver;
