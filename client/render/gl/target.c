#include "client/render/gl/target.h"

#include "common/basics.h"

enum { ROWS_READ_AT_ONCE = 64 };

static GLuint attach_renderbuffer(const struct render_target *target, GLenum attachment,
                                  GLenum format) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->format.samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static void create(struct render_target *target) {
    struct target_format format = target->format;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);

    if (format.samples) {
        target->renderbuffers[0] = attach_renderbuffer(target, GL_COLOR_ATTACHMENT0, format.colour);
    } else {
        target->texture = texture_create(UNIT_PICTURE, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE, GL_LINEAR);
        texture_allocate(format.colour, target->width, target->height, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                               0);
    }
    if (format.depth)
        target->renderbuffers[1] = attach_renderbuffer(target, GL_DEPTH_ATTACHMENT, format.depth);
}

void target_resize(struct render_target *target, struct target_format format, int width,
                   int height) {
    if (!target->framebuffer || target->width != width || target->height != height) {
        target_free(target);
        *target = (struct render_target){format, .width = width, .height = height};
        create(target);
    }
    target_bind(target);
}

void target_bind(const struct render_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_free(struct render_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(COUNT_OF(target->renderbuffers), target->renderbuffers);
    *target = (struct render_target){0};
}

void target_copy(const struct render_target *target, GLuint framebuffer) {
    int width = target->width, height = target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void target_read(const struct render_target *target, struct row_sink sink) {
    struct texel_format texel = texel_format_of(target->format.colour);
    size_t width = target->width, row_bytes = width * texel.bytes;
    uint8_t *rows = or_exit(calloc(ROWS_READ_AT_ONCE, row_bytes));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);

    for (int bottom = 0; bottom < target->height; bottom += ROWS_READ_AT_ONCE) {
        int count = MIN(target->height - bottom, ROWS_READ_AT_ONCE);
        glReadPixels(0, bottom, target->width, count, texel.layout, texel.type, rows);
        for (int i = 0; i < count; i++)
            sink.take(sink.context, rows + i * row_bytes, (target->height - 1 - bottom - i) * width,
                      target->width);
    }
    free(rows);
}
