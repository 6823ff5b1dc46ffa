// Making and encoding chunks, with no server around it.
#include <pthread.h>
#include <zstd.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/world/recipe.h"
#include "tests/bench/bench.h"

// Chunks come in patches, as clients ask for them: neighbours share a region's plan.
enum { PATCHES = 150, PATCH_SIDE = 4, CHUNKS = PATCHES * PATCH_SIDE * PATCH_SIDE };
enum { REACH = 1000000, COLD_SIDE = 4 };

struct maker {
    struct generator *generator;
    struct chunk_encoder *encoder;
    struct buffer wire;
    const struct chunk *chunk;
    double build_us, encode_us;
};

static struct maker maker_create(const struct world *world, enum vector_path path) {
    return (struct maker){.generator = generator_create(world, path),
                          .encoder = or_exit(chunk_encoder_create())};
}

static void maker_destroy(struct maker *maker) {
    generator_destroy(maker->generator);
    chunk_encoder_destroy(maker->encoder);
    buffer_free(&maker->wire);
}

// Returns the CPU time that it took.
static double make(struct maker *maker, struct key key) {
    double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
    maker->chunk = world_build_unmeshed(maker->generator, key);
    double built = microseconds(CLOCK_THREAD_CPUTIME_ID);
    maker->wire.size = 0;
    chunk_encode(maker->encoder, maker->chunk, &maker->wire);
    double end = microseconds(CLOCK_THREAD_CPUTIME_ID);
    maker->build_us += built - start;
    maker->encode_us += end - built;
    return end - start;
}

static struct key draw_key(struct rng *rng, int level) {
    int32_t x = rng_between(rng, -REACH, REACH);
    return key_at(level, x, rng_between(rng, -REACH, REACH));
}

static void draw_land(const struct world *world, struct rng *rng, struct key keys[CHUNKS]) {
    struct generator *generator = generator_create(world, vector_path_best());
    for (int count = 0; count < CHUNKS;) {
        struct key corner = draw_key(rng, 0);
        for (int i = 0; i < PATCH_SIDE * PATCH_SIDE && count < CHUNKS; i++) {
            struct key key = {0, corner.x + i % PATCH_SIDE, corner.z + i / PATCH_SIDE};
            int32_t x = key_origin_x(key) + CHUNK_CELLS / 2,
                    z = key_origin_z(key) + CHUNK_CELLS / 2;
            if (world_locate(generator, x, z).ground_y > 0)
                keys[count++] = key;
        }
    }
    generator_destroy(generator);
}

// The usual form of a greedy mesh: six bits to a coordinate or size, and the block above them.
static size_t eight_byte_quads_through_zstd(const struct chunk *chunk) {
    static uint64_t words[QUAD_GROUPS * MAX_GROUP_QUADS];
    static uint8_t compressed[ZSTD_COMPRESSBOUND(sizeof words)];
    size_t count = 0;
    for (const struct quads *quads = chunk->quads; quads < chunk->quads + QUAD_GROUPS; quads++)
        for (uint32_t i = 0; i < quads->count; i++)
            words[count++] = (uint64_t)quads->block[i] << 32 | (quads->height[i] - 1) << 24 |
                             (quads->width[i] - 1) << 18 | quads->z[i] << 12 |
                             (quads->y[i] & 63) << 6 | quads->x[i];
    return ZSTD_compress(compressed, sizeof compressed, words, count * sizeof *words, 1);
}

static void measure_sizes(const struct world *world, const struct key *keys, cJSON *results) {
    struct maker maker = maker_create(world, vector_path_best());
    struct chunk_decoder decoder = {0};
    double wire = 0, plain = 0, packed = 0, quads = 0, decode_us = 0;
    for (int i = 0; i < CHUNKS; i++) {
        make(&maker, keys[i]);
        size_t memory;
        double start = microseconds(CLOCK_THREAD_CPUTIME_ID);
        struct chunk *meshed = or_exit(
            chunk_decode(&decoder, maker.wire.bytes, maker.wire.size, &memory, &(struct error){0}));
        decode_us += microseconds(CLOCK_THREAD_CPUTIME_ID) - start;
        wire += (double)maker.wire.size;
        plain += (double)eight_byte_quads_through_zstd(meshed);
        quads += chunk_quad_count(meshed);
        free(meshed);

        struct chunk land = *maker.chunk;
        land.building_count = land.prop_count = land.lawn_count = 0;
        land.works = (struct works){0};
        maker.wire.size = 0;
        chunk_encode(maker.encoder, &land, &maker.wire);
        packed += (double)maker.wire.size;
    }
    record(results, "wire_bytes", wire / CHUNKS);
    record(results, "wire_bytes_of_land", packed / CHUNKS);
    record(results, "eight_byte_quads_zstd_bytes", plain / CHUNKS);
    record(results, "quads", quads / CHUNKS);
    record(results, "decode_us", decode_us / CHUNKS);
    chunk_decoder_free(&decoder);
    maker_destroy(&maker);
}

