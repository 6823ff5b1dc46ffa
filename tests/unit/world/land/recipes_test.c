// What recipes can ask of the land.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "server/world/generator.h"
#include "server/world/land/climate.h"
#include "server/world/land/land.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static struct ground ground;

static struct generator *generator_of(int seed, const char *json) {
    struct world world = recipe_world(seed, json);
    return generator_create(&world, vector_path_best());
}

static int faces_of(const struct chunk *chunk, enum quad_group group, const char *block) {
    int number = catalogue_find_material(chunk_catalogue(chunk), block), area = 0;
    const struct quads *quads = &chunk->quads[group];
    for (uint32_t i = 0; i < quads->count; i++)
        area += (quads->block[i] == number) * quads->width[i] * quads->height[i];
    return area;
}

TEST(an_island_is_alone_and_has_room_for_a_town) {
    static const int32_t widths[] = {500, 2000, 6000, 30000};
    for (int seed = 0; seed < 16; seed++) {
        char json[80];
        int32_t metres = widths[seed % 4], level = 31 - __builtin_clz(metres / 32);
        snprintf(json, sizeof json, "{\"island\": {\"metres\": %d}}", metres);
        struct world world = recipe_world(seed, json);
        struct land *land = land_create(&world, vector_path_best());
        ground_place(&ground, level, -(40 << level), -(40 << level), GROUND_SIDE, GROUND_SIDE);
        land_sample(land, &ground);

        double dry = 0, low = 0, cell = pow(4, level) / (M_PI * metres * metres / 4);
        for (int row = 0; row < GROUND_SIDE; row++)
            for (int column = 0; column < GROUND_SIDE; column++) {
                int32_t height = ground.height[row][column];
                assert_true(height < 0 ||
                            hypot(row - 40, column - 40) * (2 << level) <= metres + 2);
                dry += cell * (height >= 0);
                low += cell * (height >= 0 && height < METRES(90));
            }
        assert_true(dry > 0.4 && low > 0.2);

        struct rng rng = {seed};
        for (int trial = 0; trial < 20; trial++) {
            struct place far = random_place(&rng);
            assert_string_equal(land_climate(land, far.x, far.z).biome, "ocean");
        }
        land_destroy(land);
    }
}

TEST(a_biome_and_a_species_of_ones_own_show_near_and_far) {
    struct generator *generator = generator_of(
        1, "{\"base\": \"terrain\", \"biomes\": {\"moor\": {\"order\": 550, \"ground\": \"reef\","
           "\"where\": {\"height\": {\"from\": 10, \"to\": 200}}, \"plants\": {\"may\": 60}}},"
           "\"species\": {\"may\": {\"leaves\": \"pink_coral\"}}}");
    struct rng rng = {1};
    int ground_faces = 0, leaf_faces = 0, far_leaves = 0;
    for (int trial = 0; trial < 4; trial++) {
        struct place place = place_in_biome(generator, &rng, "moor");
        const struct chunk *chunk = world_build_chunk(generator, key_at(0, place.x, place.z));
        ground_faces += faces_of(chunk, FACE_POS_Y, "reef");
        leaf_faces += faces_of(chunk, FACE_POS_X, "pink_coral");

        chunk = world_build_chunk(generator, key_at(3, place.x, place.z));
        int leaves = catalogue_find_material(chunk_catalogue(chunk), "pink_coral");
        for (int i = 0; i < CHUNK_CELLS * CHUNK_CELLS; i++)
            far_leaves += chunk->grid->material[i / CHUNK_CELLS][i % CHUNK_CELLS] == leaves;
    }
    assert_true(ground_faces > 8000 && leaf_faces > 1500 && far_leaves > 2000);
    generator_destroy(generator);
}

// A lattice is spared the rules that cannot matter to it, and that must change nothing.
TEST(a_cells_biome_does_not_depend_on_its_lattice) {
    static const char *const presets[] = {"{}", "{\"base\": \"archipelago\"}",
                                          "{\"base\": \"desert\"}", "{\"base\": \"alpine\"}"};
    static byte_plane whole, single;
    struct rng rng = {2};
    for (int trial = 0; trial < 4; trial++) {
        struct world world = recipe_world(trial, presets[trial]);
        struct land *land = land_create(&world, vector_path_best());
        for (int32_t level = FIRST_GRID_LEVEL; level <= MAX_LEVEL; level++) {
            struct place place = random_place(&rng);
            int32_t x = place.x & -(1 << level), z = place.z & -(1 << level);
            ground_place(&ground, level, x, z, GROUND_SIDE, GROUND_SIDE);
            land_survey(land, &ground, whole);
            for (int probe = 0; probe < 60; probe++) {
                int row = rng_between(&rng, 0, GROUND_SIDE - 2);
                int column = rng_between(&rng, 0, GROUND_SIDE - 2);
                ground_place(&ground, level, x + (column << level), z + (row << level), 2, 2);
                land_survey(land, &ground, single);
                assert_int_equal(single[0][0], whole[row][column]);
            }
        }
        land_destroy(land);
    }
}

TEST(each_preset_has_its_own_climate_and_ground) {
    static const struct {
        const char *json, *biome, *ground;
        enum climate_zone zone;
    } presets[] = {
        {"{\"base\": \"archipelago\", \"cities\": \"none\"}", "beach", "white_sand",
         CLIMATE_TROPICAL},
        {"{\"base\": \"desert\", \"cities\": \"none\"}", "desert", "dune_sand", CLIMATE_ARID},
        {"{\"base\": \"alpine\", \"cities\": \"none\"}", "snow", "snow", CLIMATE_SNOWY},
    };
    struct rng rng = {3};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        struct generator *generator = generator_of((int)i, presets[i].json);
        int faces = 0;
        for (int trial = 0; trial < 12; trial++) {
            struct place place = place_in_biome(generator, &rng, presets[i].biome);
            assert_int_equal(land_climate(generator->land, place.x, place.z).zone, presets[i].zone);
            faces += faces_of(world_build_chunk(generator, key_at(0, place.x, place.z)), FACE_POS_Y,
                              presets[i].ground);
        }
        assert_true(faces > 12 * 400);
        generator_destroy(generator);
    }
}

TEST(the_beds_of_lakes_are_not_bare) {
    struct generator *generator = generator_of(4, "{\"base\": \"terrain\"}");
    struct rng rng = {4};
    int weed = 0, stones = 0, props = 0;
    for (int trial = 0; trial < 20; trial++) {
        struct place place = place_in_biome(generator, &rng, "river");
        const struct chunk *chunk = world_build_chunk(generator, key_at(0, place.x, place.z));
        weed += faces_of(chunk, FACE_POS_Y, "seagrass");
        stones += faces_of(chunk, FACE_POS_Y, "gravel");
        for (uint32_t i = 0; i < chunk->prop_count; i++)
            props += chunk->props[i].y < 0;
    }
    assert_true(weed > 5000 && stones > 5000 && props > 20 * 20);
    generator_destroy(generator);
}

RUN_TESTS(cmocka_unit_test(an_island_is_alone_and_has_room_for_a_town),
          cmocka_unit_test(a_biome_and_a_species_of_ones_own_show_near_and_far),
          cmocka_unit_test(a_cells_biome_does_not_depend_on_its_lattice),
          cmocka_unit_test(each_preset_has_its_own_climate_and_ground),
          cmocka_unit_test(the_beds_of_lakes_are_not_bare))
