#include "common/assets/import.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include <stb/stb_image.h>

#include "common/assets/image.h"
#include "common/assets/obj.h"
#include "common/basics.h"
#include "common/embedded.h"

enum { ATLAS_COUNT = 2, NAME_BYTES = 64 };
static const char *const atlas_names[ATLAS_COUNT] = {"blocks", "buildings"};

struct source_file {
    const uint8_t *bytes; // NULL if there is no such file
    size_t size;
    struct buffer users; // holds the bytes if they are the user's; the caller frees it
};

static bool open_file(const struct asset_source *source, const char *name, struct source_file *file,
                      struct error *error) {
    *file = (struct source_file){0};
    if (source && !source->read(source->context, name, &file->users, error))
        return false;
    if (file->users.failed)
        return FAIL(error, "%s: " OUT_OF_MEMORY, name);
    const struct embedded_file *built_in = embedded_find(embedded_assets, name);
    if (file->users.bytes || built_in) {
        file->bytes = file->users.bytes ? file->users.bytes : built_in->bytes;
        file->size = file->users.bytes ? file->users.size : built_in->size;
    }
    return true;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

bool image_decode(const char *name, const uint8_t *png, size_t size, struct image *image,
                  struct error *error) {
    static const uint8_t start[16] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    if (size == 0)
        return FAIL(error, "%s: the file is empty", name);
    if (size < sizeof start + 8 || size > INT_MAX || memcmp(png, start, sizeof start) != 0)
        return FAIL(error, "%s: this is not a PNG file; export the picture as PNG", name);
    uint32_t width = big_endian(png + sizeof start), height = big_endian(png + sizeof start + 4);
    if (width > MAX_IMAGE_PIXELS || height > MAX_IMAGE_PIXELS)
        return FAIL(error, "%s: %u x %u pixels is too large; the limit is %d x %d", name, width,
                    height, MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS);

    errno = 0; // stb_image gives no reason for some failed allocations
    image->rgba = stbi_load_from_memory(png, (int)size, &image->width, &image->height, NULL, 4);
    if (!image->rgba && errno == ENOMEM)
        return FAIL(error, "%s: " OUT_OF_MEMORY, name);
    if (!image->rgba)
        return FAIL(error, "%s: the PNG file is damaged or cut short; save it again", name);
    return true;
}

static bool load_image(const struct asset_source *source, const char *stem, struct image *image,
                       struct error *error) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s.png", stem);
    struct source_file file;
    bool loaded = open_file(source, name, &file, error) &&
                  image_decode(name, file.bytes, file.size, image, error);
    buffer_free(&file.users);
    return loaded;
}

// A built-in stand-in would not look like a user's model, so that has its own or none.
static bool load_meshes(const struct asset_source *source, enum model model,
                        struct model_mesh *mesh, struct model_mesh *stand_in, struct error *error) {
    char name[NAME_BYTES], far_name[NAME_BYTES];
    snprintf(name, NAME_BYTES, "%s.obj", model_file_name(model));
    snprintf(far_name, NAME_BYTES, "%s_far.obj", model_file_name(model));
    struct source_file near, far = {0};
    bool loaded = open_file(source, name, &near, error) &&
                  obj_parse(name, (const char *)near.bytes, near.size, mesh, error) &&
                  open_file(source, far_name, &far, error);
    if (loaded && (near.users.bytes ? far.users.bytes : far.bytes))
        loaded = obj_parse(far_name, (const char *)far.bytes, far.size, stand_in, error);
    buffer_free(&near.users);
    buffer_free(&far.users);
    return loaded;
}

// The pictures as their files have them.
struct source_images {
    struct image atlases[ATLAS_COUNT], skins[MODEL_COUNT];
    int largest; // side of any tile or skin
};

static bool load_atlases(const struct asset_source *source, struct source_images *images,
                         struct error *error) {
    for (int i = 0; i < ATLAS_COUNT; i++) {
        struct image *atlas = &images->atlases[i];
        if (!load_image(source, atlas_names[i], atlas, error))
            return false;
        if (atlas->width != atlas->height || atlas->width % ATLAS_COLUMNS != 0)
            return FAIL(error,
                        "%s.png: %d x %d pixels do not divide into %d x %d square tiles; "
                        "use a size such as 1024 x 1024",
                        atlas_names[i], atlas->width, atlas->height, ATLAS_COLUMNS, ATLAS_COLUMNS);
        images->largest = MAX(images->largest, atlas->width / ATLAS_COLUMNS);
    }
    return true;
}

static bool load_models(const struct asset_source *source, struct assets *assets,
                        struct source_images *images, struct error *error) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        struct image *skin = &images->skins[model];
        if (!load_meshes(source, (enum model)model, &assets->models[model],
                         &assets->far_models[model], error) ||
            !load_image(source, model_file_name(model), skin, error))
            return false;
        images->largest = MAX(images->largest, MAX(skin->width, skin->height));
    }
    return true;
}

static struct image cut_texture(const struct source_images *images, int material,
                                const struct srgb_table *srgb) {
    int size = MIN(images->largest, MAX_TEXTURE_PIXELS);
    if (material >= MATERIAL_MODEL) {
        const struct image *skin = &images->skins[material - MATERIAL_MODEL];
        return image_cut(skin, (struct rectangle){0, 0, skin->width, skin->height}, size, srgb);
    }
    const struct image *atlas = &images->atlases[material / ATLAS_TILES];
    int tile = material % ATLAS_TILES, side = atlas->width / ATLAS_COLUMNS;
    struct rectangle area = {tile % ATLAS_COLUMNS * side, tile / ATLAS_COLUMNS * side, side, side};
    return image_cut(atlas, area, size, srgb);
}

static bool cut_textures(const struct source_images *images, struct assets *assets,
                         struct error *error) {
    struct srgb_table srgb = srgb_table();
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        if (!material_info[material].name)
            continue;
        assets->textures[material] = cut_texture(images, material, &srgb);
        if (!assets->textures[material].rgba)
            return FAIL(error, OUT_OF_MEMORY " for textures");
        image_average(&assets->textures[material], &srgb, assets->average[material]);
    }
    return true;
}

static bool load_effects(const struct asset_source *source, struct assets *assets,
                         struct error *error) {
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        if (!load_image(source, effect_names[effect], &assets->effects[effect], error))
            return false;
    return true;
}

struct assets *assets_import(const struct asset_source *source, struct error *error) {
    struct source_images images = {0};
    struct assets *assets = calloc(1, sizeof *assets);
    if (!assets) {
        error_set(error, OUT_OF_MEMORY " for textures");
    } else if (!load_atlases(source, &images, error) ||
               !load_models(source, assets, &images, error) ||
               !load_effects(source, assets, error) || !cut_textures(&images, assets, error)) {
        assets_free(assets);
        assets = NULL;
    }
    for (int i = 0; i < ATLAS_COUNT; i++)
        free(images.atlases[i].rgba);
    for (int model = 0; model < MODEL_COUNT; model++)
        free(images.skins[model].rgba);
    return assets;
}
