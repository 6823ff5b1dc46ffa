// Reads the values that have no table of their own.
#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/recipe/place.h"
#include "common/spelling.h"
#include "common/utf8.h"

static bool read_number(const struct recipe_place *place, const struct recipe_key *key,
                        int32_t *number) {
    double value = cJSON_GetNumberValue(place->json); // NAN if it is none
    if (!(value >= key->min && value <= key->max) || (!key->scale && value != floor(value)))
        return place_fail(place, "expected a %snumber from %.10g to %.10g%s",
                          key->scale ? "" : "whole ", key->min, key->max,
                          cJSON_IsString(place->json) ? ", without quotes" : "");
    *number = (int32_t)lround(value * MAX(key->scale, 1));
    place_hash(place, number, sizeof *number);
    return true;
}

static bool read_numbers(const struct recipe_place *place, const struct recipe_key *key,
                         int32_t *numbers, int count) {
    if (!cJSON_IsArray(place->json) || cJSON_GetArraySize(place->json) != count)
        return place_fail(place, "expected a list of %d numbers", count);
    for (int i = 0; i < count; i++) {
        struct recipe_place item = place_of_item(place, i, cJSON_GetArrayItem(place->json, i));
        if (!read_number(&item, key, &numbers[i]))
            return false;
    }
    return true;
}

static bool read_range(const struct recipe_place *place, const struct recipe_key *key,
                       struct recipe_range *range) {
    int32_t ends[2] = {0};
    if (cJSON_IsNumber(place->json)) {
        for (int i = 0; i < 2; i++) {
            struct recipe_place end = *place;
            end.hash = place_of_item(place, i, NULL).hash;
            if (!read_number(&end, key, &ends[i]))
                return false;
        }
    } else if (!read_numbers(place, key, ends, 2)) {
        return false;
    }

    *range = (struct recipe_range){ends[0], ends[1]};
    return range->low <= range->high || place_fail(place, "expected the lower number first");
}

static bool read_boolean(const struct recipe_place *place, bool *value) {
    *value = cJSON_IsTrue(place->json);
    place_hash(place, value, sizeof *value);
    return cJSON_IsBool(place->json) || place_fail(place, "expected true or false");
}

static bool read_text(const struct recipe_place *place, const struct recipe_key *key,
                      const char **kept) {
    const char *text = cJSON_GetStringValue(place->json);
    if (!text || strlen(text) > (size_t)key->max)
        return place_fail(place, "expected text of at most %.0f bytes", key->max);
    if (!text_is_utf8(text))
        return place_fail(place, "this is not UTF-8; save the file as UTF-8");
    place_hash(place, text, strlen(text));
    return (*kept = place_keep(place, text, strlen(text) + 1));
}

static bool read_colour(const struct recipe_place *place, uint32_t *colour) {
    enum { DIGITS = 6 };
    const char *text = cJSON_GetStringValue(place->json);
    if (!text || *text++ != '#' || strspn(text, "0123456789abcdefABCDEF") != DIGITS || text[DIGITS])
        return place_fail(place, "expected a colour, such as \"#ffcc00\"");
    *colour = (uint32_t)strtoul(text, NULL, 16);
    place_hash(place, colour, sizeof *colour);
    return true;
}

// The names that a key may take, in the order of their numbers.
struct name_cursor {
    const char *const *listed;
    int32_t listed_count, number;
    const cJSON *entry; // the next, if they are a collection's in the document
};

static struct name_cursor names_of(const struct recipe_reader *reader,
                                   const struct recipe_key *key) {
    struct name_cursor cursor = {.listed = key->words, .number = -1};
    if (key->words) {
        while (key->words[cursor.listed_count])
            cursor.listed_count++;
        return cursor;
    }

    for (const struct recipe_names *list = reader->numbered; list && list->collection; list++)
        if (strcmp(list->collection, key->among) == 0)
            return (struct name_cursor){list->names, list->count, -1, NULL};

    const cJSON *collection = recipe_collection(reader->document, key->among);
    cursor.entry = collection ? collection->child : NULL;
    return cursor;
}

static const char *next_name(struct name_cursor *cursor) {
    while (cursor->number + 1 < cursor->listed_count)
        if (cursor->listed[++cursor->number])
            return cursor->listed[cursor->number];

    while (cursor->entry) {
        const cJSON *entry = cursor->entry;
        cursor->entry = entry->next;
        if (!cJSON_IsNull(entry)) {
            cursor->number++;
            return entry->string;
        }
    }
    return NULL;
}

// The member of the key's collection, which is null if it was removed.
static const cJSON *member_named(const struct recipe_reader *reader, const struct recipe_key *key,
                                 const char *name) {
    return key->among ? cJSON_GetObjectItem(recipe_collection(reader->document, key->among), name)
                      : NULL;
}