static void measure_paths(const struct world *world, const struct key *keys, cJSON *results) {
    for (int path = vector_path_best(); path >= VECTOR_BASELINE; path--) {
        struct maker maker = maker_create(world, path);
        for (int i = 0; i < CHUNKS; i++)
            make(&maker, keys[i]);
        cJSON *times = cJSON_AddObjectToObject(results, vector_path_name(path));
        record(times, "build_us", maker.build_us / CHUNKS);
        record(times, "encode_us", maker.encode_us / CHUNKS);
        maker_destroy(&maker);
    }
}

struct shift {
    const struct world *world;
    const struct key *keys;
    _Atomic int next;
};

static void *work(void *context) {
    struct shift *shift = context;
    struct maker maker = maker_create(shift->world, vector_path_best());
    for (int i; (i = shift->next++) < CHUNKS;)
        make(&maker, shift->keys[i]);
    maker_destroy(&maker);
    return NULL;
}

static double chunks_per_second(const struct world *world, const struct key *keys, bool helped) {
    double best = 0;
    for (int round = 0; round < 3; round++) {
        struct shift shift = {.world = world, .keys = keys};
        double start = microseconds(CLOCK_MONOTONIC);
        pthread_t helper;
        if (helped && pthread_create(&helper, NULL, work, &shift) != 0)
            abort();
        work(&shift);
        if (helped)
            pthread_join(helper, NULL);
        best = fmax(best, CHUNKS * 1e6 / (microseconds(CLOCK_MONOTONIC) - start));
    }
    return best;
}

// By a maker that remembers nothing. The quicker of two counts, so that a stall of the machine is
// not taken for a slow chunk.
static double make_cold(const struct world *world, struct key key) {
    double quickest = INFINITY;
    for (int round = 0; round < 2; round++) {
        struct maker maker = maker_create(world, vector_path_best());
        quickest = fmin(quickest, make(&maker, key));
        maker_destroy(&maker);
    }
    return quickest;
}

// Half of the keys lie at the spawn, where the towers are.
static double slowest_cold_chunk(const char *seed, const char *preset, struct rng *rng) {
    struct recipe *recipe = or_exit(recipe_of_preset(preset, &(struct error){0}));
    struct world world = world_of(seed, recipe);
    struct generator *generator = or_exit(generator_create(&world, vector_path_best()));
    struct spawn spawn = world_spawn(generator);
    generator_destroy(generator);

    double slowest = 0;
    for (int level = 0; level <= MAX_LEVEL; level++) {
        struct key centre = key_at(level, spawn.at[0], spawn.at[2]);
        for (int i = 0; i < COLD_SIDE * COLD_SIDE; i++) {
            struct key near = {level, centre.x + i % COLD_SIDE - COLD_SIDE / 2,
                               centre.z + i / COLD_SIDE - COLD_SIDE / 2};
            slowest = fmax(slowest, make_cold(&world, near));
            slowest = fmax(slowest, make_cold(&world, draw_key(rng, level)));
        }
    }
    recipe_free(recipe);
    return slowest;
}

static void measure_cold_chunks(const char *seed, struct rng *rng, cJSON *results) {
    static const char *const presets[] = {"mixed",       "city",   "terrain",
                                          "archipelago", "desert", "alpine"};
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        record(results, presets[i], slowest_cold_chunk(seed, presets[i], rng));
}

bool measure_chunks(struct bench *bench) {
    static struct key keys[CHUNKS];
    const char *seed = world_options_value(&bench->world, "seed");
    if (!seed)
        return FAIL(&bench->error, "this measure needs --seed");
    struct recipe *recipe = or_exit(recipe_of_preset(DEFAULT_PRESET, &bench->error));
    struct world world = world_of(seed, recipe);
    cJSON *results = bench->results;
    draw_land(&world, &bench->rng, keys);
    measure_sizes(&world, keys, results);
    measure_paths(&world, keys, cJSON_AddObjectToObject(results, "paths"));
    record(results, "one_worker_per_s", chunks_per_second(&world, keys, false));
    record(results, "two_workers_per_s", chunks_per_second(&world, keys, true));
    measure_cold_chunks(seed, &bench->rng, cJSON_AddObjectToObject(results, "slowest_cold_us"));
    recipe_free(recipe);
    return true;
}
