#include "client/render/gl/textures.h"

#include <assert.h>

#include "client/render/materials.h"
#include "common/basics.h"
#include "common/shapes.h"

enum { MOST_MATERIAL_TEXELS = 1 << 26 };

static const enum texture_unit effect_units[EFFECT_COUNT] = {
    [EFFECT_CLOUDS] = UNIT_CLOUDS, [EFFECT_STARS] = UNIT_STARS,     [EFFECT_MOON] = UNIT_MOON,
    [EFFECT_WAVES] = UNIT_WAVES,   [EFFECT_WINDOWS] = UNIT_WINDOWS,
};

void texture_bind(enum texture_unit unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
}

GLuint texture_create(enum texture_unit unit, GLenum kind, GLenum wrap, GLenum filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind(unit, kind, texture);

    bool sharp = filter == GL_NEAREST || filter == GL_NEAREST_MIPMAP_NEAREST;
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, (GLint)wrap);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, (GLint)filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, sharp ? GL_NEAREST : GL_LINEAR);
    return texture;
}

struct texel_format texel_format_of(GLenum format) {
    if (format == GL_RGBA32UI)
        return (struct texel_format){GL_RGBA_INTEGER, GL_UNSIGNED_INT, sizeof(uint32_t[4])};
    if (format == GL_RGB10_A2)
        return (struct texel_format){GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, sizeof(uint32_t)};
    assert(format == GL_RGBA8 || format == GL_SRGB8_ALPHA8);
    return (struct texel_format){GL_RGBA, GL_UNSIGNED_BYTE, sizeof(struct texel)};
}

void texture_allocate(GLenum format, int width, int height, const void *texels) {
    struct texel_format texel = texel_format_of(format);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, texel.layout, texel.type,
                 texels);
}

void pyramids_allocate(int size, int count) {
    for (int level = 0; size >> level; level++)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, size >> level, size >> level, count, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

void pyramid_upload(int layer, const struct texel *pyramid, int size) {
    for (int level = 0; size; level++, size /= 2)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, size, size, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, &pyramid[PYRAMID_START(size)]);
}

// Each texture has a layer to itself, so none can bleed into another.
static GLuint create_materials(const struct assets *assets, bool high) {
    GLuint texture = texture_create(UNIT_MATERIALS, GL_TEXTURE_2D_ARRAY, GL_REPEAT,
                                    high ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    int size = material_size(assets, MOST_MATERIAL_TEXELS),
        count = (int)assets->catalogue.texture_count;
    assert(size > 0);
    pyramids_allocate(size, count);

    struct texel *pyramid = or_exit(calloc(PYRAMID_TEXELS(size), sizeof *pyramid));
    for (int layer = 0; layer < count; layer++) {
        if (!material_texels(assets, layer, size, &pyramid[PYRAMID_START(size)]))
            continue;
        pyramid_complete(pyramid, size, 3);
        pyramid_upload(layer, pyramid, size);
    }
    free(pyramid);
    return texture;
}

static GLuint create_climate_tints(void) {
    struct texel tints[UINT8_MAX + 1] = {0};
    for (int climate = 0; climate <= UINT8_MAX; climate++) {
        float tint[3];
        climate_colour((uint8_t)climate, tint);
        for (int channel = 0; channel < 3; channel++)
            tints[climate].rgba[channel] = unit_byte(tint[channel] / BRIGHTEST_TINT);
    }

    GLuint texture =
        texture_create(UNIT_CLIMATE_TINTS, GL_TEXTURE_2D, GL_CLAMP_TO_EDGE, GL_NEAREST);
    texture_allocate(GL_RGBA8, COUNT_OF(tints), 1, tints);
    return texture;
}

// The picture of lit windows has a texel to a window, so it wants sharp edges and sRGB's mipmaps.
static GLuint create_effect(enum texture_unit unit, const struct image *image, bool high) {
    GLenum wrap = unit == UNIT_MOON ? GL_CLAMP_TO_EDGE : GL_REPEAT;
    GLuint texture = texture_create(unit, GL_TEXTURE_2D, wrap, smooth_filter(high));
    bool windows = unit == UNIT_WINDOWS;
    texture_allocate(windows ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height,
                     image->rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    if (windows)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void textures_load(struct textures *textures, const struct assets *assets, bool high) {
    textures->on_unit[UNIT_MATERIALS] = create_materials(assets, high);
    textures->on_unit[UNIT_CLIMATE_TINTS] = create_climate_tints();
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        textures->on_unit[effect_units[effect]] =
            create_effect(effect_units[effect], &assets->effects[effect], high);
}

void textures_bind(const struct textures *textures) {
    for (enum texture_unit unit = 0; unit < UNITS; unit++)
        if (textures->on_unit[unit])
            texture_bind(unit, unit == UNIT_MATERIALS ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                         textures->on_unit[unit]);
}

void textures_free(struct textures *textures) {
    glDeleteTextures(UNITS, textures->on_unit);
}