static void explain_unknown(const struct recipe_reader *reader, const struct recipe_key *key,
                            const char *typed, struct error *error) {
    struct spelling spelling = {.typed = typed};
    struct name_cursor cursor = names_of(reader, key);
    for (const char *name; (name = next_name(&cursor));)
        spelling_offer(&spelling, name);
    if (key->words) {
        spelling_fail(&spelling, "choice", error);
        return;
    }
    if (strcmp(key->among, "blocks") == 0 &&
        cJSON_IsObject(recipe_member(recipe_collection(reader->document, "materials"), typed))) {
        error_set(error,
                  "\"%s\" is a material, but no block; add one that is \"like\" it, with "
                  "\"block\": true",
                  typed);
        return;
    }

    error_set(error, "unknown name \"%.60s\" among the %s", typed, key->among);
    explain_absence(reader->document, member_named(reader, key, typed), &spelling, error);
}

// Returns the name as it is rightly spelled, or NULL.
static const char *find_name(const struct recipe_place *place, const struct recipe_key *key,
                             const char *typed, int32_t *number) {
    struct name_cursor cursor = names_of(place->reader, key);
    for (const char *name; (name = next_name(&cursor));)
        if (same_name(name, typed)) {
            *number = cursor.number;
            return name;
        }

    struct error cause;
    explain_unknown(place->reader, key, typed, &cause);
    place_fail(place, "%s", cause.text);
    return NULL;
}

static bool read_name(const struct recipe_place *place, const struct recipe_key *key,
                      int32_t *number) {
    if (!cJSON_IsString(place->json))
        return place_fail(place, "expected a name, in quotes");
    const char *name = find_name(place, key, place->json->valuestring, number);
    if (name)
        place_hash(place, name, strlen(name));
    return name;
}

static bool read_weights(const struct recipe_place *place, const struct recipe_key *key,
                         struct recipe_weights *weights) {
    static const struct recipe_key weight_key = {.max = MAX_RECIPE_WEIGHT};
    if (!cJSON_IsObject(place->json))
        return place_fail(place, "expected names with weights, such as {\"a\": 3, \"b\": 1}");
    int32_t count = place_count_entries(place);
    struct recipe_weight *items =
        count < 0 ? NULL : recipe_allocate(place->reader, count * sizeof *items);
    if (!items)
        return false;

    *weights = (struct recipe_weights){.items = items};
    for (const cJSON *json = place->json->child; json; json = json->next) {
        struct recipe_place entry = place_of_member(place, json->string, json);
        bool is_off = cJSON_IsNull(json) || cJSON_GetNumberValue(json) == 0;
        if (is_off && cJSON_IsNull(member_named(place->reader, key, json->string)))
            continue;
        int32_t number;
        if (!find_name(&entry, key, json->string, &number))
            return false;
        if (is_off)
            continue;

        struct recipe_weight *item = &items[weights->count++];
        item->number = number;
        if (!read_number(&entry, &weight_key, &item->weight))
            return false;
        weights->total += item->weight;
    }

    if (key->most && weights->count > key->most)
        return place_fail(place, "expected at most %d weights above zero", key->most);
    return weights->count >= key->fewest || place_fail(place, "expected a weight above zero");
}

// The path is no part of the meaning: whoever opens the file hashes what it holds.
static bool read_file(const struct recipe_place *place, struct recipe_file *file) {
    const char *name = cJSON_GetStringValue(place->json);
    if (!name || !*name)
        return place_fail(place, "expected a file's name");

    const struct recipe_file *origin = recipe_origin(place->reader->document, place->json);
    char path[MAX_RECIPE_PATH];
    struct error cause;
    if (!recipe_path_beside(origin->path, name, path, &cause))
        return place_fail(place, "%s", cause.text);
    *file = (struct recipe_file){place_keep(place, path, strlen(path) + 1), origin->is_built_in};
    return file->path;
}

static bool read_heights(const struct recipe_place *place, struct recipe_heights *heights) {
    const struct recipe_source *source = &place->reader->document->source;
    struct recipe_file file = {0};
    struct error cause;
    if (!read_file(place, &file))
        return false;
    if (!source->read_heights)
        return place_fail(place,
                          "pictures cannot be read here; `sprawl pack` makes a pack of a recipe");
    if (!source->read_heights(source->context, file.path, heights, &cause))
        return place_fail(place, "%s: %s", path_ending(file.path), cause.text);

    uint16_t *samples = (uint16_t *)heights->samples;
    size_t size = (size_t)heights->width * heights->height * sizeof *samples;
    place_hash(place, &heights->width, sizeof heights->width);
    place_hash(place, samples, size);
    heights->samples = place_keep(place, samples, size);
    free(samples);
    return heights->samples;
}

bool read_leaf(const struct recipe_place *place, const struct recipe_key *key, void *target) {
    switch (key->type) {
    case RECIPE_NUMBER:
        return read_number(place, key, target);
    case RECIPE_NUMBERS:
        return read_numbers(place, key, target, (int)(key->size / sizeof(int32_t)));
    case RECIPE_RANGE:
        return read_range(place, key, target);
    case RECIPE_BOOLEAN:
        return read_boolean(place, target);
    case RECIPE_TEXT:
        return read_text(place, key, target);
    case RECIPE_COLOUR:
        return read_colour(place, target);
    case RECIPE_NAME:
        return read_name(place, key, target);
    case RECIPE_WEIGHTS:
        return read_weights(place, key, target);
    case RECIPE_FILE:
        return read_file(place, target);
    default:
        return read_heights(place, target);
    }
}
