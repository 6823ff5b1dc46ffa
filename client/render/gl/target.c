#include "client/render/gl/target.h"

#include <string.h>

#include "common/basics.h"

// glTexImage2D wants a layout that suits the format even when it is given no pixels.
static GLenum layout_of(GLenum format) {
    switch (format) {
    case GL_DEPTH_COMPONENT16:
    case GL_DEPTH_COMPONENT24:
    case GL_DEPTH_COMPONENT32F:
        return GL_DEPTH_COMPONENT;
    case GL_R8UI:
        return GL_RED_INTEGER;
    case GL_RG32UI:
        return GL_RG_INTEGER;
    default:
        return GL_RGBA;
    }
}

static GLuint attach(const struct target *target, GLenum attachment, GLenum format, int samples) {
    GLenum kind = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (samples) {
        glTexImage2DMultisample(kind, samples, format, target->width, target->height, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, (GLint)format, target->width, target->height, 0, layout_of(format),
                     GL_UNSIGNED_BYTE, NULL);
        GLint filter = format == GL_R8UI || format == GL_RG32UI ? GL_NEAREST : GL_LINEAR;
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

static void create(struct target *target, const struct target_format *format) {
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    GLenum attachments[TARGET_COLOURS] = {GL_NONE};
    for (int i = 0; i < TARGET_COLOURS && format->colours[i]; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + i;
        target->colours[i] = attach(target, attachments[i], format->colours[i], format->samples);
    }
    glDrawBuffers(TARGET_COLOURS, attachments);
    glReadBuffer(attachments[0]);
    if (format->depth)
        target->depth = attach(target, GL_DEPTH_ATTACHMENT, format->depth, format->samples);
}

void target_resize(struct target *target, const struct target_format *format, int width,
                   int height) {
    if (!target->framebuffer || target->width != width || target->height != height) {
        target_free(target);
        *target = (struct target){.width = width, .height = height};
        create(target, format);
    }
    target_bind(target);
}

void target_bind(const struct target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_free(struct target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(TARGET_COLOURS, target->colours);
    glDeleteTextures(1, &target->depth);
    *target = (struct target){0};
}

static void flip_rows(uint8_t *pixels, size_t row_bytes, int rows) {
    uint8_t *spare = or_abort(malloc(row_bytes));
    for (int row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + row * row_bytes, *lower = pixels + (rows - 1 - row) * row_bytes;
        memcpy(spare, upper, row_bytes);
        memcpy(upper, lower, row_bytes);
        memcpy(lower, spare, row_bytes);
    }
    free(spare);
}

void target_read(const struct target *target, int colour, GLenum layout, GLenum type,
                 size_t pixel_bytes, void *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + colour);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->width, target->height, layout, type, pixels);
    flip_rows(pixels, pixel_bytes * target->width, target->height);
}
