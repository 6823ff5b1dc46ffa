#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/assets/importer.h"
#include "common/basics.h"
#include "common/chunk.h"

bool import_file(const struct importer *importer, const char *path, struct buffer *contents) {
    const struct asset_source *source = importer->source;
    *contents = (struct buffer){0};
    return !path[0] || (source->read(source->context, path, contents, importer->error) &&
                        (!contents->failed || FAIL(importer->error, "%s: " OUT_OF_MEMORY, path)));
}

void asset_source_warn(const struct asset_source *source, const char *format, ...) {
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&warning, format, arguments);
    va_end(arguments);
    if (source->warn)
        source->warn(source->context, warning.text);
}

void name_of_file(const char *path, char name[CATALOGUE_NAME_BYTES]) {
    const char *start = basename(path), *dot = strrchr(start, '.');
    size_t length =
        MIN(dot && dot > start ? (size_t)(dot - start) : strlen(start), CATALOGUE_NAME_BYTES - 1);

    memset(name, 0, CATALOGUE_NAME_BYTES);
    for (size_t i = 0; i < length; i++) {
        char letter = start[i] >= 'A' && start[i] <= 'Z' ? (char)(start[i] - 'A' + 'a') : start[i];
        name[i] = is_catalogue_name((char[]){letter, '\0'}) ? letter : '_';
    }
}

static struct assets *import(struct importer importer, bool with_effects) {
    importer.assets = calloc(1, sizeof *importer.assets);
    if (!importer.assets) {
        error_set(importer.error, OUT_OF_MEMORY " for textures");
        return NULL;
    }

    importer.assets->catalogue = importer.manifest->catalogue;
    struct image skins[MAX_MATERIALS] = {0};
    importer.skins = skins;
    bool imported = import_models(&importer) && import_textures(&importer) &&
                    import_effects(&importer, with_effects);
    for (size_t i = 0; i < COUNT_OF(skins); i++)
        free(skins[i].rgba);

    if (imported) {
        assets_average(importer.assets);
        return importer.assets;
    }
    assets_free(importer.assets);
    return NULL;
}

// In whole fine units first, so that the sizes are the same on every machine.
static bool measure_model(const struct model_mesh *mesh, struct model_info *info) {
    for (int axis = 0; axis < 3; axis++) {
        if (mesh->min[axis] < -MAX_MODEL_METRES || mesh->max[axis] > MAX_MODEL_METRES)
            return false;
        info->min[axis] = (int16_t)floorf(mesh->min[axis] * FINE_PER_METRE);
        info->max[axis] = (int16_t)ceilf(mesh->max[axis] * FINE_PER_METRE);
    }

    uint32_t farthest = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t x = (uint32_t)ceilf(fabsf(mesh->vertices[i].position[0]) * FINE_PER_METRE),
                 z = (uint32_t)ceilf(fabsf(mesh->vertices[i].position[2]) * FINE_PER_METRE);
        farthest = MAX(farthest, x * x + z * z);
    }
    info->reach = (int16_t)(farthest ? square_root(farthest - 1) + 1 : 0);
    return true;
}

struct assets *assets_import(const struct asset_manifest *manifest, const struct assets *base,
                             const struct asset_source *source, struct error *error) {
    struct assets *assets =
        import((struct importer){manifest, base, source, .error = error}, !base);
    for (uint32_t model = 0; assets && model < assets->catalogue.model_count; model++) {
        if (!measure_model(&assets->models[model], &assets->catalogue.models[model])) {
            error_set(error, "%s reaches more than %d m from its origin; export it in metres",
                      manifest->meshes[model].text, MAX_MODEL_METRES);
            assets_free(assets);
            return NULL;
        }
    }
    return assets;
}

static void set_path(struct asset_path *path, const char *name, const char *ending, int tile) {
    snprintf(path->text, sizeof path->text, "%s%s", name, ending);
    path->tile = tile;
}

// Sets the path if the source has that file.
static bool prefer_file(const struct importer *importer, const char *name, const char *ending,
                        struct asset_path *path) {
    struct asset_path preferred = {0};
    set_path(&preferred, name, ending, NO_TILE);
    struct buffer contents;
    bool read = import_file(importer, preferred.text, &contents);
    if (contents.bytes)
        *path = preferred;
    buffer_free(&contents);
    return read;
}

// A model that shares a texture may be given one of its own.
static bool list_files(const struct importer *importer, struct asset_manifest *manifest) {
    const struct catalogue *catalogue = &importer->base->catalogue;
    manifest->catalogue = *catalogue;
    for (uint32_t material = 0; material < catalogue->material_count; material++) {
        const struct texture_info *texture =
            &catalogue->textures[catalogue->materials[material].texture];
        set_path(&manifest->pictures[material], texture->name, ".png", texture->tile);
    }

    bool listed = true;
    for (int model = 0; listed && model < (int)catalogue->model_count; model++) {
        const char *name = model_material(catalogue, model)->name;
        struct asset_path *mesh = &manifest->meshes[model];
        set_path(mesh, name, ".obj", NO_TILE);
        listed = prefer_file(importer, name, ".gltf", mesh) &&
                 prefer_file(importer, name, ".glb", mesh) &&
                 prefer_file(importer, name, ".png",
                             &manifest->pictures[catalogue->models[model].material]);
    }
    return listed;
}

struct assets *assets_restyle(const struct assets *base, const struct asset_source *source,
                              struct error *error) {
    struct asset_manifest *manifest = calloc(1, sizeof *manifest);
    struct importer importer = {manifest, base, source, .error = error};
    bool listed = manifest ? list_files(&importer, manifest) : FAIL(error, OUT_OF_MEMORY);
    struct assets *assets = listed ? import(importer, true) : NULL;
    free(manifest);
    return assets;
}
