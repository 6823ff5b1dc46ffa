#include "client/render/gl/present.h"

#include "client/render/gl/state.h"

void gl_present(const struct renderer *renderer, struct render_target *staging,
                GLuint framebuffer) {
    const struct memory_picture *picture = &renderer->picture;
    if (!picture->texels) {
        target_copy(&gl_renderer_of(renderer)->picture, framebuffer);
        return;
    }

    target_resize(staging, (struct target_format){.colour = GL_RGBA8}, picture->width,
                  picture->height);
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, staging->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture->width, picture->height, GL_RGBA,
                    GL_UNSIGNED_BYTE, picture->texels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    target_copy(staging, framebuffer);
}

void gl_present_blank(GLuint framebuffer, int width, int height) {
    static const GLfloat slate[] = {0.07F, 0.09F, 0.12F, 1};
    target_bind(
        &(struct render_target){.framebuffer = framebuffer, .width = width, .height = height});
    glClearBufferfv(GL_COLOR, 0, slate);
}
