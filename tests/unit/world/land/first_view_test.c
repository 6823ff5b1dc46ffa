#include <math.h>
#include <stdio.h>

#include "common/basics.h"
#include "server/world/generator.h"
#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

// The share of the lower half of a picture whose rays end on dry land within 8 km.
static double land_in_view(struct generator *generator, struct spawn spawn) {
    enum { ACROSS = 7, DOWN = 6, STEPS = 48 };
    int hits = 0;
    for (int ray = 0; ray < ACROSS * DOWN; ray++) {
        int column = ray % ACROSS - ACROSS / 2, row = ray / ACROSS;
        double yaw = (spawn.yaw + 12 * column) * M_PI / 180;
        double fall = tan((spawn.pitch - 5 * row) * M_PI / 180), metres[STEPS];
        struct land_probe probes[STEPS];
        for (int i = 0; i < STEPS; i++) {
            metres[i] = 20 * pow(400, i / (STEPS - 1.0));
            probes[i].x = spawn.at[0] + (int32_t)(metres[i] * sin(yaw));
            probes[i].z = spawn.at[2] - (int32_t)(metres[i] * cos(yaw));
        }
        land_probe(generator->land, probes, STEPS);

        int i = 0;
        while (i < STEPS && METRES(spawn.at[1] + metres[i] * fall) > MAX(probes[i].height, 0))
            i++;
        hits += i < STEPS && probes[i].height >= 0;
    }
    return hits / (double)(ACROSS * DOWN);
}

TEST(the_first_view_shows_land) {
    static const char *const recipes[] = {
        "\"sea_percent\": 90",
        "\"sea_percent\": 90, \"mountain_metres\": 0",
        "\"sea_percent\": 90, \"relief\": {\"sea\": {\"continent_metres\": 60000}}",
        "\"sea_percent\": 90, \"relief\": {\"sea\": {\"continent_metres\": 2000}}",
        "\"island\": {\"metres\": 500}",
        "\"island\": {\"metres\": 100000}",
        "\"island\": {}, \"mountain_metres\": 0",
    };
    for (int seed = 0; seed < 56; seed++) {
        char json[200];
        snprintf(json, sizeof json, "{\"base\": \"terrain\", %s}",
                 recipes[seed % COUNT_OF(recipes)]);
        struct world world = recipe_world(seed, json);
        struct generator *generator = generator_create(&world, vector_path_best());
        struct spawn spawn = world_spawn(generator);
        assert_true(world_locate(generator, spawn.at[0], spawn.at[2]).ground_y < spawn.at[1]);
        if (land_in_view(generator, spawn) < 0.1)
            fail_msg("seed %d of %s", seed, json);
        generator_destroy(generator);
    }
}

static void assert_spawns_in(int seed, const char *biome, const char *more) {
    char json[200];
    snprintf(json, sizeof json, "{\"spawn\": {\"biome\": \"%s\"}, %s}", biome, more);
    struct world world = recipe_world(seed, json);
    struct generator *generator = generator_create(&world, vector_path_best());
    struct spawn spawn = world_spawn(generator);
    assert_string_equal(world_locate(generator, spawn.at[0], spawn.at[2]).biome, biome);
    generator_destroy(generator);
}

TEST(the_spawn_is_in_the_biome_that_is_asked_for) {
    static const char *const biomes[] = {"plains", "forest",    "desert", "snow",
                                         "beach",  "mountains", "ocean",  "river"};
    for (int seed = 0; seed < 16; seed++)
        assert_spawns_in(seed, biomes[seed % 8],
                         seed < 8 ? "\"base\": \"terrain\"" : "\"base\": \"mixed\"");
    for (int seed = 0; seed < 14; seed++)
        assert_spawns_in(seed, biomes[seed % 7], "\"base\": \"terrain\", \"island\": {}");
}

RUN_TESTS(cmocka_unit_test(the_first_view_shows_land),
          cmocka_unit_test(the_spawn_is_in_the_biome_that_is_asked_for))
