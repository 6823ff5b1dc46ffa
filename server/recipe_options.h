// The options that choose a recipe, and the files that they lead to.
#pragma once

#include "common/buffer.h"
#include "server/world/recipe.h"

enum { NOT_OVERRIDDEN = -1 };

struct recipe_options {
    char preset[MAX_RECIPE_NAME], path[MAX_RECIPE_PATH]; // or empty
    const char *json;                // borrowed text in place of a file, or NULL
    struct world_settings overrides; // each number, or NOT_OVERRIDDEN
};

struct recipe_options recipe_options_default(void);

// The caller frees the recipe.
struct recipe *recipe_load(const struct recipe_options *options, struct error *error);

struct recipe_decoders {
    bool (*read_heights)(void *context, const char *path, struct recipe_heights *heights,
                         struct error *error);
    bool (*import_art)(const struct recipe_document *document, struct world_pack **pack,
                       struct error *error);
};

// Appends a file, and stops once it is past `most` bytes. An error leaves out the path.
bool read_file_up_to(const char *path, size_t most, struct buffer *contents, struct error *error);
