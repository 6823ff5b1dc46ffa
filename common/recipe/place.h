// What the reader's files share: a value that is being read, and where it stands in the recipe.
#pragma once

#include "common/recipe/reader.h"
#include "common/spelling.h"

struct recipe_place {
    struct recipe_reader *reader;
    const struct recipe_place *parent; // NULL at the top
    const char *name;                  // NULL in a list
    int index;
    const cJSON *json;
    bool is_written; // in a file, and not a key's fallback
    uint64_t hash;   // of the path
};

struct recipe_place place_of_member(const struct recipe_place *parent, const char *name,
                                    const cJSON *json);
struct recipe_place place_of_item(const struct recipe_place *parent, int index, const cJSON *json);

// Sets the reader's error to the file, the path and the cause. Yields false.
bool place_fail(const struct recipe_place *place, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// The reader's hash is a sum over the values, each mixed with its path, so no order counts.
void place_hash(const struct recipe_place *place, const void *meaning, size_t size);

// A copy that lasts as long as the recipe, or NULL.
const void *place_keep(const struct recipe_place *place, const void *bytes, size_t size);

// Counts the members that are not null, against the reader's limit on work too. -1 on failure.
int32_t place_count_entries(const struct recipe_place *place);

// Adds to an error which file removed a name, if `member` is null, or else the nearest right one.
void explain_absence(const struct recipe_document *document, const cJSON *member,
                     const struct spelling *spelling, struct error *error);

// Reads a value of any type that has no table.
bool read_leaf(const struct recipe_place *place, const struct recipe_key *key, void *target);
