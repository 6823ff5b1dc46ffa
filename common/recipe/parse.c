#include "common/recipe/parse.h"

#include <stdlib.h>
#include <string.h>

#include "common/json_text.h"
#include "common/recipe/document.h"
#include "common/spelling.h"

static bool is_comment(const char *key) {
    return strcmp(key, "comment") == 0 || strcmp(key, "$schema") == 0 || strncmp(key, "//", 2) == 0;
}

static int compare_members(const void *a, const void *b) {
    return strcmp((*(cJSON *const *)a)->string, (*(cJSON *const *)b)->string);
}

static bool sort_members(cJSON *object, struct error *error) {
    cJSON *members[MAX_RECIPE_MEMBERS];
    size_t count = 0;
    while (object->child) {
        cJSON *member = cJSON_DetachItemViaPointer(object, object->child);
        for (char *letter = member->string; *letter; letter++)
            *letter = plain_letter(*letter);
        if (is_comment(member->string))
            cJSON_Delete(member);
        else
            members[count++] = member;
    }

    qsort(members, count, sizeof(cJSON *), compare_members);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(object, members[i]);

    for (size_t i = 1; i < count; i++)
        if (compare_members(&members[i - 1], &members[i]) == 0)
            return FAIL(error, ": \"%.60s\" is given twice", members[i]->string);
    return true;
}

// An error is what follows the value's own name in a message: the rest of the path, and the cause.
static bool tidy(cJSON *value, int file_number, int depth, struct error *error) {
    value->valueint = file_number;
    if (depth > MAX_RECIPE_DEPTH)
        return FAIL(error, ": it is nested more than %d deep", MAX_RECIPE_DEPTH);
    if (cJSON_GetArraySize(value) > MAX_RECIPE_MEMBERS)
        return FAIL(error, ": it has more than %d entries", MAX_RECIPE_MEMBERS);
    if (cJSON_IsObject(value) && !sort_members(value, error))
        return false;

    int index = 0;
    for (cJSON *member = value->child; member; member = member->next, index++)
        if (!tidy(member, file_number, depth + 1, error))
            return member->string ? FAIL(error, ".%.24s%s", member->string, error->text)
                                  : FAIL(error, "[%d]%s", index, error->text);
    return true;
}

cJSON *recipe_parse(const char *text, size_t size, int file_number, struct error *error) {
    if (size > MAX_RECIPE_BYTES) {
        error_set(error, "a recipe's file holds at most %d bytes", MAX_RECIPE_BYTES);
        return NULL;
    }
    cJSON *json = json_text_parse(text, size, error);
    if (!json)
        return NULL;

    if (!cJSON_IsObject(json))
        error_set(error, "expected an object, such as {\"base\": \"" DEFAULT_PRESET "\"}");
    else if (!tidy(json, file_number, 0, error))
        error_set(error, "%s", error->text + strspn(error->text, ".: "));
    else
        return json;
    cJSON_Delete(json);
    return NULL;
}
