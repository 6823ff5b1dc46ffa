#include <stdio.h>
#include <string.h>

#include "common/assets/importer.h"
#include "common/assets/obj.h"
#include "common/basics.h"

// The mesh stays empty where the source has no such file.
static bool load_mesh(const struct importer *importer, const char *path, struct model_mesh *mesh) {
    struct buffer text;
    bool loaded = import_file(importer, path, &text) &&
                  (!text.bytes ||
                   obj_parse(path, (const char *)text.bytes, text.size, mesh, importer->error));
    buffer_free(&text);
    return loaded;
}

// "car.obj" has "car_far.obj".
static bool load_stand_in(const struct importer *importer, const char *path,
                          struct model_mesh *mesh) {
    const char *ending = strrchr(basename(path), '.');
    if (!ending)
        return true;
    char far_path[MAX_RECIPE_PATH + sizeof "_far"];
    snprintf(far_path, sizeof far_path, "%.*s_far%s", (int)(ending - path), path, ending);
    return load_mesh(importer, far_path, mesh);
}

static int find_in_base(const struct importer *importer, int model) {
    const char *path = importer->manifest->meshes[model].text;
    if (!importer->base)
        return -1;
    if (!path[0])
        return model;

    char name[CATALOGUE_NAME_BYTES];
    name_of_file(path, name);
    return catalogue_find_model(&importer->base->catalogue, name);
}

// The base's stand-in would not look like a user's model, so that has its own or none.
static bool import_model(const struct importer *importer, int model) {
    const struct asset_path *named = &importer->manifest->meshes[model];
    const char *path = path_in_source(importer, named);
    struct model_mesh *near = &importer->assets->models[model],
                      *far = &importer->assets->far_models[model];
    if (!load_mesh(importer, path, near) || !load_stand_in(importer, path, far))
        return false;
    if (near->vertices)
        return true;

    int original = find_in_base(importer, model);
    if (original < 0)
        return FAIL(importer->error, "the model %s has no file %s",
                    model_material(&importer->assets->catalogue, model)->name, named->text);
    return (model_mesh_copy(&importer->base->models[original], near) &&
            (far->vertices || model_mesh_copy(&importer->base->far_models[original], far))) ||
           FAIL(importer->error, OUT_OF_MEMORY);
}

static void paint_all(struct model_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->vertices[i].finish == FINISH_PLAIN)
            mesh->vertices[i].finish = FINISH_PAINT;
}

bool import_models(const struct importer *importer) {
    struct assets *assets = importer->assets;
    for (int model = 0; model < (int)assets->catalogue.model_count; model++) {
        if (!import_model(importer, model))
            return false;
        if (assets->catalogue.models[model].painted) {
            paint_all(&assets->models[model]);
            paint_all(&assets->far_models[model]);
        }
    }
    return true;
}
