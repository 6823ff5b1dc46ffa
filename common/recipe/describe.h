// Recipes and their keys written out, for people and their editors. `sections` ends with NULL.
#pragma once

#include <cjson/cJSON.h>

#include "common/buffer.h"
#include "common/recipe/document.h"
#include "common/recipe/keys.h"

// Appends an entry for each key whose path starts with `prefix`, and no zero byte.
void recipe_list_keys(const struct recipe_table *const *sections, const char *prefix,
                      struct buffer *text);

// A JSON Schema of one file. So it requires no key, since a base may give any. The caller deletes
// it.
cJSON *recipe_schema(const struct recipe_table *const *sections);

// A document that compiles, as one recipe with no base, whose files are named from the working
// folder. The caller deletes it. NULL if memory ran out.
cJSON *recipe_flatten(const struct recipe_document *document,
                      const struct recipe_table *const *sections);
