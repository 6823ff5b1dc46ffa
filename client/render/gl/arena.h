// One buffer that many chunks share, so that one call draws them all. It grows as needed.
#pragma once

#include <glad/gl.h>

#include "client/render/span.h"
#include "common/buffer.h"

struct arena {
    GLuint buffer;
    size_t unit; // bytes; spans count these
    uint32_t capacity;
    struct buffer gaps; // spans that are free, ascending, and none touching the next
};

struct arena arena_create(size_t unit);
void arena_destroy(struct arena *arena);

struct span arena_put(struct arena *arena, const struct buffer *units);
void arena_release(struct arena *arena, struct span span);
