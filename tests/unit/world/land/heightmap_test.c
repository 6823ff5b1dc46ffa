#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/world/land/heightmap.h"
#include "server/world/land/land.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { SIDE = 64, WEST = -3072, NORTH = 1024, METRES_WIDE = 4096, LOW = 100, HIGH = 900 };

static uint16_t samples[SIDE][SIDE];
static struct heightmap map;
static struct ground ground;

// The terrain preset over `samples`.
static struct world world_over(int seed, int32_t metres, int32_t low, int32_t high) {
    static struct recipe recipe;
    static struct land_recipe land;
    map = (struct heightmap){{SIDE, SIDE, (const uint16_t *)samples},
                             {WEST, NORTH, WEST + metres, NORTH + metres},
                             METRES(low),
                             METRES(high),
                             1000};
    struct world world = numbered_world(seed, settings_with(PRESET_TERRAIN));
    recipe = *world.recipe;
    land = *recipe.land;
    land.heightmap = &map;
    recipe.land = &land;
    world.recipe = &recipe;
    return world;
}

static void paint(uint16_t (*grey)(int column, int row)) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            samples[row][column] = grey(column, row);
}

static uint16_t white_north_east(int column, int row) {
    return column >= SIDE / 2 && row < SIDE / 2 ? UINT16_MAX : 0;
}

static uint16_t tilted(int column, int row) {
    return (uint16_t)(700 * column + 300 * row);
}

static uint16_t dome(int column, int row) {
    return (uint16_t)(UINT16_MAX * sin(M_PI * (column + 0.5) / SIDE) *
                      sin(M_PI * (row + 0.5) / SIDE));
}

static uint16_t speckled(int column, int row) {
    return (uint16_t)hash_point(0, column, row);
}

static int32_t sampled(struct land *land, int32_t level, int32_t x, int32_t z) {
    ground_place(&ground, level, x, z, 1, 1);
    land_sample(land, &ground);
    return ground.height[0][0];
}

TEST(black_and_white_are_low_and_high_with_north_at_the_top) {
    paint(white_north_east);
    for (int seed = 0; seed < 4; seed++) {
        struct world world = world_over(seed, METRES_WIDE, LOW, HIGH);
        struct generator *generator = generator_create(&world, vector_path_best());
        struct rng rng = {seed};
        for (int trial = 0; trial < 100; trial++) {
            int32_t x = rng_between(&rng, 0, METRES_WIDE - 1);
            int32_t z = rng_between(&rng, 0, METRES_WIDE - 1);
            if (MIN(abs(x - METRES_WIDE / 2), abs(z - METRES_WIDE / 2)) <= METRES_WIDE / SIDE / 2)
                continue;
            bool white = x > METRES_WIDE / 2 && z < METRES_WIDE / 2;
            struct location location = world_locate(generator, WEST + x, NORTH + z);
            assert_int_equal(location.ground_y, white ? HIGH : LOW);
            assert_true(!white || strcmp(location.biome, "plains") != 0);
        }
        generator_destroy(generator);
    }
}

TEST(every_level_has_the_same_heights) {
    paint(tilted);
    struct world world = world_over(1, METRES_WIDE, LOW, HIGH);
    struct land *land = land_create(&world, vector_path_best());
    for (int32_t level = 0; level <= MAX_LEVEL; level++)
        for (int32_t z = 512; z < METRES_WIDE; z += 512)
            for (int32_t x = 512; x < METRES_WIDE; x += 512) {
                double column = (x + 0.5) * SIDE / METRES_WIDE - 0.5;
                double row = (z + 0.5) * SIDE / METRES_WIDE - 0.5;
                double wanted = LOW + (HIGH - LOW) * (700 * column + 300 * row) / UINT16_MAX;
                double got = sampled(land, level, WEST + x, NORTH + z) / (double)GROUND_PER_METRE;
                if (level < FIRST_GRID_LEVEL)
                    assert_true(fabs(floor(got) - wanted) < 0.52);
                else
                    assert_true(fabs(got - wanted) < 0.03);
            }
    land_destroy(land);
}

