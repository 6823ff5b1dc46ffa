// Vertex layouts, and lists of draws that go to the driver in one call.
#pragma once

#include "client/render/gl/arena.h"
#include "client/render/render.h"

// Shaders see integer types as integers. A list of attributes ends with one of no size.
struct attribute {
    GLint size;
    GLenum type;
    size_t offset;
};

// Points the bound vertex array's attributes, from `location` on, at the bound array buffer.
void attributes_point(const struct attribute *attributes, GLuint location, size_t stride,
                      size_t start, bool per_instance);

// Makes and binds a vertex array. Either buffer may be 0.
GLuint vertex_array_create(GLuint vertices, GLuint indices, const struct attribute *attributes,
                           size_t stride);

GLuint buffer_object_create(const void *bytes, size_t size);

// A texture through which shaders read a buffer.
GLuint buffer_texture_create(GLuint buffer, GLenum format);

// Replaces what a buffer holds without waiting for draws that still read it, and leaves it bound
// as the array buffer.
void buffer_object_stream(GLuint buffer, const void *bytes, size_t size);

// Ranges of 16-bit indices, each with a base vertex. Starts zeroed.
struct draws {
    struct buffer counts, offsets, bases;
    uint32_t triangles;
};

void draws_add(struct draws *draws, struct span indices, uint32_t base_vertex);

// For quads of four vertices each, with the indices that quad_indices_create makes.
void draws_add_quads(struct draws *draws, struct span quads);
GLuint quad_indices_create(void);

// Draws the list with the bound program and vertex array, and empties it.
void draws_submit(struct draws *draws, struct frame_stats *stats);
void draws_free(struct draws *draws);

void draw_instances(struct span indices, uint32_t base_vertex, uint32_t count,
                    struct frame_stats *stats);
