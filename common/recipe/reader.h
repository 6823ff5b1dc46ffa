// Turns a recipe's document into structs, by tables of keys.
#pragma once

#include "common/recipe/document.h"
#include "common/recipe/keys.h"

// A collection that is numbered elsewhere, as the catalogue's are. A name may be NULL.
struct recipe_names {
    const char *collection;
    const char *const *names;
    int32_t count;
};

// Starts zeroed but for the first two members.
struct recipe_reader {
    const struct recipe_document *document;
    const struct recipe_names *numbered; // NULL, or ends with one that has no collection

    uint64_t hash;                // of the meaning of all that was read
    struct recipe_memory *memory; // holds all that was read, and outlives the document

    struct error *error;
    size_t steps;
};

// A section is a table whose keys stand at the top of a recipe. Returns its struct, or NULL.
const void *recipe_read(struct recipe_reader *reader, const struct recipe_table *section,
                        struct error *error);

// Whether every key at the top belongs to one of the sections, whose list ends with NULL.
bool recipe_check_sections(const struct recipe_document *document,
                           const struct recipe_table *const *sections, struct error *error);

void recipe_memory_free(struct recipe_memory *memory);
