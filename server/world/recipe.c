#include "server/world/recipe.h"

#include <string.h>

#include "common/assets/manifest.h"
#include "common/assets/world_pack.h"
#include "common/basics.h"
#include "common/recipe/reader.h"

const struct recipe_table *const recipe_sections[] = {
    &settings_section,  &catalogue_section, &land_section,     &streets_section,
    &buildings_section, &lots_section,      &highways_section, &bridges_section,
    &parks_section,     &country_section,   &names_section,    NULL,
};

static bool read_sections(struct recipe *recipe, struct recipe_reader *reader,
                          struct error *error) {
    const struct world_settings *settings = recipe_read(reader, &settings_section, error);
    if (settings)
        recipe->settings = *settings;
    return settings && (recipe->land = recipe_read(reader, &land_section, error)) &&
           (recipe->streets = recipe_read(reader, &streets_section, error)) &&
           (recipe->buildings = recipe_read(reader, &buildings_section, error)) &&
           (recipe->lots = recipe_read(reader, &lots_section, error)) &&
           (recipe->country = recipe_read(reader, &country_section, error)) &&
           (recipe->names = recipe_read(reader, &names_section, error)) &&
           (recipe->highways = recipe_read(reader, &highways_section, error)) &&
           (recipe->parks = recipe_read(reader, &parks_section, error)) &&
           (recipe->bridges = recipe_read(reader, &bridges_section, error));
}

// By number, for the keys that take them.
struct catalogue_names {
    const char *materials[MAX_MATERIALS], *blocks[BLOCK_NUMBERS], *models[MAX_MODELS];
    struct recipe_names lists[4];
};

static void list_names(const struct catalogue *catalogue, struct catalogue_names *names) {
    *names = (struct catalogue_names){
        .lists = {{"materials", names->materials, (int32_t)catalogue->material_count},
                  {"blocks", names->blocks, BLOCK_NUMBERS},
                  {"models", names->models, (int32_t)catalogue->model_count}}};
    for (uint32_t material = 0; material < catalogue->material_count; material++) {
        const struct material_info *info = &catalogue->materials[material];
        if (info->name[0] && !info->of_model)
            names->materials[material] = info->name;
        if (info->block)
            names->blocks[material] = info->name;
    }
    for (int model = 0; model < (int)catalogue->model_count; model++)
        names->models[model] = model_material(catalogue, model)->name;
}

struct recipe *recipe_compile_with(const struct recipe_document *document, struct world_pack *pack,
                                   struct error *error) {
    if (!recipe_check_sections(document, recipe_sections, error))
        return NULL;

    struct catalogue_names names;
    list_names(world_pack_catalogue(pack), &names);

    struct recipe_reader reader = {.document = document, .numbered = names.lists, .error = error};
    struct recipe *recipe = recipe_allocate(&reader, sizeof *recipe);
    if (!recipe || !read_sections(recipe, &reader, error)) {
        recipe_memory_free(reader.memory);
        return NULL;
    }

    memcpy(recipe->name, document->name, sizeof recipe->name);
    memcpy(recipe->preset, document->first_preset, sizeof recipe->preset);
    recipe->pack = world_pack_retain(pack);
    recipe->catalogue = world_pack_catalogue(pack);
    recipe->hash = reader.hash + (pack ? pack->pack.hash : 0);
    recipe->memory = reader.memory;
    return recipe;
}

struct recipe *recipe_compile(const struct recipe_document *document, struct error *error) {
    return recipe_compile_with(document, NULL, error);
}

struct recipe *recipe_of_preset(const char *name, struct error *error) {
    struct recipe_document document = {0};
    struct recipe *recipe =
        recipe_add_preset(&document, name, error) ? recipe_compile(&document, error) : NULL;
    recipe_document_free(&document);
    return recipe;
}

void recipe_free(struct recipe *recipe) {
    if (!recipe)
        return;
    world_pack_release(recipe->pack);
    recipe_memory_free(recipe->memory);
}
