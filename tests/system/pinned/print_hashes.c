// Prints the hashes of some chunks of each preset, on the vector path that the argument numbers.
// It needs few libraries, so that it can be built for another kind of CPU.
#include <inttypes.h>
#include <stdio.h>

#include "common/basics.h"
#include "common/codec/packed.h"
#include "common/hash.h"
#include "server/world/recipe.h"

enum { NO_SUCH_PATH = 3, SCATTERED_CHUNKS = 24 };

static uint64_t hash_at(struct generator *generator, struct key key) {
    static struct packed_chunk packed;
    return chunk_pack(world_build_chunk(generator, key), &packed);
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
