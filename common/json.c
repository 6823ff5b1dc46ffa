#include "common/json.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = sizeof "-9223372036854775808" };

// The text lies in the item's own block, which saves half of a glTF file's allocations.
static cJSON *json_raw(const char *text, const char *end) {
    cJSON *item = cJSON_malloc(sizeof *item + (end - text) + 1);
    if (item) {
        *item = (cJSON){.type = cJSON_Raw | cJSON_IsReference, .valuestring = (char *)(item + 1)};
        *(char *)mempcpy(item->valuestring, text, end - text) = '\0';
    }
    return item;
}

// By hand, since printf would take a tenth of the time of a glTF file. Returns the text's end.
static char *put_integer(char *out, int64_t value) {
    char text[NUMBER_BYTES], *end = text + sizeof text, *start = end;
    for (int64_t rest = value; rest || start == end; rest /= 10)
        *--start = (char)('0' + llabs(rest % 10));
    if (value < 0)
        *--start = '-';
    return mempcpy(out, start, end - start);
}

static char *put_float(char *out, float value) {
    if (fabsf(value) < (float)INT32_MAX && value == (float)(int32_t)value)
        return put_integer(out, (int32_t)value);
    return out + snprintf(out, NUMBER_BYTES, "%.*g", FLT_DECIMAL_DIG, value);
}

cJSON *json_integer(int64_t value) {
    char text[NUMBER_BYTES];
    return json_raw(text, put_integer(text, value));
}

void json_add_integer(cJSON *object, const char *name, int64_t value) {
    cJSON_AddItemToObjectCS(object, name, json_integer(value));
}

cJSON *json_floats(const float *values, int count) {
    assert(count > 0 && count <= MAX_JSON_FLOATS);
    char text[MAX_JSON_FLOATS * NUMBER_BYTES + sizeof "]"], *end = text;
    for (int i = 0; i < count; i++) {
        *end++ = i ? ',' : '[';
        end = put_float(end, values[i]);
    }
    *end++ = ']';
    return json_raw(text, end);
}

void json_add_floats(cJSON *object, const char *name, const float *values, int count) {
    cJSON_AddItemToObjectCS(object, name, json_floats(values, count));
}
