#include "server/recipe_options.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/assets/manifest.h"
#include "common/basics.h"
#include "common/recipe/describe.h"
#include "server/local.h"
#include "server/recipe_pack.h"

static bool read_up_to(FILE *file, size_t most, struct buffer *contents, struct error *error) {
    char part[BUFSIZ];
    for (size_t size;
         contents->size <= most && !contents->failed && (size = fread(part, 1, sizeof part, file));)
        buffer_put(contents, part, size);
    return (!ferror(file) || FAIL(error, "%s", strerror(errno))) &&
           (!contents->failed || FAIL(error, OUT_OF_MEMORY));
}

bool read_file_up_to(const char *path, size_t most, struct buffer *contents, struct error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "%s", strerror(errno));
    bool read = read_up_to(file, most, contents, error);
    fclose(file);
    return read;
}

static bool read_text(void *context, const char *path, struct buffer *text, struct error *error) {
    (void)context;
    return read_file_up_to(path, MAX_RECIPE_BYTES, text, error);
}

__attribute__((weak)) const struct recipe_decoders *program_decoders(void) {
    return NULL;
}

static struct recipe_source recipe_files(void) {
    const struct recipe_decoders *decoders = program_decoders();
    return (struct recipe_source){read_text,
                                  .read_heights = decoders ? decoders->read_heights : NULL};
}

static bool import_art(const struct recipe_document *document, struct world_pack **pack,
                       struct error *error) {
    const struct recipe_decoders *decoders = program_decoders();
    return decoders ? decoders->import_art(document, pack, error)
                    : FAIL(error,
                           "%s: materials and models cannot be read here; `sprawl pack --recipe` "
                           "makes a pack of a recipe",
                           document->name);
}

// A recipe's document, and the pack that it came from, if it did.
struct open_recipe {
    struct recipe_document document;
    struct packed_recipe packed;
};

// A file is read only once, since it may be a pipe.
static bool add_file(struct open_recipe *open, const char *path, struct error *error) {
    struct buffer *bytes = &open->packed.bytes;
    FILE *file = fopen(path, "rbe");
    bool read = file ? read_up_to(file, MAX_RECIPE_BYTES, bytes, error)
                     : FAIL(error, "%s", strerror(errno));
    bool is_pack = read && pack_has_magic(bytes->bytes, bytes->size);
    read = read && (!is_pack || read_up_to(file, (size_t)MAX_PACK_MIB << 20, bytes, error));
    if (file)
        fclose(file);

    if (!read)
        return FAIL(error, "%s: %s", path_ending(path), error->text);
    return is_pack ? packed_recipe_open(&open->packed, path, &open->document, error)
                   : recipe_add_text(&open->document, path, bytes->size ? (char *)bytes->bytes : "",
                                     bytes->size, error);
}

static struct recipe *compile(struct open_recipe *open, struct error *error) {
    bool has_art = open->packed.pack.bytes || !manifest_is_changed(&open->document) ||
                   import_art(&open->document, &open->packed.art, error);
    return has_art ? recipe_compile_with(&open->document, open->packed.art, error) : NULL;
}

static void close_recipe(struct open_recipe *open) {
    recipe_document_free(&open->document);
    packed_recipe_close(&open->packed);
}

struct recipe_options recipe_options_default(void) {
    struct recipe_options options = {0};
    for (const struct recipe_key *key = settings_section.keys; key->name; key++)
        *(int32_t *)((char *)&options.overrides + key->offset) = NOT_OVERRIDDEN;
    return options;
}

static bool add_recipe(struct open_recipe *open, const struct recipe_options *options,
                       struct error *error) {
    struct recipe_document *document = &open->document;
    if (options->json && *options->path)
        return FAIL(error, "give \"recipe\" or \"recipe-json\", and not both");
    if (options->json)
        return recipe_add_text(document, "recipe-json", options->json, strlen(options->json),
                               error);
    if (*options->path)
        return add_file(open, options->path, error);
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
    struct open_recipe open = {
        .document = {recipe_files(), .preset = *options->preset ? options->preset : NULL}};
    bool added = add_recipe(&open, options, error) &&
                 add_overrides(&open.document, &options->overrides, error);
    struct recipe *recipe = added ? compile(&open, error) : NULL;
    close_recipe(&open);
    return recipe;
}

const struct recipe_table *const *world_recipe_sections(void) {
    return recipe_sections;
}

static struct recipe *compile_named(struct open_recipe *open, const char *name,
                                    struct error *error) {
    *open = (struct open_recipe){.document.source = recipe_files()};
    bool added = recipe_name_is_a_file(name) ? add_file(open, name, error)
                                             : recipe_add_preset(&open->document, name, error);
    return added ? compile(open, error) : NULL;
}

cJSON *world_recipe_whole(const char *name, struct error *error) {
    struct open_recipe open;
    struct recipe *recipe = compile_named(&open, name, error);
    cJSON *whole = recipe ? recipe_flatten(&open.document, recipe_sections) : NULL;
    if (recipe && !whole)
        error_set(error, OUT_OF_MEMORY);

    recipe_free(recipe);
    close_recipe(&open);
    return whole;
}

bool world_recipe_pack(const char *name, struct pack_writer *writer, struct world_pack **art,
                       struct error *error) {
    struct open_recipe open;
    struct recipe *recipe = compile_named(&open, name, error);
    bool put = recipe && pack_put_recipe(writer, &open.document, error);
    *art = put ? world_pack_retain(recipe->pack) : NULL;

    recipe_free(recipe);
    close_recipe(&open);
    return put;
}
