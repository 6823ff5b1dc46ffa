#include "common/recipe/describe.h"

struct recipe_printer {
    const struct recipe_document *document;
    bool keeps_nulls; // which still remove something, within an entry that is "like" another
};

static void settle_object(struct recipe_printer printer, const struct recipe_table *table,
                          cJSON *object);

static void drop_nulls(struct recipe_printer printer, cJSON *object) {
    for (cJSON *member = object->child, *next; member && !printer.keeps_nulls; member = next) {
        next = member->next;
        if (cJSON_IsNull(member))
            cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
}

static void settle_one(struct recipe_printer printer, const struct recipe_key *key, cJSON *value) {
    const struct recipe_file *origin = recipe_origin(printer.document, value);
    char path[MAX_RECIPE_PATH];
    bool names_a_file = key->type == RECIPE_FILE || key->type == RECIPE_HEIGHTS;
    if (names_a_file && cJSON_IsString(value) && !origin->is_built_in &&
        recipe_path_beside(origin->path, value->valuestring, path, &(struct error){0}))
        cJSON_SetValuestring(value, path);

    if (key->type == RECIPE_COLLECTION)
        for (cJSON *entry = value->child; entry; entry = entry->next) {
            struct recipe_printer inner = printer;
            inner.keeps_nulls |= recipe_member(entry, "like") != NULL;
            settle_object(inner, key->table, entry);
            drop_nulls(inner, entry);
        }
    else if (key->table)
        settle_object(printer, key->table, value);
    drop_nulls(printer, value);
}

static void settle_object(struct recipe_printer printer, const struct recipe_table *table,
                          cJSON *object) {
    for (const struct recipe_key *key = table->keys; key->name; key++) {
        cJSON *value = (cJSON *)recipe_member(object, key->name);
        if (value && !key->is_list)
            settle_one(printer, key, value);
        for (cJSON *item = value && key->is_list ? value->child : NULL; item; item = item->next)
            settle_one(printer, key, item);
    }
}

cJSON *recipe_flatten(const struct recipe_document *document,
                      const struct recipe_table *const *sections) {
    struct recipe_printer printer = {document, false};
    cJSON *whole = cJSON_CreateObject(), *root = cJSON_Duplicate(document->root, true);
    if (!root || !cJSON_AddStringToObject(whole, "name", document->name) ||
        !cJSON_AddArrayToObject(whole, "base")) {
        cJSON_Delete(whole);
        cJSON_Delete(root);
        return NULL;
    }

    for (; *sections; sections++)
        settle_object(printer, *sections, root);
    drop_nulls(printer, root);
    while (root->child)
        cJSON_AddItemToArray(whole, cJSON_DetachItemViaPointer(root, root->child));
    cJSON_Delete(root);
    return whole;
}
