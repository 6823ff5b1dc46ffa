// Follows the bases of a recipe, and merges each file in its turn.
#include "common/recipe/document.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/embedded.h"
#include "common/recipe/parse.h"
#include "common/utf8.h"

static const char EXTENSION[] = ".json";

// A file that is being merged, and the one whose base it is.
struct recipe_layer {
    struct recipe_file file;
    const struct recipe_layer *above;
};

static bool add_file(struct recipe_document *document, const struct recipe_layer *layer,
                     struct error *error);

// `name` is spelled rightly.
static bool add_preset(struct recipe_document *document, const char *name,
                       const struct recipe_layer *above, struct error *error) {
    char path[MAX_RECIPE_NAME + sizeof EXTENSION];
    snprintf(path, sizeof path, "%.*s%s", MAX_RECIPE_NAME - 1, name, EXTENSION);
    if (!*document->first_preset)
        snprintf(document->first_preset, sizeof document->first_preset, "%.*s", MAX_RECIPE_NAME - 1,
                 name);
    return add_file(document, &(struct recipe_layer){{path, true}, above}, error);
}

static bool add_base(struct recipe_document *document, const cJSON *base,
                     const struct recipe_layer *layer, struct error *error) {
    char path[MAX_RECIPE_PATH];
    const char *typed = cJSON_GetStringValue(base);
    if (!typed)
        return FAIL(error, "%s: base: expected a preset, a file, or a list of them",
                    path_ending(layer->file.path));

    if (recipe_name_is_a_file(typed)) {
        if (!recipe_path_beside(layer->file.path, typed, path, error))
            return FAIL(error, "%s: base: %s", path_ending(layer->file.path), error->text);
        return add_file(document, &(struct recipe_layer){{path, layer->file.is_built_in}, layer},
                        error);
    }

    if (!recipe_find_preset(typed, path, error))
        return FAIL(error, "%s: base: %s", path_ending(layer->file.path), error->text);
    bool is_overridden = document->preset && !layer->file.is_built_in;
    return add_preset(document, is_overridden ? document->preset : path, layer, error);
}

static bool add_bases(struct recipe_document *document, const cJSON *bases,
                      const struct recipe_layer *layer, struct error *error) {
    if (!bases && !document->root && !layer->file.is_built_in)
        return add_preset(document, document->preset ? document->preset : DEFAULT_PRESET, layer,
                          error);
    if (bases && !cJSON_IsArray(bases))
        return add_base(document, bases, layer, error);

    const cJSON *base;
    cJSON_ArrayForEach(base, bases) {
        if (!add_base(document, base, layer, error))
            return false;
    }
    return true;
}

// A name travels to clients and their files, so it ends where it stops being UTF-8.
static bool take_name(struct recipe_document *document, const cJSON *given, const char *path,
                      struct error *error) {
    if (given && !cJSON_IsString(given))
        return FAIL(error, "%s: name: expected text, in quotes", path_ending(path));

    const char *slash = strrchr(path, '/');
    const char *name = given ? given->valuestring : slash ? slash + 1 : path;
    const char *end = given ? NULL : strrchr(name, '.');
    snprintf(document->name, sizeof document->name, "%.*s",
             (int)(end ? (size_t)(end - name) : strlen(name)), name);
    for (size_t size = strlen(document->name); size && !text_is_utf8(document->name);)
        document->name[--size] = '\0';
    replace_controls(document->name, document->name);
    return true;
}

static bool add_text(struct recipe_document *document, const struct recipe_layer *layer,
                     const char *text, size_t size, struct error *error) {
    if (document->file_count == MAX_RECIPE_FILES)
        return FAIL(error, "%s: a recipe and its bases are at most %d files, built-in ones too",
                    path_ending(layer->file.path), MAX_RECIPE_FILES);
    const char *path = strdup(layer->file.path);
    if (!path)
        return FAIL(error, OUT_OF_MEMORY);
    int number = document->file_count++;
    document->files[number] = (struct recipe_file){path, layer->file.is_built_in};

    cJSON *json = recipe_parse(text, size, number, error);
    if (!json)
        return FAIL(error, "%s: %s", path_ending(path), error->text);
    bool added = add_bases(document, recipe_member(json, "base"), layer, error) &&
                 take_name(document, recipe_member(json, "name"), path, error);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "base");
    cJSON_DeleteItemFromObjectCaseSensitive(json, "name");

    if (added && !document->root) {
        document->root = json;
        return true;
    }
    if (added)
        recipe_merge(document->root, json);
    cJSON_Delete(json);
    return added;
}

static bool same_file(struct recipe_file a, struct recipe_file b) {
    return a.is_built_in == b.is_built_in && strcmp(a.path, b.path) == 0;
}

static bool is_its_own_base(const struct recipe_layer *layer) {
    for (const struct recipe_layer *above = layer->above; above; above = above->above)
        if (same_file(above->file, layer->file))
            return true;
    return false;
}

static bool read_layer(const struct recipe_source *source, const struct recipe_layer *layer,
                       struct buffer *text, struct error *error) {
    struct recipe_file file = layer->file;
    if (is_its_own_base(layer))
        return FAIL(error, "it would be a base of itself");

    const struct embedded_file *built_in = embedded_find(embedded_recipes, file.path);
    if (file.is_built_in && built_in)
        buffer_put(text, built_in->bytes, built_in->size);
    else if (file.is_built_in || !source->read)
        return FAIL(error, "there is no such file here");
    else if (!source->read(source->context, file.path, text, error))
        return false;
    return !text->failed || FAIL(error, OUT_OF_MEMORY);
}

static bool add_file(struct recipe_document *document, const struct recipe_layer *layer,
                     struct error *error) {
    // Of two bases that share one, the second must not undo what the first has changed in it.
    for (int i = 0; i < document->file_count; i++)
        if (same_file(document->files[i], layer->file) && !is_its_own_base(layer))
            return true;

    struct buffer text = {0};
    bool added = false;
    if (read_layer(&document->source, layer, &text, error))
        added = add_text(document, layer, (const char *)text.bytes, text.size, error);
    else if (layer->above)
        error_set(error, "%s: base: %s: %s", path_ending(layer->above->file.path),
                  path_ending(layer->file.path), error->text);
    else
        error_set(error, "%s: %s", path_ending(layer->file.path), error->text);
    buffer_free(&text);
    return added;
}

bool recipe_add_preset(struct recipe_document *document, const char *name, struct error *error) {
    char preset[MAX_RECIPE_NAME];
    return recipe_find_preset(name, preset, error) && add_preset(document, preset, NULL, error);
}

bool recipe_add_file(struct recipe_document *document, const char *path, struct error *error) {
    return add_file(document, &(struct recipe_layer){.file.path = path}, error);
}

bool recipe_add_text(struct recipe_document *document, const char *path, const char *text,
                     size_t size, struct error *error) {
    return add_text(document, &(struct recipe_layer){.file.path = path}, text, size, error);
}

bool recipe_override(struct recipe_document *document, const char *label, const char *text,
                     struct error *error) {
    char name[MAX_RECIPE_NAME];
    memcpy(name, document->name, sizeof name);
    int last_file = document->root->valueint; // which errors at the top go on naming

    bool added = recipe_add_text(document, label, text, strlen(text), error);
    document->root->valueint = last_file;
    memcpy(document->name, name, sizeof name);
    return added;
}

void recipe_document_free(struct recipe_document *document) {
    cJSON_Delete(document->root);
    for (int i = 0; i < document->file_count; i++)
        free((char *)document->files[i].path);
}
