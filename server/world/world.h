// The generator's interface. A chunk is a pure function of the world and its key, in integer
// arithmetic, so any thread of any machine makes the same bytes.
#pragma once

#include "common/chunk.h"
#include "common/error.h"
#include "common/vector_path.h"

enum { GENERATOR_VERSION = 2 };

enum city_layout { CITIES_SCATTERED, CITIES_ENDLESS, CITIES_NONE };

// The keys at the top of a recipe that several parts of the generator read.
struct world_settings {
    enum city_layout cities;
    int32_t sea_percent;     // 0 to 90
    int32_t mountain_metres; // 0 to 3000
    int32_t city_percent;    // 0 to 100: how many of the sites fit for a city have one
    int32_t city_metres;     // 500 to 4000: the width of a large city
    int32_t block_metres;    // 56 to 160: the mean distance between streets
    int32_t building_metres; // 12 to 600: the tallest towers
    int32_t park_percent;    // 0 to 100, of blocks
};

// Plain data that never changes, shared by all threads.
struct world {
    uint64_t id;   // a hash of the seed, the recipe and the generator's version
    uint64_t seed; // a hash of the seed's text
    struct world_settings settings;
    const struct recipe *recipe; // borrowed: see recipe.h
};

struct world world_of(const char *seed, const struct recipe *recipe);

// One thread's scratch memory and memos for one world. What it made before never shows.
// NULL if memory ran out.
struct generator *generator_create(const struct world *world, enum vector_path path);
void generator_destroy(struct generator *generator);

// The key is valid. The chunk is the generator's, and lasts until its next call.
const struct chunk *world_build_chunk(struct generator *generator, struct key key);

// The same without its quads, which chunk_encode has no use for.
const struct chunk *world_build_unmeshed(struct generator *generator, struct key key);

// A first view: above a city and facing downtown, or over fine land where there are no cities.
struct spawn {
    int32_t at[3];
    int32_t yaw, pitch;
};

struct spawn world_spawn(struct generator *generator);

// False if the recipe asks for a biome at the spawn, and none was found.
bool world_check_spawn(struct generator *generator, struct spawn spawn, struct error *error);

struct location {
    int32_t ground_y; // the ground's top face, trees and water aside
    const char *biome;
    bool has_city;
    int32_t nearest_city[3];
};

struct location world_locate(struct generator *generator, int32_t x, int32_t z);
