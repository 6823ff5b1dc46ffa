// Ids and points, as the routes give them.
#pragma once

#include "common/json.h"

// As a string of 16 hexadecimal digits.
void json_add_id(cJSON *object, const char *name, uint64_t id);

// As [x, y, z], or null for NULL.
void json_add_point(cJSON *object, const char *name, const int32_t *point);
