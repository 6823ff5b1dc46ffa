#include "tests/support/random_recipe.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define FILE_NAME "drawn.json"

struct drawing {
    struct rng rng;
    const struct recipe_document *base;
    int percent;  // of the keys are drawn
    int tendency; // -1 or 1 if numbers are all at one end, and else 0
    char new_name[MAX_RECIPE_NAME];
};

static cJSON *draw_object(struct drawing *drawing, const struct recipe_table *table,
                          const cJSON *base);

static bool chance(struct drawing *drawing, int percent) {
    return rng_between(&drawing->rng, 0, 99) < percent;
}

static double draw_between(struct drawing *drawing, double low, double high, int32_t scale) {
    if (drawing->tendency)
        return drawing->tendency < 0 ? low : high;
    if (chance(drawing, 70))
        return chance(drawing, 50) ? low : high;
    double number = low + (high - low) * rng_between(&drawing->rng, 0, 1000) / 1000;
    return scale ? MIN(number, high) : (double)(int64_t)number;
}

static cJSON *draw_numbers(struct drawing *drawing, const struct recipe_key *key, int count) {
    double numbers[16] = {0};
    assert_true(count <= (int)COUNT_OF(numbers));
    for (int i = 0; i < count; i++)
        numbers[i] = draw_between(drawing, key->min, key->max, key->scale);
    if (key->type == RECIPE_RANGE && numbers[0] > numbers[1])
        numbers[0] = key->min;
    return cJSON_CreateDoubleArray(numbers, count);
}

static bool is_art(const char *collection) {
    return strcmp(collection, "materials") == 0 || strcmp(collection, "models") == 0;
}

// NULL if there is none.
static const char *draw_name(struct drawing *drawing, const struct recipe_key *key) {
    const char *names[2 * MAX_RECIPE_MEMBERS];
    int count = 0;
    for (const char *const *word = key->words; word && *word; word++)
        names[count++] = *word;

    bool is_block = key->among && strcmp(key->among, "blocks") == 0;
    const cJSON *entry,
        *collection = key->among
                          ? recipe_collection(drawing->base, is_block ? "materials" : key->among)
                          : NULL;
    cJSON_ArrayForEach(entry, collection) {
        if (cJSON_IsObject(entry) && (!is_block || cJSON_IsTrue(recipe_member(entry, "block"))))
            names[count++] = entry->string;
    }

    // Or the first entry that draw_collection adds.
    if (collection && chance(drawing, 20) && !is_block && !is_art(key->among)) {
        snprintf(drawing->new_name, sizeof drawing->new_name, "drawn_%d", count);
        return drawing->new_name;
    }
    return count ? names[rng_between(&drawing->rng, 0, count - 1)] : NULL;
}

static cJSON *draw_weights(struct drawing *drawing, const struct recipe_key *key,
                           const cJSON *base) {
    cJSON *weights = cJSON_CreateObject();
    for (int i = rng_between(&drawing->rng, key->fewest, 4); i > 0; i--) {
        const char *name = draw_name(drawing, key);
        if (name && !cJSON_HasObjectItem(weights, name))
            cJSON_AddNumberToObject(weights, name, draw_between(drawing, 1, MAX_RECIPE_WEIGHT, 0));
    }

    const cJSON *old, *removed = chance(drawing, 50) ? base : NULL;
    cJSON_ArrayForEach(old, removed) {
        if (!cJSON_HasObjectItem(weights, old->string))
            cJSON_AddNullToObject(weights, old->string);
    }
    return weights;
}

static cJSON *draw_collection(struct drawing *drawing, const struct recipe_key *key,
                              const cJSON *base) {
    cJSON *entries = cJSON_CreateObject();
    const cJSON *old;
    cJSON_ArrayForEach(old, base) {
        if (cJSON_IsObject(old))
            cJSON_AddItemToObject(entries, old->string, draw_object(drawing, key->table, old));
    }

    // Now and then it is filled to its limit.
    int count = cJSON_GetArraySize(entries);
    int wanted = chance(drawing, 10) ? key->most : MAX(count + 1, key->fewest);
    for (; count < MIN(wanted, key->most); count++) {
        char name[MAX_RECIPE_NAME];
        snprintf(name, sizeof name, "drawn_%d", count);
        cJSON_AddItemToObject(entries, name, draw_object(drawing, key->table, NULL));
    }
    return entries;
}

