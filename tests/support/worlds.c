#include "tests/support/worlds.h"

#include <stdio.h>
#include <string.h>

#include "common/codec/packed.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"

static const struct recipe *recipe_with(enum city_layout cities) {
    static const char *const presets[] = {"mixed", "city", "terrain"};
    static const struct recipe *recipes[3];
    struct error error;
    if (!recipes[cities] && !(recipes[cities] = recipe_of_preset(presets[cities], &error)))
        fail_msg("%s", error.text);
    return recipes[cities];
}

struct world_settings settings_with(enum preset preset) {
    return recipe_with((enum city_layout)preset)->settings;
}

struct world_settings world_default_settings(void) {
    return settings_with(PRESET_MIXED);
}

struct world world_from(const char *seed, struct world_settings settings) {
    struct world world = world_of(seed, recipe_with(settings.cities));
    world.settings = settings;
    return world;
}

struct world numbered_world(int number, struct world_settings settings) {
    char seed[16];
    snprintf(seed, sizeof seed, "%d", number);
    return world_from(seed, settings);
}

struct world recipe_world(int number, const char *json) {
    static struct buffer kept;
    struct error error;
    struct recipe_document document = {0};
    struct recipe *recipe = NULL;
    if (!recipe_add_text(&document, "test.json", json, strlen(json), &error) ||
        !(recipe = recipe_compile(&document, &error)))
        fail_msg("%s", error.text);
    recipe_document_free(&document);
    buffer_put(&kept, &recipe->memory, sizeof(void *));

    char seed[16];
    snprintf(seed, sizeof seed, "%d", number);
    return world_of(seed, recipe);
}

struct place random_place(struct rng *rng) {
    const int32_t reach = WORLD_REACH - 200000;
    int32_t x = rng_between(rng, -reach, reach);
    return (struct place){x, rng_between(rng, -reach, reach)};
}

struct place place_in_biome(struct generator *generator, struct rng *rng, const char *biome) {
    for (int trial = 0; trial < 20000; trial++) {
        struct place place = random_place(rng);
        if (!strcmp(world_locate(generator, place.x, place.z).biome, biome))
            return place;
    }
    fail_msg("found no %s", biome);
    return (struct place){0};
}

uint64_t hash_of_chunk(const struct chunk *chunk) {
    static struct packed_chunk packed;
    struct error error;
    if (!chunk_check(chunk, &error))
        fail_msg("chunk %d/%d/%d: %s", chunk->key.level, chunk->key.x, chunk->key.z, error.text);
    return chunk_pack(chunk, &packed);
}
