// Lays one pack's look over another's. Numbers differ between worlds, so this goes by name.
#include <string.h>

#include "common/assets.h"
#include "common/assets/image.h"
#include "common/basics.h"

static bool is_same_mesh(const struct model_mesh *a, const struct model_mesh *b) {
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           (!a->vertices ||
            (!memcmp(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices) &&
             !memcmp(a->indices, b->indices, a->index_count * sizeof *a->indices)));
}

static bool replace_image(struct image *image, const struct image *with) {
    free(image->rgba);
    *image = image_copy(with);
    return image->rgba;
}

static bool is_shared(const struct catalogue *catalogue, uint32_t material) {
    for (uint32_t other = 0; other < catalogue->material_count; other++)
        if (other != material &&
            catalogue->materials[other].texture == catalogue->materials[material].texture)
            return true;
    return false;
}

static bool overlay_texture(struct assets *assets, const struct assets *look,
                            const struct assets *plain, uint32_t material) {
    struct catalogue *catalogue = &assets->catalogue;
    struct material_info *info = &catalogue->materials[material];
    int styled = catalogue_find_material(&look->catalogue, info->name),
        original = catalogue_find_material(&plain->catalogue, info->name);
    if (styled < 0 || (original >= 0 && image_equal(material_texture(look, styled),
                                                    material_texture(plain, original))))
        return true;

    // Only a model's may move: chunks tell renderers the textures of all else.
    if (info->of_model && is_shared(catalogue, material) &&
        catalogue->texture_count < MAX_TEXTURES) {
        catalogue->textures[catalogue->texture_count] = catalogue->textures[info->texture];
        info->texture = (uint16_t)catalogue->texture_count++;
    }
    return replace_image(&assets->textures[info->texture], material_texture(look, styled));
}

static bool overlay_model(struct assets *assets, const struct assets *look,
                          const struct assets *plain, int model) {
    const char *name = model_material(&assets->catalogue, model)->name;
    int styled = catalogue_find_model(&look->catalogue, name),
        original = catalogue_find_model(&plain->catalogue, name);
    if (styled < 0 ||
        (original >= 0 && is_same_mesh(&look->models[styled], &plain->models[original]) &&
         is_same_mesh(&look->far_models[styled], &plain->far_models[original])))
        return true;

    model_mesh_free(&assets->models[model]);
    model_mesh_free(&assets->far_models[model]);
    return model_mesh_copy(&look->models[styled], &assets->models[model]) &&
           model_mesh_copy(&look->far_models[styled], &assets->far_models[model]);
}

bool assets_overlay(struct assets *assets, const struct assets *look, const struct assets *plain) {
    bool done = true;
    for (uint32_t material = 0; done && material < assets->catalogue.material_count; material++)
        done = overlay_texture(assets, look, plain, material);
    for (int model = 0; done && model < (int)assets->catalogue.model_count; model++)
        done = overlay_model(assets, look, plain, model);
    for (int effect = 0; done && effect < EFFECT_COUNT; effect++)
        done = image_equal(&look->effects[effect], &plain->effects[effect]) ||
               replace_image(&assets->effects[effect], &look->effects[effect]);

    if (done)
        assets_average(assets);
    return done;
}
