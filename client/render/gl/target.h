// A framebuffer and the textures that it draws into.
#pragma once

#include <glad/gl.h>
#include <stddef.h>

enum { TARGET_COLOURS = 3 };

// Sized internal formats; 0 for none.
struct target_format {
    GLenum colours[TARGET_COLOURS], depth;
    int samples; // 0 for plain textures
};

// Starts zeroed.
struct target {
    GLuint framebuffer, colours[TARGET_COLOURS], depth;
    int width, height;
};

// Makes the target anew unless it has this size already. Either way it is bound, with its viewport.
void target_resize(struct target *target, const struct target_format *format, int width,
                   int height);
void target_bind(const struct target *target);
void target_free(struct target *target);

// Reads one of the colours, top row first.
void target_read(const struct target *target, int colour, GLenum layout, GLenum type,
                 size_t pixel_bytes, void *pixels);
