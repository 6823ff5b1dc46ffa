#include "server/http/json.h"

#include <stdio.h>

#include "server/id.h"

cJSON *json_integer(int64_t value) {
    char text[sizeof "-9223372036854775808"];
    snprintf(text, sizeof text, "%" PRId64, value);
    return cJSON_CreateRaw(text);
}

void json_add_integer(cJSON *object, const char *name, int64_t value) {
    cJSON_AddItemToObject(object, name, json_integer(value));
}

void json_add_id(cJSON *object, const char *name, uint64_t id) {
    char text[sizeof "0123456789abcdef"];
    snprintf(text, sizeof text, ID_FORMAT, id);
    cJSON_AddStringToObject(object, name, text);
}

void json_add_point(cJSON *object, const char *name, const int32_t *point) {
    cJSON *value = point ? cJSON_CreateArray() : cJSON_CreateNull();
    for (int axis = 0; point && axis < 3; axis++)
        cJSON_AddItemToArray(value, json_integer(point[axis]));
    cJSON_AddItemToObject(object, name, value);
}
