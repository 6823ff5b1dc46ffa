#include "server/http/json.h"

#include <stdio.h>

#include "server/id.h"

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
