#include "client/render/light/bloom.h"

#include "client/render/textures.h"
#include "common/basics.h"

static void blur(GLuint program, const struct target *from, float threshold, float gain) {
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, from->colours[0]);
    glUniform1f(glGetUniformLocation(program, "threshold"), threshold);
    glUniform1f(glGetUniformLocation(program, "gain"), gain);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// What is bright is halved again and again, and on the way back each size adds to the next.
uint32_t bloom_apply(struct bloom *bloom, struct shaders *shaders, const struct target *picture,
                     float strength) {
    GLuint program = shaders_use(shaders, SHADER_BLUR, 0);
    const struct target *from = picture;
    for (int i = 0; i < BLOOM_SIZES; from = &bloom->sizes[i++]) {
        target_resize(&bloom->sizes[i], &(struct target_format){.colours = {GL_RGB10_A2}},
                      MAX(from->width / 2, 1), MAX(from->height / 2, 1));
        blur(program, from, i == 0 ? 0.95f : 0, 1);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    for (int i = BLOOM_SIZES - 1; i >= 0; i--) {
        target_bind(i > 0 ? &bloom->sizes[i - 1] : picture);
        blur(program, &bloom->sizes[i], 0, i > 0 ? 0.8f : 0.22f * strength);
    }
    glDisable(GL_BLEND);
    return 2 * BLOOM_SIZES;
}

void bloom_free(struct bloom *bloom) {
    for (int i = 0; i < BLOOM_SIZES; i++)
        target_free(&bloom->sizes[i]);
}
