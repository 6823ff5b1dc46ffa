#include "server/world/recipe.h"

#include <string.h>

#include "common/basics.h"
#include "common/material.h"
#include "common/recipe/reader.h"

const struct recipe_table *const recipe_sections[] = {
    &settings_section, &land_section, &streets_section, &buildings_section, &lots_section,
    &highways_section, NULL,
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
           (recipe->highways = recipe_read(reader, &highways_section, error));
}

static void list_catalogue(const char *names[MATERIAL_COUNT], struct recipe_names lists[3]) {
    for (int i = 0; i < MATERIAL_COUNT; i++)
        names[i] = material_info[i].name;
    lists[0] = (struct recipe_names){"materials", names, MATERIAL_COUNT};
    lists[1] = (struct recipe_names){"blocks", names, MATERIAL_BLOCKS_END};
    lists[2] = (struct recipe_names){"models", names + MATERIAL_MODEL, MODEL_COUNT};
}

struct recipe *recipe_compile(const struct recipe_document *document, struct error *error) {
    if (!recipe_check_sections(document, recipe_sections, error))
        return NULL;

    const char *names[MATERIAL_COUNT];
    struct recipe_names numbered[4] = {0};
    list_catalogue(names, numbered);

    struct recipe_reader reader = {.document = document, .numbered = numbered, .error = error};
    struct recipe *recipe = recipe_allocate(&reader, sizeof *recipe);
    if (!recipe || !read_sections(recipe, &reader, error)) {
        recipe_memory_free(reader.memory);
        return NULL;
    }

    memcpy(recipe->name, document->name, sizeof recipe->name);
    memcpy(recipe->preset, document->first_preset, sizeof recipe->preset);
    recipe->hash = reader.hash;
    recipe->memory = reader.memory;
    return recipe;
}

struct recipe *recipe_of_preset(const char *name, struct error *error) {
    struct recipe_document document = {0};
    struct recipe *recipe =
        recipe_add_preset(&document, name, error) ? recipe_compile(&document, error) : NULL;
    recipe_document_free(&document);
    return recipe;
}

void recipe_free(struct recipe *recipe) {
    if (recipe)
        recipe_memory_free(recipe->memory);
}
