#include "common/recipe/place.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "common/basics.h"

// Each "like" repeats its model, so a small file could ask for much.
enum { MAX_READER_STEPS = 1 << 19 };

struct recipe_memory {
    struct recipe_memory *next;
    max_align_t bytes[];
};

void *recipe_allocate(struct recipe_reader *reader, size_t size) {
    struct recipe_memory *block = calloc(1, sizeof *block + size);
    if (!block) {
        error_set(reader->error, OUT_OF_MEMORY);
        return NULL;
    }
    block->next = reader->memory;
    reader->memory = block;
    return block->bytes;
}

void recipe_memory_free(struct recipe_memory *memory) {
    while (memory) {
        struct recipe_memory *next = memory->next;
        free(memory);
        memory = next;
    }
}

const void *place_keep(const struct recipe_place *place, const void *bytes, size_t size) {
    void *copy = recipe_allocate(place->reader, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

struct recipe_place place_of_item(const struct recipe_place *parent, int index, const cJSON *json) {
    parent->reader->steps++;
    return (struct recipe_place){.reader = parent->reader,
                                 .parent = parent,
                                 .index = index,
                                 .json = json,
                                 .is_written = parent->is_written,
                                 .hash = hash_point(parent->hash, 0, index)};
}

struct recipe_place place_of_member(const struct recipe_place *parent, const char *name,
                                    const cJSON *json) {
    struct recipe_place place = place_of_item(parent, 0, json);
    place.name = name;
    place.hash = XXH3_64bits_withSeed(name, strlen(name), parent->hash);
    return place;
}

void place_hash(const struct recipe_place *place, const void *meaning, size_t size) {
    place->reader->hash += XXH3_64bits_withSeed(meaning, size, place->hash);
}

bool place_fail(const struct recipe_place *place, const char *format, ...) {
    struct error *error = place->reader->error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);

    if (place->parent)
        error_set(error, ": %s", error->text);
    for (const struct recipe_place *step = place; step->parent; step = step->parent)
        if (step->name)
            error_set(error, "%s%.60s%s", step->parent->parent ? "." : "", step->name, error->text);
        else
            error_set(error, "[%d]%s", step->index, error->text);

    while (!place->is_written && place->parent)
        place = place->parent;
    const struct recipe_file *file = recipe_origin(place->reader->document, place->json);
    return FAIL(error, "%s%s: %s", file->is_built_in ? "the built-in " : "",
                path_ending(file->path), error->text);
}

int32_t place_count_entries(const struct recipe_place *place) {
    int32_t count = 0;
    for (const cJSON *member = place->json->child; member; member = member->next) {
        count += !cJSON_IsNull(member);
        place->reader->steps++;
    }

    if (place->reader->steps <= MAX_READER_STEPS)
        return count;
    place_fail(place, "the recipe holds too many values");
    return -1;
}

void explain_absence(const struct recipe_document *document, const cJSON *member,
                     const struct spelling *spelling, struct error *error) {
    if (cJSON_IsNull(member) && !recipe_null_is_idle(member))
        error_set(error, "%s, since %s removes it", error->text,
                  path_ending(recipe_origin(document, member)->path));
    else
        spelling_advise(spelling, error);
}
