#include "client/render/gl/draws.h"

#include "client/render/list.h"

enum { QUADS_PER_DRAW = (UINT16_MAX + 1) / 4 };

// OpenGL takes places in a buffer as pointers.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

void attributes_point(const struct attribute *attributes, GLuint location, size_t stride,
                      size_t start, bool per_instance) {
    for (const struct attribute *each = attributes; each->size; each++, location++) {
        const void *place = as_pointer(start + each->offset);
        if (each->type == GL_FLOAT)
            glVertexAttribPointer(location, each->size, GL_FLOAT, GL_FALSE, (GLsizei)stride, place);
        else
            glVertexAttribIPointer(location, each->size, each->type, (GLsizei)stride, place);
        glVertexAttribDivisor(location, per_instance);
        glEnableVertexAttribArray(location);
    }
}

GLuint vertex_array_create(GLuint vertices, GLuint indices, const struct attribute *attributes,
                           size_t stride) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    if (vertices)
        attributes_point(attributes, 0, stride, 0, false);
    return array;
}

GLuint buffer_object_create(const void *bytes, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

GLuint buffer_texture_create(GLuint buffer, GLenum format) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
    return texture;
}

void buffer_object_stream(GLuint buffer, const void *bytes, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

void draws_add(struct draws *draws, struct span indices, uint32_t base_vertex) {
    *LIST_ADD(GLsizei, &draws->counts) = (GLsizei)indices.count;
    *LIST_ADD(const void *, &draws->offsets) = as_pointer(indices.first * sizeof(uint16_t));
    *LIST_ADD(GLint, &draws->bases) = (GLint)base_vertex;
    draws->triangles += indices.count / 3;
}

static bool extend_last(struct draws *draws, struct span quads) {
    uint32_t count = LIST_COUNT(GLint, &draws->bases);
    if (count == 0)
        return false;
    GLsizei *indices = &LIST_ITEMS(GLsizei, &draws->counts)[count - 1];
    uint32_t first = LIST_ITEMS(GLint, &draws->bases)[count - 1] / 4, before = *indices / 6;
    if (first + before != quads.first || before + quads.count > QUADS_PER_DRAW)
        return false;
    *indices += (GLsizei)(6 * quads.count);
    draws->triangles += 2 * quads.count;
    return true;
}

void draws_add_quads(struct draws *draws, struct span quads) {
    if (extend_last(draws, quads))
        return;
    for (uint32_t done = 0; done < quads.count; done += QUADS_PER_DRAW)
        draws_add(draws, (struct span){0, 6 * MIN(quads.count - done, QUADS_PER_DRAW)},
                  4 * (quads.first + done));
}

GLuint quad_indices_create(void) {
    static const uint8_t fan[6] = {0, 1, 2, 0, 2, 3};
    struct buffer indices = {0};
    for (int i = 0; i < 6 * QUADS_PER_DRAW; i++)
        *LIST_ADD(uint16_t, &indices) = (uint16_t)(i / 6 * 4 + fan[i % 6]);
    GLuint buffer = buffer_object_create(indices.bytes, indices.size);
    buffer_free(&indices);
    return buffer;
}

void draws_submit(struct draws *draws, struct frame_stats *stats) {
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, LIST_ITEMS(GLsizei, &draws->counts),
                                  GL_UNSIGNED_SHORT, LIST_ITEMS(const void *, &draws->offsets),
                                  (GLsizei)LIST_COUNT(GLint, &draws->bases),
                                  LIST_ITEMS(GLint, &draws->bases));
    stats->draw_calls++;
    stats->triangles += draws->triangles;
    draws->counts.size = draws->offsets.size = draws->bases.size = draws->triangles = 0;
}

void draws_free(struct draws *draws) {
    buffer_free(&draws->counts);
    buffer_free(&draws->offsets);
    buffer_free(&draws->bases);
}

void draw_instances(struct span indices, uint32_t base_vertex, uint32_t count,
                    struct frame_stats *stats) {
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, (GLsizei)indices.count, GL_UNSIGNED_SHORT,
                                      as_pointer(indices.first * sizeof(uint16_t)), (GLsizei)count,
                                      (GLint)base_vertex);
    stats->draw_calls++;
    stats->triangles += count * (indices.count / 3);
}
