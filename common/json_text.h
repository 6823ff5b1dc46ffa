// JSON as people write it by hand: every mistake is named, with its line.
#pragma once

#include <cjson/cJSON.h>

#include "common/error.h"

// `text` need not end with a zero byte. The caller deletes the result.
cJSON *json_text_parse(const char *text, size_t size, struct error *error);
