#include "common/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The text lies in the item's own block, which saves half of a glTF file's allocations.
static cJSON *json_raw(const char *text, size_t size) {
    cJSON *item = cJSON_malloc(sizeof *item + size);
    if (item)
        *item = (cJSON){.type = cJSON_Raw | cJSON_IsReference,
                        .valuestring = memcpy(item + 1, text, size)};
    return item;
}

// By hand, since printf would take a tenth of the time of a glTF file.
cJSON *json_integer(int64_t value) {
    char text[sizeof "-9223372036854775808"] = "", *start = text + sizeof text - 1;
    for (int64_t rest = value; rest || !*start; rest /= 10)
        *--start = (char)('0' + llabs(rest % 10));
    if (value < 0)
        *--start = '-';
    return json_raw(start, text + sizeof text - start);
}

void json_add_integer(cJSON *object, const char *name, int64_t value) {
    cJSON_AddItemToObjectCS(object, name, json_integer(value));
}

static cJSON *json_float(float value) {
    if (fabsf(value) < (float)INT32_MAX && value == (float)(int32_t)value)
        return json_integer((int32_t)value);
    char text[sizeof "-1.23456789e-38"];
    return json_raw(text, snprintf(text, sizeof text, "%.*g", FLT_DECIMAL_DIG, value) + 1);
}

cJSON *json_floats(const float *values, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(array, json_float(values[i]));
    return array;
}

void json_add_floats(cJSON *object, const char *name, const float *values, int count) {
    cJSON_AddItemToObjectCS(object, name, json_floats(values, count));
}
