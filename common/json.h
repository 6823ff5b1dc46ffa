// Numbers for cJSON to print. Its own go through doubles: slowly, with 17 digits for a float, and
// not exactly for a large integer. A member's name is not copied, and must outlive its object.
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

cJSON *json_integer(int64_t value);
void json_add_integer(cJSON *object, const char *name, int64_t value);

enum { MAX_JSON_FLOATS = 4 };

// A vector of finite numbers that read back as the same floats.
cJSON *json_floats(const float *values, int count);
void json_add_floats(cJSON *object, const char *name, const float *values, int count);
