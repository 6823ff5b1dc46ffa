#include "client/render/gl/arena.h"

#include <string.h>

#include "client/render/list.h"

enum { FIRST_BYTES = 1 << 20 };

// The buffer keeps its name, so that vertex arrays and textures go on referring to it.
static void grow(struct arena *arena, uint32_t more) {
    GLsizeiptr bytes = (GLsizeiptr)(arena->capacity * arena->unit);
    GLuint spare;
    glGenBuffers(1, &spare);
    glBindBuffer(GL_COPY_READ_BUFFER, spare);
    glBufferData(GL_COPY_READ_BUFFER, bytes, NULL, GL_STREAM_COPY);
    glBindBuffer(GL_COPY_WRITE_BUFFER, arena->buffer);
    glCopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, 0, 0, bytes);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes + (GLsizeiptr)(more * arena->unit), NULL,
                 GL_DYNAMIC_DRAW);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
    glDeleteBuffers(1, &spare);
    arena_release(arena, (struct span){arena->capacity, more});
    arena->capacity += more;
}

struct arena arena_create(size_t unit) {
    struct arena arena = {.unit = unit};
    glGenBuffers(1, &arena.buffer);
    grow(&arena, (uint32_t)(FIRST_BYTES / unit));
    return arena;
}

void arena_destroy(struct arena *arena) {
    glDeleteBuffers(1, &arena->buffer);
    buffer_free(&arena->gaps);
}

static struct span take(struct arena *arena, uint32_t count) {
    FOR_EACH (struct span, gap, &arena->gaps) {
        if (gap->count < count)
            continue;
        struct span span = {gap->first, count};
        *gap = (struct span){gap->first + count, gap->count - count};
        if (gap->count == 0)
            list_remove(&arena->gaps, gap, sizeof *gap);
        return span;
    }
    grow(arena, MAX(count, arena->capacity / 3));
    return take(arena, count);
}

struct span arena_put(struct arena *arena, const struct buffer *units) {
    if (units->size == 0)
        return (struct span){0};
    struct span span = take(arena, (uint32_t)(units->size / arena->unit));
    glBindBuffer(GL_COPY_WRITE_BUFFER, arena->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(span.first * arena->unit),
                    (GLsizeiptr)units->size, units->bytes);
    return span;
}

void arena_release(struct arena *arena, struct span span) {
    if (span.count == 0)
        return;
    size_t index = 0;
    FOR_EACH (struct span, gap, &arena->gaps)
        index += gap->first < span.first;
    struct span *gap = list_insert(&arena->gaps, index, sizeof span);
    *gap = span;
    if (index + 1 < LIST_COUNT(struct span, &arena->gaps) &&
        gap[1].first == span.first + span.count) {
        gap->count += gap[1].count;
        list_remove(&arena->gaps, &gap[1], sizeof span);
    }
    if (index > 0 && gap[-1].first + gap[-1].count == span.first) {
        gap[-1].count += gap->count;
        list_remove(&arena->gaps, gap, sizeof span);
    }
}
