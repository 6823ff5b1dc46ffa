// One buffer that many chunks share, so that one call draws them all. It grows as needed.
#pragma once

#include <glad/gl.h>

#include "common/buffer.h"

// In the arena's units.
struct span {
    uint32_t first, count;
};

struct arena {
    GLuint buffer;
    size_t unit; // bytes
    uint32_t capacity;
    struct buffer gaps; // spans that are free, ascending, and none touching the next
};

struct arena arena_create(size_t unit);
void arena_destroy(struct arena *arena);

struct span arena_put(struct arena *arena, const struct buffer *units);
void arena_release(struct arena *arena, struct span span);

// A texture through which shaders read the arena. The caller deletes it.
GLuint arena_texture(const struct arena *arena, GLenum format);
