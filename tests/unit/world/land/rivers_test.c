#include "common/basics.h"
#include "common/buffer.h"
#include "server/world/land/biome_map.h"
#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

// A flood over samples 4 m apart, in tiles that are surveyed as the water reaches them.
enum { LEVEL = 2, TILE = 16, TILES = 1024, MIDDLE = TILE * TILES / 2 };
enum water { DRY, RIVER, OPEN, FLOODED };

struct flood {
    struct land *land;
    struct place start;
    uint8_t (*tiles[TILES][TILES])[TILE];
    struct buffer made, queue;
};

static struct flood flood;

// No river is as deep as a lake's middle.
static uint8_t *water_at(int x, int z) {
    static struct ground ground = {.level = LEVEL, .columns = TILE, .rows = TILE};
    static struct biome_map biomes;
    uint8_t(**tile)[TILE] = &flood.tiles[z / TILE][x / TILE];
    if (!*tile) {
        *tile = malloc(TILE * sizeof **tile);
        buffer_put(&flood.made, (void *)&tile, sizeof(void *));
        ground.x = flood.start.x + (x / TILE * TILE - MIDDLE) * (1 << LEVEL);
        ground.z = flood.start.z + (z / TILE * TILE - MIDDLE) * (1 << LEVEL);
        land_sample_biomes(flood.land, &ground, &biomes);
        for (int row = 0; row < TILE; row++)
            for (int column = 0; column < TILE; column++) {
                int32_t height = ground.height[row][column];
                bool open = height < -METRES(8) || biomes.inland[row][column] < 0;
                (*tile)[row][column] = height >= 0 ? DRY : open ? OPEN : RIVER;
            }
    }
    return &(*tile)[z % TILE][x % TILE];
}

static bool floods_to_open_water(void) {
    buffer_put(&flood.queue, &(struct place){MIDDLE, MIDDLE}, sizeof(struct place));
    for (size_t next = 0; next < flood.queue.size / sizeof(struct place); next++) {
        struct place from = ((struct place *)flood.queue.bytes)[next];
        for (int step = 0; step < 9; step++) {
            struct place to = {from.x + step % 3 - 1, from.z + step / 3 - 1};
            uint8_t *water = water_at(to.x, to.z);
            if (*water == OPEN)
                return true;
            if (*water == RIVER) {
                *water = FLOODED;
                buffer_put(&flood.queue, &to, sizeof to);
            }
        }
    }
    return false;
}

static void drain_flood(void) {
    for (size_t i = 0; i < flood.made.size / sizeof(void *); i++) {
        void **tile = ((void ***)flood.made.bytes)[i];
        free(*tile);
        *tile = NULL;
    }
    buffer_free(&flood.made);
    buffer_free(&flood.queue);
}

// The first shallow water inland, along lines drawn at random.
static struct place find_river(struct land *land, struct rng *rng) {
    static struct ground line = {.level = LEVEL, .columns = GROUND_SIDE, .rows = 1};
    static struct biome_map biomes;
    for (int trial = 0; trial < 5000; trial++) {
        struct place place = random_place(rng);
        line.x = place.x & -4;
        line.z = place.z & -4;
        land_sample_biomes(land, &line, &biomes);
        for (int i = 0; i < GROUND_SIDE; i++)
            if (line.height[0][i] < -METRES(1) && biomes.inland[0][i] > PERCENT(2))
                return (struct place){line.x + (i << LEVEL), line.z};
    }
    fail_msg("found no river");
    return (struct place){0};
}

TEST(rivers_run_unbroken_to_the_sea_or_a_lake) {
    struct rng rng = {1};
    struct world_settings settings = world_default_settings();
    for (int seed = 0; seed < 40; seed++) {
        settings.sea_percent = seed % 4 * 20;
        struct world world = numbered_world(seed, settings);
        flood.land = land_create(&world, vector_path_best());
        flood.start = find_river(flood.land, &rng);
        if (!floods_to_open_water())
            fail_msg("seed %d: the river at %d, %d is cut off", seed, flood.start.x, flood.start.z);
        drain_flood();
        land_destroy(flood.land);
    }
}

TEST(the_network_remembered_never_shows) {
    struct rng rng = {2};
    struct world world = numbered_world(1, world_default_settings());
    struct land *land = land_create(&world, vector_path_best());
    struct rivers *narrow = rivers_create(land_params(land), vector_path_best());
    struct rivers *wide = rivers_create(land_params(land), vector_path_best());
    int count = 0;
    for (int walk = 0; walk < 30; walk++) {
        struct place at = random_place(&rng);
        rivers_near(wide, at.x - 20000, at.z - 20000, at.x + 20000, at.z + 20000);
        for (int step = 0; step < 30; step++) {
            at.x += rng_between(&rng, -1000, 1000);
            at.z += rng_between(&rng, -1000, 1000);
            struct reaches ours = rivers_near(narrow, at.x, at.z, at.x, at.z);
            struct reaches theirs = rivers_near(wide, at.x, at.z, at.x, at.z);
            assert_int_equal(ours.count, theirs.count);
            assert_memory_equal(ours.items, theirs.items, ours.count * sizeof *ours.items);
            count += ours.count;
        }
    }
    assert_true(count > 500);
    rivers_destroy(narrow);
    rivers_destroy(wide);
    land_destroy(land);
}

RUN_TESTS(cmocka_unit_test(the_network_remembered_never_shows),
          cmocka_unit_test(rivers_run_unbroken_to_the_sea_or_a_lake))
