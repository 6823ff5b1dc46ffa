#include <stdio.h>
#include <string.h>

#include "common/assets/image.h"
#include "common/assets/importer.h"
#include "common/assets/png_read.h"
#include "common/basics.h"

// The image stays empty where the source has no such file.
static bool load_image(const struct importer *importer, const char *path, struct image *image) {
    struct buffer png;
    bool loaded = import_file(importer, path, &png) &&
                  (!png.bytes || image_decode(path, png.bytes, png.size, image, importer->error));
    buffer_free(&png);
    return loaded;
}

static bool copy_image(const struct importer *importer, const struct image *image,
                       struct image *copy) {
    *copy = image_copy(image);
    return copy->rgba || FAIL(importer->error, OUT_OF_MEMORY " for textures");
}

bool import_effects(const struct importer *importer, bool from_source) {
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        char path[CATALOGUE_NAME_BYTES];
        snprintf(path, sizeof path, "%s.png", effect_names[effect]);
        struct image *image = &importer->assets->effects[effect];
        if (from_source && !load_image(importer, path, image))
            return false;
        if (!image->rgba && !importer->base)
            return FAIL(importer->error, "there is no %s", path);
        if (!image->rgba && !copy_image(importer, &importer->base->effects[effect], image))
            return false;
    }
    return true;
}

enum { BAKED = -2 };

// A texture is cut from a file, or else copied from the base, or BAKED of a model's materials.
struct texture_origin {
    const struct asset_path *path;
    int in_base;
};

struct texture_importer {
    const struct importer *importer;
    struct srgb_table srgb;
    struct texture_origin origins[MAX_TEXTURES];
    const char *latest_path; // an atlas is decoded once for a run of its tiles
    struct image latest;
};

static bool open_picture(struct texture_importer *textures, const char *path) {
    if (textures->latest_path && strcmp(textures->latest_path, path) == 0)
        return true;
    free(textures->latest.rgba);
    textures->latest = (struct image){0};
    textures->latest_path = path;
    return load_image(textures->importer, path, &textures->latest);
}

static struct texture_info describe(const struct asset_path *path) {
    struct texture_info info = {.tile = (int8_t)path->tile};
    name_of_file(path->text, info.name);
    return info;
}

static bool is_cut_alike(const struct texture_info *a, const struct texture_info *b) {
    return a->tile == b->tile && strcmp(a->name, b->name) == 0;
}

// Files in two folders may have one name, so the material's own texture comes first.
static int find_in_base(const struct importer *importer, int material) {
    if (!importer->base)
        return -1;
    const struct catalogue *base = &importer->base->catalogue;
    const struct asset_path *path = &importer->manifest->pictures[material];
    struct texture_info wanted = describe(path);

    int own = base->materials[material].texture;
    if (!path->text[0] || is_cut_alike(&base->textures[own], &wanted))
        return own;
    for (uint32_t texture = 0; texture < base->texture_count; texture++)
        if (is_cut_alike(&base->textures[texture], &wanted))
            return (int)texture;
    return -1;
}

static bool is_same_origin(struct texture_origin a, struct texture_origin b) {
    if (a.path && b.path)
        return a.path->tile == b.path->tile && strcmp(a.path->text, b.path->text) == 0;
    return a.in_base == b.in_base;
}

// Renderers take a block's number for its texture's. Other materials share what they can.
static int number_texture(const struct texture_importer *textures, int material,
                          struct texture_origin origin) {
    const struct assets *assets = textures->importer->assets;
    if (material < BLOCK_NUMBERS)
        return material;
    for (uint32_t texture = 0; texture < assets->catalogue.texture_count; texture++)
        if (assets->textures[texture].rgba && is_same_origin(textures->origins[texture], origin))
            return (int)texture;
    return (int)assets->catalogue.texture_count;
}

