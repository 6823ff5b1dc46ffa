// Adds whole numbers to JSON objects. cJSON's own go through doubles, slowly and not always
// exactly.
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

cJSON *json_integer(int64_t value);
void json_add_integer(cJSON *object, const char *name, int64_t value);

// As a string of 16 hexadecimal digits.
void json_add_id(cJSON *object, const char *name, uint64_t id);

// As [x, y, z], or null for NULL.
void json_add_point(cJSON *object, const char *name, const int32_t *point);
