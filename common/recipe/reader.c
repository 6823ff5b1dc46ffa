// Reads the values that hold others: objects, lists and collections.
#include "common/recipe/reader.h"

#include <assert.h>
#include <string.h>

#include "common/basics.h"
#include "common/recipe/place.h"
#include "common/spelling.h"

enum { MAX_LIKENESSES = 8 }; // in a chain of entries that are each "like" the next

typedef RECIPE_LIST(void) any_list;

static bool read_key(const struct recipe_place *object, const struct recipe_key *key, void *target);

static size_t size_of_one(const struct recipe_key *key) {
    const size_t sizes[] = {
        [RECIPE_NUMBER] = sizeof(int32_t),
        [RECIPE_NUMBERS] = key->size,
        [RECIPE_RANGE] = sizeof(struct recipe_range),
        [RECIPE_BOOLEAN] = sizeof(bool),
        [RECIPE_TEXT] = sizeof(char *),
        [RECIPE_COLOUR] = sizeof(uint32_t),
        [RECIPE_NAME] = sizeof(int32_t),
        [RECIPE_WEIGHTS] = sizeof(struct recipe_weights),
        [RECIPE_FILE] = sizeof(struct recipe_file),
        [RECIPE_HEIGHTS] = sizeof(struct recipe_heights),
        [RECIPE_OBJECT] = key->table ? key->table->size : 0,
        [RECIPE_MAYBE] = sizeof(void *),
        [RECIPE_COLLECTION] = sizeof(any_list),
    };
    return sizes[key->type];
}

static bool has_key(const struct recipe_table *const *tables, const char *name) {
    for (; *tables; tables++)
        for (const struct recipe_key *key = (*tables)->keys; key->name; key++)
            if (strcmp(key->name, name) == 0)
                return true;
    return false;
}

// `other` is one more key that the object may have had, or NULL.
static bool check_keys(const struct recipe_place *object, const struct recipe_table *const *tables,
                       const char *other) {
    const cJSON *member = object->json->child;
    while (member && has_key(tables, member->string))
        member = member->next;
    if (!member)
        return true;

    struct spelling spelling = {.typed = member->string};
    for (; *tables; tables++)
        for (const struct recipe_key *key = (*tables)->keys; key->name; key++)
            spelling_offer(&spelling, key->name);
    if (other)
        spelling_offer(&spelling, other);

    struct error cause;
    struct recipe_place blamed = *object;
    blamed.json = member;
    spelling_fail(&spelling, "key", &cause);
    return place_fail(&blamed, "%s", cause.text);
}

static bool read_keys(const struct recipe_place *place, const struct recipe_table *table,
                      char *object) {
    for (const struct recipe_key *key = table->keys; key->name; key++)
        if (!read_key(place, key, object + key->offset))
            return false;

    struct error *error = place->reader->error;
    return !table->finish || table->finish(object, place->reader, error) ||
           place_fail(place, "%s", error->text);
}

static bool read_object(const struct recipe_place *place, const struct recipe_table *table,
                        const char *other_key, void *object) {
    if (!cJSON_IsObject(place->json))
        return place_fail(place, "expected an object, in { }");
    return check_keys(place, (const struct recipe_table *[]){table, NULL}, other_key) &&
           read_keys(place, table, object);
}

// `place` is to blame for `typed`, which names no entry of the collection.
static bool fail_on_entry(const struct recipe_place *place, const cJSON *collection,
                          const char *typed) {
    struct spelling spelling = {.typed = typed};
    for (const cJSON *entry = collection->child; entry; entry = entry->next)
        if (cJSON_IsObject(entry))
            spelling_offer(&spelling, entry->string);

    struct error cause;
    error_set(&cause, "unknown entry \"%.60s\"", typed);
    explain_absence(place->reader->document, cJSON_GetObjectItem(collection, typed), &spelling,
                    &cause);
    return place_fail(place, "%s", cause.text);
}

static const cJSON *find_model(const struct recipe_place *entry, const cJSON *like) {
    struct recipe_place place = place_of_member(entry, "like", like);
    if (!cJSON_IsString(like)) {
        place_fail(&place, "expected a name, in quotes");
        return NULL;
    }

    const cJSON *collection = entry->parent->json;
    for (const cJSON *sibling = collection->child; sibling; sibling = sibling->next)
        if (cJSON_IsObject(sibling) && same_name(sibling->string, like->valuestring))
            return sibling;
    fail_on_entry(&place, collection, like->valuestring);
    return NULL;
}

// A copy of an entry, merged over the one that it is "like". The caller deletes it.
static cJSON *unfold(const struct recipe_place *entry, int depth) {
    cJSON *copy = cJSON_Duplicate(entry->json, true), *under = NULL;
    const cJSON *like = recipe_member(entry->json, "like");
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "like");
    if (!copy)
        error_set(entry->reader->error, OUT_OF_MEMORY);
    if (!copy || !like)
        return copy;

    const cJSON *model = find_model(entry, like);
    if (model && depth == MAX_LIKENESSES) {
        place_fail(entry, "\"like\" leads in a circle, or through more than %d entries", depth);
    } else if (model) {
        struct recipe_place next = place_of_member(entry->parent, model->string, model);
        under = unfold(&next, depth + 1);
    }

    if (under)
        recipe_merge(under, copy);
    cJSON_Delete(copy);
    return under;
}

