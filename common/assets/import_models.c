#include <stdio.h>
#include <string.h>

#include "common/assets/importer.h"
#include "common/assets/model/fit.h"
#include "common/basics.h"

enum { NEAR, FAR, SHAPES };

static const char *ending_of(const char *path) {
    return strrchr(basename(path), '.') ?: "";
}

// The draft stays empty where the source has no such file.
static bool read_draft(const struct importer *importer, struct model_draft *draft) {
    const char *ending = ending_of(draft->path);
    bool is_gltf = strcasecmp(ending, ".glb") == 0 || strcasecmp(ending, ".gltf") == 0;
    struct buffer file;
    bool read = import_file(importer, draft->path, &file);
    if (read && file.bytes && !is_gltf && strcasecmp(ending, ".obj") != 0)
        read = FAIL(importer->error, "%s: a model is an .obj, .gltf or .glb file", draft->path);
    else if (read && file.bytes)
        read = draft->is_read = (is_gltf ? draft_read_gltf : draft_read_obj)(draft, &file);
    buffer_free(&file);
    return read;
}

// "sprawl_paint" always names a finish. Plain "paint" does so only on a model that has no look of
// its own, and a lens only on a signal, since many a material is called "red".
static enum finish finish_of(const struct draft_material *material, const struct model_info *model,
                             bool has_own_look) {
    static const char prefix[] = "sprawl_";
    static const char *const names[FINISH_COUNT] = {"plain", "paint", "glow",
                                                    "red",   "amber", "green"};
    bool is_meant = strncasecmp(material->name, prefix, strlen(prefix)) == 0;
    const char *name = material->name + (is_meant ? strlen(prefix) : 0);
    size_t length = strcspn(name, ". \t#"); // Blender calls a second copy "paint.001"

    enum finish end = model->light == LIGHT_SIGNAL ? FINISH_COUNT : FINISH_RED;
    for (enum finish finish = FINISH_PAINT; (is_meant || !has_own_look) && finish < end; finish++)
        if (length == strlen(names[finish]) && strncasecmp(name, names[finish], length) == 0)
            return finish;
    return has_own_look && material->glows ? FINISH_GLOW : FINISH_PLAIN;
}

static void give_finishes(struct model_draft *draft, const struct model_info *model,
                          bool has_own_look) {
    for (int i = 0; i < DRAFT_COUNT(triangle, draft); i++) {
        struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i];
        enum finish finish =
            finish_of(&DRAFT_ITEMS(material, draft)[triangle->material], model, has_own_look);
        for (int corner = 0; corner < 3; corner++)
            triangle->corners[corner].finish = finish;
    }
}

static bool names_another_picture(const struct model_draft *draft, const char *path) {
    char own[CATALOGUE_NAME_BYTES], other[CATALOGUE_NAME_BYTES];
    name_of_file(path, own);
    for (int i = 0; i < DRAFT_COUNT(picture, draft); i++) {
        const struct draft_picture *picture = &DRAFT_ITEMS(picture, draft)[i];
        name_of_file(picture->name, other);
        if (picture->image.rgba && strcmp(own, other) != 0)
            return true;
    }
    return false;
}

// A picture that the user gave the model covers all of it, unless its materials name others.
static bool choose_look(const struct importer *importer, int model, const struct model_draft *draft,
                        bool *has_own_look) {
    *has_own_look = draft_has_look(draft);
    int material = importer->assets->catalogue.models[model].material;
    const char *path = path_in_source(importer, &importer->manifest->pictures[material]);
    if (!*has_own_look || !draft->has_uvs || names_another_picture(draft, path))
        return true;

    struct buffer picture;
    bool read = import_file(importer, path, &picture);
    *has_own_look = !picture.bytes;
    if (picture.bytes && !draft->pictures.size)
        asset_source_warn(importer->source, "%s covers the colours of %s; remove it to show them",
                          path, draft->path);
    buffer_free(&picture);
    return read;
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

// A stand-in alone keeps to the texture that its model has.
static bool finish_drafts(const struct importer *importer, int model,
                          struct model_draft drafts[SHAPES], struct model_mesh *meshes[SHAPES]) {
    const struct model_info *info = &importer->assets->catalogue.models[model];
    bool has_own_look = false;
    if (drafts[NEAR].is_read) {
        drafts_fit(drafts, SHAPES, importer->manifest->fits[model]);
        if (!choose_look(importer, model, &drafts[NEAR], &has_own_look) ||
            (has_own_look && !drafts_bake_skin(drafts, SHAPES, &importer->skins[info->material])))
            return false;
    }

    for (int shape = 0; shape < SHAPES; shape++) {
        give_finishes(&drafts[shape], info, has_own_look);
        if (drafts[shape].is_read && !draft_weld(&drafts[shape], meshes[shape]))
            return false;
    }
    return true;
}

// The base's stand-in would not look like a user's model, so that has its own or none.
static bool take_from_base(const struct importer *importer, int model,
                           struct model_mesh *meshes[SHAPES]) {
    int original = find_in_base(importer, model);
    if (original < 0)
        return FAIL(importer->error, "%s: models.%s: there is no file %s",
                    importer->manifest->recipes[importer->assets->catalogue.models[model].material],
                    model_material(&importer->assets->catalogue, model)->name,
                    importer->manifest->meshes[model].text);
    return (model_mesh_copy(&importer->base->models[original], meshes[NEAR]) &&
            (meshes[FAR]->vertices ||
             model_mesh_copy(&importer->base->far_models[original], meshes[FAR]))) ||
           FAIL(importer->error, OUT_OF_MEMORY);
}

// "car.obj" has the stand-in "car_far.obj".
static bool import_model(const struct importer *importer, int model) {
    const char *path = path_in_source(importer, &importer->manifest->meshes[model]);
    char far_path[MAX_RECIPE_PATH + sizeof "_far"] = "";
    if (*path)
        snprintf(far_path, sizeof far_path, "%.*s_far%s",
                 (int)(strlen(path) - strlen(ending_of(path))), path, ending_of(path));

    struct assets *assets = importer->assets;
    struct model_mesh *meshes[SHAPES] = {&assets->models[model], &assets->far_models[model]};
    struct model_draft drafts[SHAPES] = {{path, importer->source, .error = importer->error},
                                         {far_path, importer->source, .error = importer->error}};
    bool imported = read_draft(importer, &drafts[NEAR]) && read_draft(importer, &drafts[FAR]) &&
                    finish_drafts(importer, model, drafts, meshes);

    const struct assets *base = importer->base;
    if (imported && !meshes[NEAR]->vertices)
        imported = take_from_base(importer, model, meshes);
    else if (imported && base && importer->manifest->fits[model].metres == 0)
        report_wrong_size(&drafts[NEAR], meshes[NEAR],
                          model < (int)base->catalogue.model_count ? &base->models[model] : NULL,
                          model_material(&assets->catalogue, model)->label);
    draft_free(&drafts[NEAR]);
    draft_free(&drafts[FAR]);
    return imported;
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