static cJSON *draw_one(struct drawing *drawing, const struct recipe_key *key, const cJSON *base) {
    char text[MAX_RECIPE_PATH] = "";
    const char *name;
    switch (key->type) {
    case RECIPE_NUMBER:
        return cJSON_CreateNumber(draw_between(drawing, key->min, key->max, key->scale));
    case RECIPE_NUMBERS:
    case RECIPE_RANGE:
        return draw_numbers(drawing, key,
                            key->type == RECIPE_RANGE ? 2 : key->size / sizeof(int32_t));
    case RECIPE_BOOLEAN:
        return cJSON_CreateBool(chance(drawing, 50));
    case RECIPE_TEXT:
        memset(text, 'W', (size_t)draw_between(drawing, 0, key->max, 0));
        return cJSON_CreateString(text);
    case RECIPE_COLOUR:
        snprintf(text, sizeof text, "#%06x", (unsigned)draw_between(drawing, 0, 0xffffff, 0));
        return cJSON_CreateString(text);
    case RECIPE_NAME:
        name = draw_name(drawing, key);
        return name ? cJSON_CreateString(name) : cJSON_CreateNull();
    case RECIPE_WEIGHTS:
        return draw_weights(drawing, key, base);
    case RECIPE_FILE:
    case RECIPE_HEIGHTS:
        snprintf(text, sizeof text, "%d", rng_between(&drawing->rng, 0, 1000));
        return cJSON_CreateString(text);
    case RECIPE_COLLECTION:
        return draw_collection(drawing, key, base);
    default:
        return draw_object(drawing, key->table, base);
    }
}

static cJSON *draw_value(struct drawing *drawing, const struct recipe_key *key, const cJSON *base) {
    if (key->fallback && !*key->fallback && chance(drawing, 30))
        return cJSON_CreateNull();
    if (!key->is_list)
        return draw_one(drawing, key, base);

    cJSON *list = cJSON_CreateArray();
    for (int i = (int)draw_between(drawing, key->fewest, key->most, 0); i > 0; i--)
        cJSON_AddItemToArray(list, draw_one(drawing, key, NULL));
    return list;
}

// The catalogue has a fuzzer of its own, and needs real files.
static bool names_art(const struct recipe_table *table) {
    for (const struct recipe_key *key = table->keys; key->name; key++)
        if (key->type == RECIPE_FILE)
            return true;
    return false;
}

static void draw_keys(struct drawing *drawing, const struct recipe_table *table, const cJSON *base,
                      cJSON *object) {
    for (const struct recipe_key *key = table->keys; key->name; key++) {
        const cJSON *old = recipe_member(base, key->name);
        bool is_needed = !old && (!key->fallback || key->fewest);
        bool holds_keys = key->table && !key->is_list && key->type != RECIPE_MAYBE;
        if ((!key->table || !names_art(key->table)) &&
            (is_needed || holds_keys || chance(drawing, drawing->percent)))
            cJSON_AddItemToObject(object, key->name, draw_value(drawing, key, old));
    }
}

static cJSON *draw_object(struct drawing *drawing, const struct recipe_table *table,
                          const cJSON *base) {
    cJSON *object = cJSON_CreateObject();
    draw_keys(drawing, table, base, object);
    return object;
}

// A picture's name is its seed. It has cliffs from black to white.
static bool draw_heights(void *context, const char *path, struct recipe_heights *heights,
                         struct error *error) {
    (void)context, (void)error;
    struct rng rng = {strtoull(path, NULL, 10)};
    heights->width = 1 << rng_between(&rng, 0, 7);
    heights->height = rng_between(&rng, 1, 100);
    uint16_t *samples = or_exit(calloc(heights->width * heights->height, sizeof *samples));
    for (int i = 0; i < heights->width * heights->height; i++)
        samples[i] = rng_bits(&rng) % 2 ? UINT16_MAX : 0;
    heights->samples = samples;
    return true;
}

static struct recipe *compile(const cJSON *json, struct error *error) {
    char *text = or_exit(cJSON_PrintUnformatted(json));
    struct recipe_document document = {.source.read_heights = draw_heights};
    struct recipe *recipe = recipe_add_text(&document, FILE_NAME, text, strlen(text), error)
                                ? recipe_compile(&document, error)
                                : NULL;
    recipe_document_free(&document);
    free(text);
    return recipe;
}

// Keys within their ranges may still not go together. This takes out what an error's path leads to,
// or else any key at the top.
static void withdraw(cJSON *json, const struct error *error, struct rng *rng) {
    const char *path = strchrnul(error->text, ':');
    assert_true(*path);

    cJSON *parent = json, *blamed = NULL;
    for (path++; *path == ' ' || *path == '.';) {
        char name[MAX_RECIPE_NAME];
        path++;
        path += snprintf(name, sizeof name, "%.*s", (int)strcspn(path, ".[: "), path);
        cJSON *member = cJSON_GetObjectItem(blamed ?: json, name);
        if (!member)
            break;
        parent = blamed ?: json;
        blamed = member;
    }

    int count = cJSON_GetArraySize(json);
    if (count == 1)
        fail_msg("%s", error->text);
    blamed = blamed ?: cJSON_GetArrayItem(json, rng_between(rng, 1, count - 1));
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, blamed));
}

static int count_values(const cJSON *json) {
    int count = !cJSON_IsObject(json) && !cJSON_IsArray(json);
    for (const cJSON *member = json->child; member; member = member->next)
        count += count_values(member);
    return count;
}