static bool read_entry(struct recipe_place entry, const struct recipe_table *table, void *object) {
    size_t length = strspn(entry.name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (!length || entry.name[length] || length >= MAX_RECIPE_NAME)
        return place_fail(&entry, "a name is 1 to %d of the letters a to z, digits and _",
                          MAX_RECIPE_NAME - 1);
    place_hash(&entry, "", 0);
    if (!(*(const char **)object = place_keep(&entry, entry.name, length + 1)))
        return false;
    if (!cJSON_GetObjectItemCaseSensitive(entry.json, "like"))
        return read_object(&entry, table, "like", object);

    cJSON *whole = unfold(&entry, 0);
    entry.json = whole;
    bool read = whole && read_object(&entry, table, "like", object);
    cJSON_Delete(whole);
    return read;
}

// Returns the list's items, for the caller to fill, or NULL.
static char *begin_list(const struct recipe_place *place, const struct recipe_key *key,
                        size_t stride, void *target) {
    int32_t count = place_count_entries(place);
    if (count >= 0 && (count < key->fewest || count > key->most)) {
        place_fail(place, "expected %d to %d entries, not %d", key->fewest, key->most, count);
        return NULL;
    }

    char *items = count < 0 ? NULL : recipe_allocate(place->reader, count * stride);
    memcpy(target, &(any_list){items, count}, sizeof(any_list));
    return items;
}

static bool read_collection(const struct recipe_place *place, const struct recipe_key *key,
                            void *target) {
    if (!cJSON_IsObject(place->json))
        return place_fail(place, "expected an object of entries by name, in { }");
    char *item = begin_list(place, key, key->table->size, target);
    for (const cJSON *json = place->json->child; item && json; json = json->next) {
        struct recipe_place entry = place_of_member(place, json->string, json);
        if (recipe_null_is_idle(json))
            return fail_on_entry(&entry, place->json, json->string);
        if (cJSON_IsNull(json))
            continue;
        if (!read_entry(entry, key->table, item))
            return false;
        item += key->table->size;
    }
    return item;
}

static bool read_one(const struct recipe_place *place, const struct recipe_key *key, void *target) {
    if (key->type == RECIPE_COLLECTION)
        return read_collection(place, key, target);
    if (key->type == RECIPE_MAYBE) {
        place_hash(place, "", 0);
        target = *(void **)target = recipe_allocate(place->reader, key->table->size);
    }
    return key->table ? target && read_object(place, key->table, NULL, target)
                      : read_leaf(place, key, target);
}

static bool read_value(const struct recipe_place *place, const struct recipe_key *key,
                       void *target) {
    if (!key->is_list)
        return read_one(place, key, target);
    if (!cJSON_IsArray(place->json))
        return place_fail(place, "expected a list, in [ ]");

    char *items = begin_list(place, key, size_of_one(key), target);
    int index = 0;
    for (const cJSON *json = place->json->child; items && json; json = json->next, index++) {
        struct recipe_place item = place_of_item(place, index, json);
        if (cJSON_IsNull(json))
            return place_fail(&item, "a list cannot hold null");
        place_hash(&item, "", 0);
        if (!read_one(&item, key, items + index * size_of_one(key)))
            return false;
    }
    return items;
}

static bool read_fallback(struct recipe_place place, const struct recipe_key *key, void *target) {
    cJSON *json = cJSON_Parse(key->fallback);
    place.json = json;
    place.is_written = false;
    bool read = json ? read_value(&place, key, target) : FAIL(place.reader->error, OUT_OF_MEMORY);
    cJSON_Delete(json);
    return read;
}

// What a fallback would add to the hash is taken off it. So to write a default is to leave it out,
// and a key that a later version adds changes no world's id.
static bool read_key(const struct recipe_place *object, const struct recipe_key *key,
                     void *target) {
    assert(key->size == (key->is_list ? sizeof(any_list) : size_of_one(key)));
    struct recipe_reader *reader = object->reader;
    struct recipe_place place =
        place_of_member(object, key->name, recipe_member(object->json, key->name));
    if (!place.json && !key->fallback)
        return place_fail(object, "\"%s\" is missing", key->name);

    if (key->fallback && *key->fallback && (!place.json || !key->table)) {
        uint64_t before = reader->hash;
        bool has_default = read_fallback(place, key, target);
        uint64_t added = has_default && place.json ? reader->hash - before : 0;
        reader->hash = before - added;

        // A fallback may name what the recipe has removed, which matters only if it is needed.
        if (!place.json || (!has_default && strcmp(reader->error->text, OUT_OF_MEMORY) == 0))
            return has_default;
    }

    if (!place.json && key->type == RECIPE_NAME && !key->is_list)
        *(int32_t *)target = NO_NAME;
    return !place.json || read_value(&place, key, target);
}

static struct recipe_place top_of(struct recipe_reader *reader, struct error *error) {
    reader->error = error;
    return (struct recipe_place){
        .reader = reader, .json = reader->document->root, .is_written = true};
}

const void *recipe_read(struct recipe_reader *reader, const struct recipe_table *section,
                        struct error *error) {
    struct recipe_place top = top_of(reader, error);
    void *object = recipe_allocate(reader, section->size);
    return object && read_keys(&top, section, object) ? object : NULL;
}

bool recipe_check_sections(const struct recipe_document *document,
                           const struct recipe_table *const *sections, struct error *error) {
    struct recipe_reader reader = {.document = document};
    struct recipe_place top = top_of(&reader, error);
    return check_keys(&top, sections, "base");
}
