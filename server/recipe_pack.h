// A recipe in a pack, with all of its files decoded: enough to make its world anywhere.
#pragma once

#include "common/assets/world_pack.h"
#include "common/recipe/document.h"

// A pack that a recipe is being read from. Starts zeroed; its owner calls packed_recipe_close.
struct packed_recipe {
    struct buffer bytes;
    struct pack pack;
    struct world_pack *art; // the rest of it
};

// Takes any bytes, which the caller has put in `packed->bytes`. The document's heightmaps then come
// from the pack, so that must outlast it.
bool packed_recipe_open(struct packed_recipe *packed, const char *path,
                        struct recipe_document *document, struct error *error);
void packed_recipe_close(struct packed_recipe *packed);

// Adds the recipe and its heightmaps to a pack, which is to hold its materials and models.
bool pack_put_recipe(struct pack_writer *writer, const struct recipe_document *document,
                     struct error *error);
