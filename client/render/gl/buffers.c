#include "client/render/gl/buffers.h"

void vertex_layout_point(const struct vertex_layout *layout, size_t start) {
    GLuint location = layout->first_location;
    GLsizei stride = (GLsizei)layout->stride;
    for (const struct vertex_attribute *each = layout->attributes; each->name; each++, location++) {
        const void *place = buffer_object_place(start + each->offset);
        if (each->type == GL_FLOAT || each->normalised)
            glVertexAttribPointer(location, each->size, each->type, each->normalised, stride,
                                  place);
        else
            glVertexAttribIPointer(location, each->size, each->type, stride, place);
    }
}

void vertex_array_add(const struct vertex_layout *layout, GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    vertex_layout_point(layout, 0);
    for (GLuint i = 0; layout->attributes[i].name; i++) {
        glVertexAttribDivisor(layout->first_location + i, layout->per_instance);
        glEnableVertexAttribArray(layout->first_location + i);
    }
}

GLuint vertex_array_create(const struct vertex_layout *layout, GLuint buffer) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    if (layout)
        vertex_array_add(layout, buffer);
    return array;
}

GLuint buffer_object_create(GLenum kind, const struct buffer *contents) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)contents->size, contents->bytes, GL_STATIC_DRAW);
    return buffer;
}

void buffer_object_stream(GLuint buffer, const void *bytes, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}