static bool cut_texture(const struct texture_importer *textures, const struct asset_path *path,
                        struct image *texture) {
    const struct image *picture = &textures->latest;
    struct error *error = textures->importer->error;
    struct rectangle area = {0, 0, picture->width, picture->height};
    if (path->tile != NO_TILE) {
        if (picture->width != picture->height || picture->width % ATLAS_COLUMNS != 0)
            return FAIL(error,
                        "%s: %d x %d pixels do not divide into %d x %d square tiles; "
                        "use a size such as 1024 x 1024",
                        path->text, picture->width, picture->height, ATLAS_COLUMNS, ATLAS_COLUMNS);
        int side = picture->width / ATLAS_COLUMNS;
        area = (struct rectangle){path->tile % ATLAS_COLUMNS * side,
                                  path->tile / ATLAS_COLUMNS * side, side, side};
    }

    int size = MIN(MAX(area.width, area.height), MAX_TEXTURE_PIXELS);
    *texture = image_cut(picture, area, size, &textures->srgb);
    return texture->rgba || FAIL(error, OUT_OF_MEMORY " for textures");
}

static bool import_texture(struct texture_importer *textures, int material) {
    const struct importer *importer = textures->importer;
    const struct asset_path *path = &importer->manifest->pictures[material];
    struct catalogue *catalogue = &importer->assets->catalogue;
    if (!open_picture(textures, path_in_source(importer, path)))
        return false;
    struct texture_origin origin = {path, -1};
    if (!textures->latest.rgba)
        origin = (struct texture_origin){NULL, find_in_base(importer, material)};
    if (!origin.path && origin.in_base < 0)
        return FAIL(importer->error, "%s: %s.%s: there is no picture %s",
                    importer->manifest->recipes[material],
                    catalogue->materials[material].of_model ? "models" : "materials",
                    catalogue->materials[material].name, path->text);

    int texture = number_texture(textures, material, origin);
    struct image *image = &importer->assets->textures[texture];
    catalogue->materials[material].texture = (uint16_t)texture;
    if (image->rgba)
        return true;

    catalogue->texture_count = texture + 1;
    catalogue->textures[texture] =
        origin.path ? describe(path) : importer->base->catalogue.textures[origin.in_base];
    textures->origins[texture] = origin;
    return origin.path ? cut_texture(textures, path, image)
                       : copy_image(importer, &importer->base->textures[origin.in_base], image);
}

// Models of one set often make the same skin.
static bool take_skin(struct texture_importer *textures, int material) {
    struct assets *assets = textures->importer->assets;
    struct catalogue *catalogue = &assets->catalogue;
    const struct image *skin = &textures->importer->skins[material];
    uint32_t texture = MIN(catalogue->texture_count, BLOCK_NUMBERS);
    while (texture < catalogue->texture_count && !image_equal(&assets->textures[texture], skin))
        texture++;
    catalogue->materials[material].texture = (uint16_t)texture;
    if (texture < catalogue->texture_count)
        return true;

    catalogue->texture_count = texture + 1;
    catalogue->textures[texture].tile = NO_TILE;
    memcpy(catalogue->textures[texture].name, catalogue->materials[material].name,
           CATALOGUE_NAME_BYTES);
    textures->origins[texture] = (struct texture_origin){NULL, BAKED};
    return copy_image(textures->importer, skin, &assets->textures[texture]);
}

bool import_textures(const struct importer *importer) {
    struct catalogue *catalogue = &importer->assets->catalogue;
    catalogue->texture_count = 0;
    memset(catalogue->textures, 0, sizeof catalogue->textures);

    struct texture_importer textures = {importer, .srgb = srgb_table()};
    bool imported = true;
    for (uint32_t material = 0; imported && material < catalogue->material_count; material++)
        if (catalogue_has_material(catalogue, material))
            imported = importer->skins[material].rgba ? take_skin(&textures, material)
                                                      : import_texture(&textures, material);
    free(textures.latest.rgba);
    return imported;
}
