// Vertex layouts, vertex arrays and the buffers behind them.
#pragma once

#include "client/render/gl/opengl.h"
#include "common/buffer.h"

// A vertex shader declares it by name. It sees an integer type as integers, unless `normalised`.
struct vertex_attribute {
    const char *name;
    GLint size;
    GLenum type;
    size_t offset;
    bool normalised;
};

enum { MOST_ATTRIBUTES = 8 };

struct vertex_layout {
    size_t stride;
    bool per_instance;
    GLuint first_location;
    struct vertex_attribute attributes[MOST_ATTRIBUTES + 1]; // up to one with no name
};

// Points the bound vertex array at the bound array buffer, from `start` bytes on.
void vertex_layout_point(const struct vertex_layout *layout, size_t start);

// Makes and binds a vertex array. With no layout it has no attributes.
GLuint vertex_array_create(const struct vertex_layout *layout, GLuint buffer);
void vertex_array_add(const struct vertex_layout *layout, GLuint buffer);

// WebGL keeps buffers of indices apart from all others by how they are first bound. An element
// array buffer becomes that of the bound vertex array.
GLuint buffer_object_create(GLenum kind, const struct buffer *contents);

// Replaces what a buffer holds without waiting for draws that still read it, and leaves it bound
// as the array buffer.
void buffer_object_stream(GLuint buffer, const void *bytes, size_t size);

// OpenGL takes places in a buffer as pointers.
static inline const void *buffer_object_place(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}
