#include "server/recipe_options.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/recipe/describe.h"
#include "server/local.h"

bool read_file_up_to(const char *path, size_t most, struct buffer *contents, struct error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "%s", strerror(errno));

    char part[BUFSIZ];
    for (size_t size;
         contents->size <= most && !contents->failed && (size = fread(part, 1, sizeof part, file));)
        buffer_put(contents, part, size);

    bool read = !ferror(file) || FAIL(error, "%s", strerror(errno));
    fclose(file);
    return read && (!contents->failed || FAIL(error, OUT_OF_MEMORY));
}

static bool read_text(void *context, const char *path, struct buffer *text, struct error *error) {
    (void)context;
    return read_file_up_to(path, MAX_RECIPE_BYTES, text, error);
}

struct recipe_source recipe_files = {.read = read_text};

struct recipe_options recipe_options_default(void) {
    struct recipe_options options = {0};
    for (const struct recipe_key *key = settings_section.keys; key->name; key++)
        *(int32_t *)((char *)&options.overrides + key->offset) = NOT_OVERRIDDEN;
    return options;
}

static bool add_recipe(struct recipe_document *document, const struct recipe_options *options,
                       struct error *error) {
    if (options->json && *options->path)
        return FAIL(error, "give \"recipe\" or \"recipe-json\", and not both");
    if (options->json)
        return recipe_add_text(document, "recipe-json", options->json, strlen(options->json),
                               error);
    if (*options->path)
        return recipe_add_file(document, options->path, error);
    return recipe_add_preset(document, document->preset ?: DEFAULT_PRESET, error);
}

static bool add_overrides(struct recipe_document *document, const struct world_settings *overrides,
                          struct error *error) {
    for (const struct recipe_key *key = settings_section.keys; key->name; key++) {
        int32_t value = *(const int32_t *)((const char *)overrides + key->offset);
        char text[MAX_RECIPE_NAME + sizeof "{\"\": -2147483648}"];
        snprintf(text, sizeof text, "{\"%s\": %d}", key->name, value);
        if (value != NOT_OVERRIDDEN && !recipe_override(document, "the options", text, error))
            return false;
    }
    return true;
}

struct recipe *recipe_load(const struct recipe_options *options, struct error *error) {
    struct recipe_document document = {recipe_files,
                                       .preset = *options->preset ? options->preset : NULL};
    struct recipe *recipe = NULL;
    if (add_recipe(&document, options, error) &&
        add_overrides(&document, &options->overrides, error))
        recipe = recipe_compile(&document, error);
    recipe_document_free(&document);
    return recipe;
}

const struct recipe_table *const *world_recipe_sections(void) {
    return recipe_sections;
}

cJSON *world_recipe_whole(const char *name, struct error *error) {
    struct recipe_document document = {.source = recipe_files};
    bool added = recipe_name_is_a_file(name) ? recipe_add_file(&document, name, error)
                                             : recipe_add_preset(&document, name, error);
    struct recipe *recipe = added ? recipe_compile(&document, error) : NULL;
    cJSON *whole = recipe ? recipe_flatten(&document, recipe_sections) : NULL;
    if (recipe && !whole)
        error_set(error, OUT_OF_MEMORY);

    recipe_free(recipe);
    recipe_document_free(&document);
    return whole;
}
