#include "client/render/gl/arena.h"

#include <assert.h>

enum { FIRST_BYTES = 1 << 20, LONGEST_ROW = 1 << 13 };

int arena_row_texels(void) {
    return MIN(gl_driver.most_texels, LONGEST_ROW);
}

// The buffer keeps its name, so that vertex arrays go on referring to it.
static void grow_buffer(const struct gl_arena *arena, uint32_t capacity) {
    GLsizeiptr bytes = (GLsizeiptr)(arena->capacity * arena->unit);
    GLuint spare;
    glGenBuffers(1, &spare);
    glBindBuffer(GL_COPY_READ_BUFFER, spare);
    glBufferData(GL_COPY_READ_BUFFER, bytes, NULL, GL_STREAM_COPY);
    glBindBuffer(GL_COPY_WRITE_BUFFER, arena->name);

    glCopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_COPY_READ_BUFFER, 0, 0, bytes);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(capacity * arena->unit), NULL, GL_DYNAMIC_DRAW);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
    glDeleteBuffers(1, &spare);
}

static void grow_texture(struct gl_arena *arena, uint32_t capacity) {
    int width = arena_row_texels();
    GLuint old = arena->name, reader;
    arena->name = texture_create(UNIT_PICTURE, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE, GL_NEAREST);
    texture_allocate(arena->format, width, (int)capacity / width, NULL);
    if (!old)
        return;

    glGenFramebuffers(1, &reader);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, old, 0);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, (int)arena->capacity / width);
    glDeleteFramebuffers(1, &reader);
    glDeleteTextures(1, &old);
}

static void grow(struct gl_arena *arena, uint32_t more) {
    if (arena->format) {
        more = roundup(more, arena_row_texels());
        grow_texture(arena, arena->capacity + more);
    } else {
        grow_buffer(arena, arena->capacity + more);
    }
    arena->capacity += more;
    arena_release(arena, (struct span){arena->capacity - more, more});
}

struct gl_arena arena_of_vertices(size_t unit) {
    struct gl_arena arena = {.unit = unit};
    glGenBuffers(1, &arena.name);
    grow(&arena, (uint32_t)(FIRST_BYTES / unit));
    return arena;
}

struct gl_arena arena_of_texels(GLenum format) {
    struct gl_arena arena = {.format = format, .unit = texel_format_of(format).bytes};
    grow(&arena, (uint32_t)(FIRST_BYTES / arena.unit));
    return arena;
}

void arena_destroy(struct gl_arena *arena) {
    (arena->format ? glDeleteTextures : glDeleteBuffers)(1, &arena->name);
    buffer_free(&arena->gaps);
}

static struct span take(struct gl_arena *arena, uint32_t count) {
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

// In up to three rectangles: the rest of a row, whole rows, and the start of another.
static void write_texels(const struct gl_arena *arena, struct span span, const uint8_t *bytes) {
    struct texel_format texel = texel_format_of(arena->format);
    int row = arena_row_texels();
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, arena->name);
    for (int next = (int)span.first, left = (int)span.count; left > 0;) {
        int width = MIN(left, row - next % row), height = width == row ? left / row : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, next % row, next / row, width, height, texel.layout,
                        texel.type, bytes + (next - span.first) * arena->unit);
        next += width * height;
        left -= width * height;
    }
}

struct span arena_put(struct gl_arena *arena, const struct buffer *units) {
    assert(units->size % arena->unit == 0);
    if (units->size == 0)
        return (struct span){0};

    struct span span = take(arena, (uint32_t)(units->size / arena->unit));
    if (arena->format) {
        write_texels(arena, span, units->bytes);
    } else {
        glBindBuffer(GL_COPY_WRITE_BUFFER, arena->name);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(span.first * arena->unit),
                        (GLsizeiptr)units->size, units->bytes);
    }
    return span;
}

void arena_release(struct gl_arena *arena, struct span span) {
    assert(span.first + span.count <= arena->capacity);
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