static cJSON *draw_recipe(struct rng *rng) {
    char preset[MAX_RECIPE_NAME];
    while (!recipe_preset_name(rng_between(rng, 0, 15), preset)) {
    }
    struct error error;
    struct recipe_document base = {0};
    assert_true(recipe_add_preset(&base, preset, &error));

    struct drawing drawing = {{rng_bits(rng)}, &base, .percent = 100};
    drawing.percent = (int[]){5, 30, 100}[rng_between(rng, 0, 2)];
    drawing.tendency = (int[]){-1, 0, 0, 1}[rng_between(rng, 0, 3)];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "base", preset);
    for (const struct recipe_table *const *section = recipe_sections; *section; section++)
        draw_keys(&drawing, *section, base.root, json);
    recipe_document_free(&base);
    return json;
}

static void check_chunk(struct generator *generator, struct generator *twin, struct key key) {
    const struct chunk *chunk = world_build_chunk(generator, key);
    uint64_t hash = hash_of_chunk(chunk);

    struct error error;
    struct buffer wire = {0};
    struct chunk_encoder *encoder = or_exit(chunk_encoder_create());
    struct chunk_decoder decoder = {.catalogue = chunk->catalogue};
    chunk_encode(encoder, chunk, &wire);
    assert_false(wire.failed);
    struct chunk *decoded = chunk_decode(&decoder, wire.bytes, wire.size, &(size_t){0}, &error);
    if (!decoded)
        fail_msg("chunk %d/%d/%d: %s", key.level, key.x, key.z, error.text);
    free(decoded);
    chunk_decoder_free(&decoder);
    chunk_encoder_destroy(encoder);
    buffer_free(&wire);

    if (hash_of_chunk(world_build_chunk(twin, key)) != hash)
        fail_msg("chunk %d/%d/%d does not repeat", key.level, key.x, key.z);
}

// The twin takes another vector path, and has not looked for the spawn, so its memos are others.
static void check_world(const struct world *world, struct rng *rng) {
    struct generator *generator = or_exit(generator_create(world, vector_path_best()));
    struct generator *twin = or_exit(generator_create(world, VECTOR_BASELINE));
    struct spawn spawn = world_spawn(generator);
    struct location location = world_locate(generator, spawn.at[0], spawn.at[2]);
    const int32_t *centre = location.has_city ? location.nearest_city : spawn.at;

    for (int32_t level = 0; level <= MAX_LEVEL; level += 1 + level / 4) {
        check_chunk(generator, twin, key_at(level, centre[0], centre[2]));

        int32_t reach = world->settings.city_metres;
        int32_t x = centre[0] + rng_between(rng, -reach, reach);
        check_chunk(generator, twin, key_at(level, x, centre[2] + rng_between(rng, -reach, reach)));

        struct place far = random_place(rng);
        check_chunk(generator, twin, key_at(level, far.x, far.z));
    }
    generator_destroy(twin);
    generator_destroy(generator);
}

// Models may be specks or giants, flat, and far from their origins.
static void resize_models(struct catalogue *catalogue, struct rng *rng) {
    enum { LONGEST = MAX_MODEL_METRES * FINE_PER_METRE };
    static const int16_t ends[] = {-LONGEST, -FINE_PER_METRE, 0, 0, 1, FINE_PER_METRE, LONGEST};
    for (uint32_t i = 0; i < catalogue->model_count; i++) {
        struct model_info *model = &catalogue->models[i];
        for (int axis = 0; axis < 3; axis++) {
            int low = rng_between(rng, 0, COUNT_OF(ends) - 1);
            model->min[axis] = ends[low];
            model->max[axis] = ends[rng_between(rng, low, COUNT_OF(ends) - 1)];
        }
        model->reach = (int16_t)ceil(
            hypot(MAX(-model->min[0], model->max[0]), MAX(-model->min[2], model->max[2])));
    }
}

int check_random_recipe(uint64_t seed) {
    struct rng rng = {seed};
    cJSON *json = draw_recipe(&rng);
    struct error error;
    struct recipe *recipe;
    while (!(recipe = compile(json, &error)))
        withdraw(json, &error, &rng);

    char *text = getenv("PRINT_RECIPES") ? cJSON_PrintUnformatted(json) : NULL;
    if (text)
        fprintf(stderr, "%s\n", text);
    free(text);

    static struct catalogue resized;
    if (seed % 3 == 2) {
        resized = *recipe->catalogue;
        resize_models(&resized, &rng);
        recipe->catalogue = &resized;
    }

    char text_of_seed[sizeof "18446744073709551615"];
    snprintf(text_of_seed, sizeof text_of_seed, "%" PRIu64, seed);
    struct world world = world_of(text_of_seed, recipe);
    check_world(&world, &rng);
    recipe_free(recipe);
    int count = count_values(json);
    cJSON_Delete(json);
    return count;
}
