// Worlds and places for tests of the generator.
#pragma once

#include "common/hash.h"
#include "server/world/world.h"

// The three presets that differ in where their cities are, in the order of `enum city_layout`.
enum preset { PRESET_MIXED, PRESET_CITY, PRESET_TERRAIN, PRESET_COUNT };

struct world_settings settings_with(enum preset preset);
struct world_settings world_default_settings(void);

// A world of that preset with other settings. Its id takes no account of them.
struct world world_from(const char *seed, struct world_settings settings);

// The world whose seed is a number's text.
struct world numbered_world(int number, struct world_settings settings);

// Likewise, of a recipe's JSON. The recipe lasts until the test ends.
struct world recipe_world(int number, const char *json);

struct place {
    int32_t x, z;
};

// Anywhere but within 200 km of the world's edge.
struct place random_place(struct rng *rng);

// Fails the test if the world seems to have no such biome.
struct place place_in_biome(struct generator *generator, struct rng *rng, const char *biome);

uint64_t hash_of_chunk(const struct chunk *chunk);