TEST(it_is_smooth_between_pixels_and_blends_into_the_land) {
    paint(dome);
    for (int seed = 0; seed < 4; seed++) {
        struct world world = world_over(seed, METRES_WIDE, LOW, HIGH);
        struct world plain = numbered_world(seed, settings_with(PRESET_TERRAIN));
        struct land *land = land_create(&world, vector_path_best());
        struct land *wild = land_create(&plain, vector_path_best());
        const int32_t z = NORTH + METRES_WIDE / 2;

        for (int32_t x = WEST + 256; x < WEST + METRES_WIDE - 256; x += GROUND_SIDE) {
            ground_place(&ground, 0, x, z, GROUND_SIDE, 1);
            land_sample(land, &ground);
            for (const int32_t *at = ground.height[0] + 1; at < ground.height[1] - 1; at++)
                assert_true(at[-1] != at[1] || *at > METRES(HIGH - 2));
            for (const int32_t *at = ground.height[0] + 4; at < ground.height[1] - 4; at++)
                assert_true(abs(at[-4] + at[4] - 2 * *at) < METRES(1) / 8);
        }

        assert_true(abs(sampled(land, 0, WEST - 1, z) - sampled(land, 0, WEST, z)) < METRES(1));
        for (int32_t x = WEST - 1000; x > WEST - 3000; x -= 100)
            assert_int_equal(sampled(land, 0, x - 4, z), sampled(wild, 0, x - 4, z));
        land_destroy(land);
        land_destroy(wild);
    }
}

TEST(the_first_view_is_of_the_heightmap) {
    paint(dome);
    for (int seed = 0; seed < 4; seed++) {
        struct world world = world_over(seed, METRES_WIDE, -20, 600);
        struct generator *generator = generator_create(&world, vector_path_best());
        struct spawn spawn = world_spawn(generator);
        double east = WEST + METRES_WIDE / 2.0 - spawn.at[0];
        double south = NORTH + METRES_WIDE / 2.0 - spawn.at[2], yaw = spawn.yaw * M_PI / 180;
        assert_true(hypot(east, south) < 2 * METRES_WIDE);
        assert_true(east * sin(yaw) - south * cos(yaw) > 0.9 * hypot(east, south));
        generator_destroy(generator);
    }
}

TEST(the_roughest_that_is_taken_stays_within_a_chunks_limits) {
    paint(speckled);
    struct chunk_encoder *encoder = chunk_encoder_create();
    struct chunk_decoder decoder = {0};
    struct error error;
    for (int32_t metres = SIDE; metres <= 16 * SIDE; metres *= 4) {
        int32_t high = HIGHEST_LAND;
        struct world world = world_over(1, metres, 0, high);
        assert_false(heightmap_check(&map, &error));
        assert_non_null(strstr(error.text, "up and down"));
        while (!heightmap_check(&map, &error))
            world = world_over(1, metres, 0, high = high * 9 / 10);

        struct generator *generator = generator_create(&world, vector_path_best());
        for (int32_t level = 0; level <= FIRST_GRID_LEVEL; level++) {
            struct buffer wire = {0};
            size_t memory;
            chunk_encode(encoder, world_build_unmeshed(generator, key_at(level, WEST, NORTH)),
                         &wire);
            struct chunk *chunk = chunk_decode(&decoder, wire.bytes, wire.size, &memory, &error);
            if (!chunk)
                fail_msg("%d m wide, level %d: %s", metres, level, error.text);
            free(chunk);
            buffer_free(&wire);
        }
        generator_destroy(generator);
    }
    chunk_decoder_free(&decoder);
    chunk_encoder_destroy(encoder);
}

RUN_TESTS(cmocka_unit_test(black_and_white_are_low_and_high_with_north_at_the_top),
          cmocka_unit_test(every_level_has_the_same_heights),
          cmocka_unit_test(it_is_smooth_between_pixels_and_blends_into_the_land),
          cmocka_unit_test(the_first_view_is_of_the_heightmap),
          cmocka_unit_test(the_roughest_that_is_taken_stays_within_a_chunks_limits))
