#include "client/render/gl/quads.h"

enum { QUAD_INDICES = 6, QUADS_WRITTEN_AT_ONCE = 2048 };

GLuint quad_array_create(struct quad_indices *indices, const struct vertex_layout *layout,
                         GLuint vertices) {
    GLuint array = vertex_array_create(layout, vertices);
    if (!indices->buffer)
        glGenBuffers(1, &indices->buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices->buffer);
    return array;
}

void quad_indices_reserve(struct quad_indices *indices, uint32_t quads) {
    static const uint32_t fan[QUAD_INDICES] = {0, 1, 2, 0, 2, 3};
    uint32_t part[QUADS_WRITTEN_AT_ONCE][QUAD_INDICES];
    if (quads <= indices->quads)
        return;

    indices->quads = roundup(quads, QUADS_WRITTEN_AT_ONCE);
    glBindBuffer(GL_COPY_WRITE_BUFFER, indices->buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(indices->quads * sizeof *part), NULL,
                 GL_STATIC_DRAW);
    for (uint32_t first = 0; first < indices->quads; first += QUADS_WRITTEN_AT_ONCE) {
        for (uint32_t quad = 0; quad < QUADS_WRITTEN_AT_ONCE; quad++)
            for (int i = 0; i < QUAD_INDICES; i++)
                part[quad][i] = 4 * (first + quad) + fan[i];
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(first * sizeof *part), sizeof part, part);
    }
}

void quad_batch_add(struct gl_quad_batch *batch, uint32_t base, struct span quads) {
    uint32_t first = base + quads.first, runs = LIST_COUNT(GLsizei, &batch->counts);
    GLsizei indices = (GLsizei)(QUAD_INDICES * quads.count);
    if (indices == 0)
        return;

    if (runs > 0 && first == batch->end) {
        LIST_ITEMS(GLsizei, &batch->counts)[runs - 1] += indices;
    } else {
        *LIST_ADD(GLsizei, &batch->counts) = indices;
        *LIST_ADD(const void *, &batch->offsets) =
            buffer_object_place(first * sizeof(uint32_t[QUAD_INDICES]));
    }
    batch->quads += quads.count;
    batch->end = first + quads.count;
}

uint32_t quad_batch_draw(struct gl_quad_batch *batch) {
    const GLsizei *counts = LIST_ITEMS(GLsizei, &batch->counts);
    const void **offsets = LIST_ITEMS(const void *, &batch->offsets);
    uint32_t runs = LIST_COUNT(GLsizei, &batch->counts);
    batch->counts.size = batch->offsets.size = batch->quads = 0;

    if (gl_driver.extras.multi_draw) {
        gl_driver.extras.multi_draw(GL_TRIANGLES, counts, GL_UNSIGNED_INT, offsets, (GLsizei)runs);
        return 1;
    }
    for (uint32_t i = 0; i < runs; i++)
        glDrawElements(GL_TRIANGLES, counts[i], GL_UNSIGNED_INT, offsets[i]);
    return runs;
}

void quad_batch_free(struct gl_quad_batch *batch) {
    buffer_free(&batch->counts);
    buffer_free(&batch->offsets);
}
