// Pictures on their way to the GPU.
#pragma once

#include <glad/gl.h>

#include "client/render/pyramid.h"
#include "client/render/uniforms.h"
#include "common/assets.h"

// Makes a texture and leaves it bound to `unit`.
GLuint texture_create(enum unit unit, GLenum kind, GLenum wrap, bool high);
void texture_bind(enum unit unit, GLenum kind, GLuint texture);

// Gives the bound array its levels, and fills one layer of them.
void layers_allocate(int size, int count);
void layer_upload(int layer, const struct texel *pyramid, int size);

// The materials, and the pictures of sky, waves and windows, by the unit that each takes.
struct textures {
    GLuint on_unit[UNITS];
    int size;                // of a material
    struct texel *materials; // in low quality, a pyramid for each
};

bool textures_load(struct textures *textures, const struct assets *assets,
                   const struct asset_source *source, bool high, struct error *error);
void textures_bind(const struct textures *textures);
void textures_free(struct textures *textures);
