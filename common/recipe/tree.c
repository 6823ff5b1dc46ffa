// The values of a document, and how two objects merge.
#include <stdio.h>
#include <string.h>

#include "common/recipe/document.h"

const struct recipe_file *recipe_origin(const struct recipe_document *document,
                                        const cJSON *value) {
    return &document->files[value->valueint];
}

const cJSON *recipe_member(const cJSON *object, const char *name) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNull(member) ? NULL : member;
}

const cJSON *recipe_collection(const struct recipe_document *document, const char *path) {
    const cJSON *json = document->root;
    while (json && *path) {
        char name[MAX_RECIPE_NAME];
        path += snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "."), path);
        path += *path == '.';
        json = recipe_member(json, name);
    }
    return cJSON_IsObject(json) ? json : NULL;
}

// A null has no use for its number, which says whether it has removed something.
bool recipe_null_is_idle(const cJSON *member) {
    return cJSON_IsNull(member) && member->valuedouble == 0;
}

static cJSON *take_first(cJSON *object) {
    return cJSON_DetachItemViaPointer(object, object->child);
}

// Returns whichever of the two is left.
static cJSON *merge_members(cJSON *lower, cJSON *upper) {
    if (cJSON_IsObject(lower) && cJSON_IsObject(upper)) {
        recipe_merge(lower, upper);
        cJSON_Delete(upper);
        return lower;
    }

    if (cJSON_IsNull(upper))
        upper->valuedouble = !recipe_null_is_idle(lower);
    cJSON_Delete(lower);
    return upper;
}

// Both are sorted, so they merge as two runs do. A member keeps its name as it moves.
void recipe_merge(cJSON *under, cJSON *over) {
    cJSON old = {.child = under->child};
    under->child = NULL;
    under->valueint = over->valueint;
    while (old.child || over->child) {
        int order = !old.child     ? 1
                    : !over->child ? -1
                                   : strcmp(old.child->string, over->child->string);
        cJSON *member = take_first(order <= 0 ? &old : over);
        cJSON_AddItemToArray(under, order ? member : merge_members(member, take_first(over)));
    }
}
