#include "client/render/gl/bloom.h"

#include "common/basics.h"

// What is brighter than the threshold glows. Each size adds to the next, and the last to the
// picture.
static const float THRESHOLD = 0.95f, CARRIED_GAIN = 0.8f, FINAL_GAIN = 0.22f;

static void blur(GLuint program, const struct render_target *from, float threshold, float gain) {
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, from->texture);
    glUniform1f(glGetUniformLocation(program, "threshold"), threshold);
    glUniform1f(glGetUniformLocation(program, "gain"), gain);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// What is bright is halved again and again, and on the way back each size adds to the next.
uint32_t bloom_apply(struct bloom *bloom, struct shaders *shaders,
                     const struct render_target *picture, float strength) {
    GLuint program = shaders_use(shaders, SHADER_BLUR, 0);
    const struct render_target *from = picture;
    for (int i = 0; i < BLOOM_SIZES; from = &bloom->sizes[i++]) {
        target_resize(&bloom->sizes[i], (struct target_format){.colour = GL_RGB10_A2},
                      MAX(from->width / 2, 1), MAX(from->height / 2, 1));
        blur(program, from, i == 0 ? THRESHOLD : 0, 1);
    }

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    for (int i = BLOOM_SIZES - 1; i >= 0; i--) {
        target_bind(i > 0 ? &bloom->sizes[i - 1] : picture);
        blur(program, &bloom->sizes[i], 0, i > 0 ? CARRIED_GAIN : FINAL_GAIN * strength);
    }
    glDisable(GL_BLEND);
    return 2 * BLOOM_SIZES;
}

void bloom_free(struct bloom *bloom) {
    for (int i = 0; i < BLOOM_SIZES; i++)
        target_free(&bloom->sizes[i]);
}
