// Textures, and the units through which shaders read them.
#pragma once

#include "client/render/gl/opengl.h"
#include "client/render/pyramid.h"
#include "common/assets.h"

// Each sampler has a unit of its own. The first also serves for making textures.
// clang-format off
#define TEXTURE_UNITS(UNIT)                                                                        \
    UNIT(PICTURE, picture) UNIT(MATERIALS, materials) UNIT(CLIMATE_TINTS, climate_tints)           \
    UNIT(QUADS, quads) UNIT(FACES, faces) UNIT(BUILDING_RECORDS, building_records)                 \
    UNIT(GRID_HEIGHTS, grid_heights) UNIT(GRID_COLOURS, grid_colours) UNIT(GRID_FORMS, grid_forms) \
    UNIT(SHADOWS, shadows) UNIT(GROUND_MAP, ground_map) UNIT(MIRROR, mirror)                       \
    UNIT(CLOUDS, clouds) UNIT(STARS, stars) UNIT(MOON, moon) UNIT(WAVES, waves)                    \
    UNIT(WINDOWS, windows) UNIT(SKY_TABLE, sky_table) UNIT(HAZE_TABLE, haze_table)
// clang-format on

#define UNIT_ENUMERATOR(name, sampler) UNIT_##name,
enum texture_unit { TEXTURE_UNITS(UNIT_ENUMERATOR) UNITS };

enum { BRIGHTEST_TINT = 4 }; // what a byte of 255 stands for in the climates' tints

// Makes a texture and leaves it bound to `unit`. It is magnified as `filter` samples one level.
GLuint texture_create(enum texture_unit unit, GLenum kind, GLenum wrap, GLenum filter);
void texture_bind(enum texture_unit unit, GLenum kind, GLuint texture);

static inline GLenum smooth_filter(bool high) {
    return high ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
}

// Gives the bound 2D texture one level, of an internal format. `texels` may be NULL.
void texture_allocate(GLenum format, int width, int height, const void *texels);

// How texels of an internal format lie in memory, which is also the one way to read them back.
struct texel_format {
    GLenum layout, type;
    size_t bytes;
};

struct texel_format texel_format_of(GLenum format);

// Gives the bound array its mipmaps, and fills one layer of them.
void pyramids_allocate(int size, int count);
void pyramid_upload(int layer, const struct texel *pyramid, int size);

// The materials, the climates' tints, the pictures of sky, waves and windows, and the lighting's
// tables.
struct textures {
    GLuint on_unit[UNITS];
};

void textures_load(struct textures *textures, const struct assets *assets, bool high);
void textures_bind(const struct textures *textures);
void textures_free(struct textures *textures);
