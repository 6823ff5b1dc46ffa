#include "client/render/textures.h"

#include "common/assets/image.h"
#include "common/basics.h"

static const struct {
    const char *name;
    enum unit unit;
    GLenum wrap;
} pictures[] = {
    {"clouds.png", UNIT_CLOUDS, GL_REPEAT},    {"stars.png", UNIT_STARS, GL_REPEAT},
    {"moon.png", UNIT_MOON, GL_CLAMP_TO_EDGE}, {"waves.png", UNIT_WAVES, GL_REPEAT},
    {"windows.png", UNIT_WINDOWS, GL_REPEAT},
};

void texture_bind(enum unit unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
}

GLuint texture_create(enum unit unit, GLenum kind, GLenum wrap, bool high) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind(unit, kind, texture);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, (GLint)wrap);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER,
                    high ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

void layers_allocate(int size, int count) {
    for (int level = 0; size >> level; level++)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, size >> level, size >> level, count, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

void layer_upload(int layer, const struct texel *pyramid, int size) {
    for (int level = 0; size; level++, size /= 2)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, size, size, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, &pyramid[PYRAMID_START(size)]);
}

// Each material has a layer to itself, so none can bleed into another.
static void upload_materials(struct textures *textures, const struct assets *assets, bool keep) {
    uint8_t from_srgb[256];
    struct srgb_table srgb = srgb_table();
    for (int i = 0; i < 256; i++)
        from_srgb[i] = light_byte(srgb.linear[i]);
    int size = textures->size = assets->textures[MATERIAL_GRASS].width;
    textures->materials =
        or_abort(calloc(keep ? MATERIAL_COUNT : 1, PYRAMID_TEXELS(size) * sizeof(struct texel)));
    layers_allocate(size, MATERIAL_COUNT);
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        const uint8_t *rgba = assets->textures[material].rgba;
        if (!rgba)
            continue;
        struct texel *pyramid = &textures->materials[(keep ? material : 0) * PYRAMID_TEXELS(size)];
        for (int i = 0; i < size * size; i++, rgba += 4) {
            uint8_t glass = (uint8_t)MIN(2 * (255 - rgba[3]), 255); // whole at an alpha of 128
            pyramid[PYRAMID_START(size) + i] =
                (struct texel){{from_srgb[rgba[0]], from_srgb[rgba[1]], from_srgb[rgba[2]], glass}};
        }
        pyramid_complete(pyramid, size, 3);
        layer_upload(material, pyramid, size);
    }
}

static GLuint create_materials(struct textures *textures, const struct assets *assets, bool high) {
    const GLenum kind = GL_TEXTURE_2D_ARRAY;
    GLuint texture = texture_create(UNIT_MATERIALS, kind, GL_REPEAT, high);
    if (!high) {
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    upload_materials(textures, assets, !high);
    return texture;
}

// The picture of lit windows has a texel to a window, so it wants sharp edges and sRGB's mipmaps.
static GLuint create_picture(enum unit unit, GLenum wrap, const struct image *image, bool high) {
    GLuint texture = texture_create(unit, GL_TEXTURE_2D, wrap, high);
    bool windows = unit == UNIT_WINDOWS;
    glTexImage2D(GL_TEXTURE_2D, 0, windows ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width,
                 image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    if (windows)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

bool textures_load(struct textures *textures, const struct assets *assets,
                   const struct asset_source *source, bool high, struct error *error) {
    textures->on_unit[UNIT_MATERIALS] = create_materials(textures, assets, high);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        struct image image;
        if (!assets_load_image(source, pictures[i].name, &image, error))
            return false;
        textures->on_unit[pictures[i].unit] =
            create_picture(pictures[i].unit, pictures[i].wrap, &image, high);
        free(image.rgba);
    }
    return true;
}

void textures_bind(const struct textures *textures) {
    texture_bind(UNIT_MATERIALS, GL_TEXTURE_2D_ARRAY, textures->on_unit[UNIT_MATERIALS]);
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        texture_bind(pictures[i].unit, GL_TEXTURE_2D, textures->on_unit[pictures[i].unit]);
}

void textures_free(struct textures *textures) {
    glDeleteTextures(UNITS, textures->on_unit);
    free(textures->materials);
}
