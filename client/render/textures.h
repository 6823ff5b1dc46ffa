// Pictures on their way to the GPU. Colours there are the square root of linear light, which is
// as fine as sRGB in the dark and cheaper to undo.
#pragma once

#include <glad/gl.h>

#include "client/render/uniforms.h"
#include "common/assets.h"

static inline uint8_t unit_byte(float value) {
    return (uint8_t)(glm_clamp_zo(value) * 255 + 0.5f);
}

static inline uint8_t light_byte(float linear) {
    return unit_byte(sqrtf(linear));
}

// Makes a texture and leaves it bound to `unit`.
GLuint texture_create(enum unit unit, GLenum kind, GLenum wrap, bool high);
void texture_bind(enum unit unit, GLenum kind, GLuint texture);

// Gives the bound array its levels, and fills one layer of them. The first `light_channels` hold
// colour. `rgba` is spoilt, as each level is made in the place of the last.
void layers_allocate(int size, int count);
void layer_upload(int layer, uint8_t *rgba, int size, int light_channels);

// The materials, and the pictures of sky, waves and windows, by the unit that each takes.
struct textures {
    GLuint on_unit[UNITS];
};

bool textures_load(struct textures *textures, const struct assets *assets,
                   const struct asset_source *source, bool high, struct error *error);
void textures_bind(const struct textures *textures);
void textures_free(struct textures *textures);
