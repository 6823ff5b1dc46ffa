// A framebuffer and what it draws into.
#pragma once

#include "client/render/gl/textures.h"

// Sized internal formats.
struct target_format {
    GLenum colour, depth; // the depth may be 0
    int samples;          // with any, the colour is no texture, and can only be copied
};

// Starts zeroed.
struct render_target {
    struct target_format format;
    GLuint framebuffer, texture, renderbuffers[2];
    int width, height;
};

// Makes the target anew unless it has this size already. Either way it is bound, with its viewport.
void target_resize(struct render_target *target, struct target_format format, int width,
                   int height);
void target_bind(const struct render_target *target);
void target_free(struct render_target *target);

// Copies the colours to another framebuffer, and leaves that bound.
void target_copy(const struct render_target *target, GLuint framebuffer);

// Hands over each row of colours, with the number of its first pixel from the picture's top left.
struct row_sink {
    void (*take)(void *context, const void *texels, size_t first, int count);
    void *context;
};

void target_read(const struct render_target *target, struct row_sink sink);
