// Prints the hashes of some chunks of each preset, on the vector path that the argument numbers.
// It needs few libraries, so that it can be built for another kind of CPU.
#include <inttypes.h>
#include <stdio.h>

#include "common/basics.h"
#include "common/codec/packed.h"
#include "common/hash.h"
#include "server/world/geometry.h"
#include "server/world/names/gazetteer.h"
#include "server/world/recipe.h"

enum { NO_SUCH_PATH = 3, SCATTERED_CHUNKS = 16 };
enum { PLACES_METRES = 12000, FAR_OUT = WORLD_REACH - 2 * PLACES_METRES, LEVELS_WITH_THINGS = 6 };

// Evenly spaced points on the way that a walker at a place looks, starting there.
struct transect {
    int32_t points, spacing;
};

// A city's runs from downtown through the suburbs, and a village's along its road among the fields.
static const struct transect transects[PLACE_KINDS] = {
    [PLACE_CITY] = {8, 250}, [PLACE_VILLAGE] = {4, 150}, [PLACE_LANDMARK] = {1, 0}};

static uint64_t hash_of(const struct chunk *chunk) {
    static struct packed_chunk packed;
    return chunk_pack(chunk, &packed);
}

static uint64_t hash_at(struct generator *generator, struct key key) {
    return hash_of(world_build_chunk(generator, key));
}

// Chunks from all over the world, which between them meet every biome, share one line.
static uint64_t scattered_hash(struct generator *generator, int32_t level) {
    struct rng rng = {(uint64_t)level};
    uint64_t hash = 0;
    for (int i = 0; i < (level ? SCATTERED_CHUNKS / 4 : SCATTERED_CHUNKS); i++) {
        int32_t x = rng_between(&rng, -WORLD_REACH, WORLD_REACH - 1);
        int32_t z = rng_between(&rng, -WORLD_REACH, WORLD_REACH - 1);
        hash = hash_mix(hash ^ hash_at(generator, key_at(level, x, z)));
    }
    return hash;
}

// The counts show that the hash is of more than bare land.
static void print_transect(struct generator *generator, const struct named_place *place) {
    struct transect transect = transects[place->kind];
    struct point start = point_at_metres(place->at[0], 0, place->at[2]);
    uint16_t heading = heading_of_degrees(place->on_foot.yaw);

    uint64_t hash = 0;
    uint32_t buildings = 0, props = 0, ribbons = 0;
    for (int32_t level = 0; level < LEVELS_WITH_THINGS; level++)
        for (int32_t i = 0; i < transect.points; i += 1 << level) {
            struct point at =
                point_moved(start, heading, (int64_t)i * transect.spacing * TICKS_PER_METRE, 0);
            const struct chunk *chunk =
                world_build_chunk(generator, key_at(level, metres_of(at.x), metres_of(at.z)));
            hash = hash_mix(hash ^ hash_of(chunk));
            buildings += chunk->building_count;
            props += chunk->prop_count;
            ribbons += chunk->works.ribbon_count;
        }
    printf("%016" PRIx64 " %u buildings, %u props, %u ribbons: %s\n", hash, buildings, props,
           ribbons, place->name);
}

// A line for the nearest place of each kind.
static void print_places(struct generator *generator, const char *preset, const char *where,
                         int32_t x, int32_t z) {
    struct buffer found = {0};
    world_places_near(generator, x, z, PLACES_METRES, &found);
    const struct named_place *places = (const struct named_place *)found.bytes;

    bool seen[PLACE_KINDS] = {0};
    for (size_t i = 0; i < found.size / sizeof *places; i++) {
        if (seen[places[i].kind])
            continue;

        seen[places[i].kind] = true;
        printf("%s %s-%s ", preset, where, place_kind_names[places[i].kind]);
        print_transect(generator, &places[i]);
    }
    buffer_free(&found);
}

static void print_world(const struct recipe *recipe, enum vector_path path) {
    const char *name = recipe->name;
    struct world world = world_of("sprawl", recipe);
    struct generator *generator = generator_create(&world, path);
    struct spawn spawn = world_spawn(generator);
    printf("%s world %016" PRIx64 "\n", name, world.id);
    printf("%s spawn %d,%d,%d %d,%d\n", name, spawn.at[0], spawn.at[1], spawn.at[2], spawn.yaw,
           spawn.pitch);

    struct location location = world_locate(generator, spawn.at[0], spawn.at[2]);
    const int32_t *place = location.has_city ? location.nearest_city : spawn.at;
    for (int32_t level = 0; level <= MAX_LEVEL; level++) {
        struct key key = key_at(level, place[0], place[2]);
        printf("%s %d/%d/%d %016" PRIx64 "\n", name, level, key.x, key.z, hash_at(generator, key));
        printf("%s %d/scattered %016" PRIx64 "\n", name, level, scattered_hash(generator, level));
    }

    print_places(generator, name, "near", spawn.at[0], spawn.at[2]);
    print_places(generator, name, "far", -FAR_OUT, FAR_OUT);
    generator_destroy(generator);
}

int main(int argc, char **argv) {
    enum vector_path path =
        argc > 1 ? (enum vector_path)strtol(argv[1], NULL, 10) : VECTOR_BASELINE;
    if (path > vector_path_best())
        return NO_SUCH_PATH;

    char name[MAX_RECIPE_NAME];
    for (int i = 0; recipe_preset_name(i, name); i++) {
        struct error error;
        struct recipe *recipe = recipe_of_preset(name, &error);
        if (!recipe)
            fatal(error.text);
        print_world(recipe, path);
        recipe_free(recipe);
    }
    return 0;
}
