// One file of a recipe, brought into the form that a document has.
#pragma once

#include <cjson/cJSON.h>

#include "common/error.h"

// Drops comments, spells keys plainly and sorts them, and checks the limits. Every value keeps the
// file's number in `valueint`, which cJSON has no more use for. The caller deletes the result.
cJSON *recipe_parse(const char *text, size_t size, int file_number, struct error *error);
