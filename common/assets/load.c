// Gathers the files, the user's before the built-in ones, and cuts the pictures into textures.
#include <stdio.h>

#include "common/assets/image.h"
#include "common/assets/obj.h"
#include "common/basics.h"
#include "common/embedded.h"

enum { MAX_TEXTURE_PIXELS = 512, ATLAS_COUNT = 2, NAME_BYTES = 64 };
static const char *const atlas_names[ATLAS_COUNT] = {"blocks.png", "buildings.png"};

struct file {
    const uint8_t *bytes; // NULL if there is no such file
    size_t size;
    struct buffer users; // holds the bytes if they are the user's; the caller frees it
};

static bool open_file(const struct asset_source *source, const char *name, struct file *file,
                      struct error *error) {
    *file = (struct file){0};
    if (source && !source->read(source->context, name, &file->users, error))
        return false;
    if (file->users.failed)
        return FAIL(error, "%s: out of memory", name);
    const struct embedded_file *built_in = embedded_find(embedded_assets, name);
    if (file->users.bytes || built_in) {
        file->bytes = file->users.bytes ? file->users.bytes : built_in->bytes;
        file->size = file->users.bytes ? file->users.size : built_in->size;
    }
    return true;
}

bool assets_load_image(const struct asset_source *source, const char *name, struct image *image,
                       struct error *error) {
    struct file file;
    bool loaded = open_file(source, name, &file, error) &&
                  (file.bytes || FAIL(error, "%s: there is no such asset", name)) &&
                  image_decode(name, file.bytes, file.size, image, error);
    buffer_free(&file.users);
    return loaded;
}

// The stand-in may be NULL. A built-in one would not look like a user's model, so that has its own
// or none.
static bool load_meshes(const struct asset_source *source, enum model model,
                        struct model_mesh *mesh, struct model_mesh *stand_in, struct error *error) {
    char name[NAME_BYTES], far_name[NAME_BYTES];
    snprintf(name, NAME_BYTES, "%s.obj", material_info[MATERIAL_MODEL + model].name);
    snprintf(far_name, NAME_BYTES, "%s_far.obj", material_info[MATERIAL_MODEL + model].name);
    struct file near, far = {0};
    bool loaded = open_file(source, name, &near, error) &&
                  obj_parse(name, (const char *)near.bytes, near.size, mesh, error) &&
                  (!stand_in || open_file(source, far_name, &far, error));
    if (loaded && (near.users.bytes ? far.users.bytes : far.bytes))
        loaded = obj_parse(far_name, (const char *)far.bytes, far.size, stand_in, error);
    buffer_free(&near.users);
    buffer_free(&far.users);
    return loaded;
}

bool assets_load_model(const struct asset_source *source, enum model model, struct model_mesh *mesh,
                       struct error *error) {
    return load_meshes(source, model, mesh, NULL, error);
}

// The pictures as their files have them.
struct originals {
    struct image atlases[ATLAS_COUNT], skins[MODEL_COUNT];
    int largest; // side of any tile or skin
};

static bool load_atlases(const struct asset_source *source, struct originals *originals,
                         struct error *error) {
    for (int i = 0; i < ATLAS_COUNT; i++) {
        struct image *atlas = &originals->atlases[i];
        if (!assets_load_image(source, atlas_names[i], atlas, error))
            return false;
        if (atlas->width != atlas->height || atlas->width % ATLAS_COLUMNS != 0)
            return FAIL(error,
                        "%s: %d x %d pixels do not divide into %d x %d square tiles; "
                        "use a size such as 1024 x 1024",
                        atlas_names[i], atlas->width, atlas->height, ATLAS_COLUMNS, ATLAS_COLUMNS);
        originals->largest = MAX(originals->largest, atlas->width / ATLAS_COLUMNS);
    }
    return true;
}

static bool load_models(const struct asset_source *source, struct assets *assets,
                        struct originals *originals, struct error *error) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        char skin_name[NAME_BYTES];
        snprintf(skin_name, NAME_BYTES, "%s.png", material_info[MATERIAL_MODEL + model].name);
        struct image *skin = &originals->skins[model];
        if (!load_meshes(source, (enum model)model, &assets->models[model],
                         &assets->far_models[model], error) ||
            !assets_load_image(source, skin_name, skin, error))
            return false;
        originals->largest = MAX(originals->largest, MAX(skin->width, skin->height));
    }
    return true;
}

static struct image cut_texture(const struct originals *originals, int material,
                                const struct srgb_table *srgb) {
    int size = MIN(originals->largest, MAX_TEXTURE_PIXELS);
    if (material >= MATERIAL_MODEL) {
        const struct image *skin = &originals->skins[material - MATERIAL_MODEL];
        return image_cut(skin, (struct rectangle){0, 0, skin->width, skin->height}, size, srgb);
    }
    const struct image *atlas = &originals->atlases[material / ATLAS_TILES];
    int tile = material % ATLAS_TILES, side = atlas->width / ATLAS_COLUMNS;
    struct rectangle area = {tile % ATLAS_COLUMNS * side, tile / ATLAS_COLUMNS * side, side, side};
    return image_cut(atlas, area, size, srgb);
}

static bool cut_textures(const struct originals *originals, struct assets *assets,
                         struct error *error) {
    struct srgb_table srgb = srgb_table();
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        if (!material_info[material].name)
            continue;
        assets->textures[material] = cut_texture(originals, material, &srgb);
        if (!assets->textures[material].rgba)
            return FAIL(error, "out of memory for textures");
        image_average(&assets->textures[material], &srgb, assets->average[material]);
    }
    return true;
}

struct assets *assets_load(const struct asset_source *source, struct error *error) {
    struct originals originals = {0};
    struct assets *assets = calloc(1, sizeof *assets);
    if (!assets) {
        error_set(error, "out of memory for textures");
    } else if (!load_atlases(source, &originals, error) ||
               !load_models(source, assets, &originals, error) ||
               !cut_textures(&originals, assets, error)) {
        assets_free(assets);
        assets = NULL;
    }
    for (int i = 0; i < ATLAS_COUNT; i++)
        free(originals.atlases[i].rgba);
    for (int model = 0; model < MODEL_COUNT; model++)
        free(originals.skins[model].rgba);
    return assets;
}

void assets_free(struct assets *assets) {
    if (!assets)
        return;
    for (int material = 0; material < MATERIAL_COUNT; material++)
        free(assets->textures[material].rgba);
    for (int model = 0; model < MODEL_COUNT; model++) {
        model_mesh_free(&assets->models[model]);
        model_mesh_free(&assets->far_models[model]);
    }
    free(assets);
}
