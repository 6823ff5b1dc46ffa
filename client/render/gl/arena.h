// Storage that many chunks share, so that one call draws them all. It grows as needed.
#pragma once

#include "client/render/gl/textures.h"
#include "client/render/list.h"

struct gl_arena {
    GLuint name;   // of a vertex buffer, which stays; or of a data texture, which changes
    GLenum format; // the texture's; 0 for a buffer
    size_t unit;   // bytes; spans count these
    uint32_t capacity;
    struct buffer gaps; // spans that are free, ascending, and none touching the next
};

struct gl_arena arena_of_vertices(size_t unit);

// A data texture is an array of texels that runs on from row to row. A unit is one texel.
struct gl_arena arena_of_texels(GLenum format);
int arena_row_texels(void);

void arena_destroy(struct gl_arena *arena);

struct span arena_put(struct gl_arena *arena, const struct buffer *units);
void arena_release(struct gl_arena *arena, struct span span);
