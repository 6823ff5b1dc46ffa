#include <string.h>

#include "common/basics.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

enum { KEYS = 3 * (MAX_LEVEL + 1) };

// At each level: near the spawn, where the memos of cities and rivers are shared, and anywhere.
static void choose_keys(struct generator *generator, struct rng *rng, struct key keys[KEYS]) {
    struct spawn spawn = world_spawn(generator);
    for (int i = 0; i < KEYS; i++) {
        struct place place = random_place(rng);
        if (i % 3)
            place = (struct place){spawn.at[0] + place.x % 2000, spawn.at[2] + place.z % 2000};
        keys[i] = key_at(i / 3, place.x, place.z);
    }
}

TEST(neither_order_nor_vector_path_shows) {
    struct rng rng = {1};
    for (int preset = 0; preset < PRESET_COUNT; preset++) {
        struct world world = numbered_world(preset, settings_with(preset));
        struct generator *generator = generator_create(&world, vector_path_best());
        struct key keys[KEYS];
        uint64_t hashes[KEYS];
        choose_keys(generator, &rng, keys);
        for (int i = 0; i < KEYS; i++)
            hashes[i] = hash_of_chunk(world_build_chunk(generator, keys[i]));
        generator_destroy(generator);

        for (int path = 0; path <= (int)vector_path_best(); path++) {
            generator = generator_create(&world, path);
            const int strides[] = {7, 11, KEYS - 1}; // each visits every key once
            for (int turn = 1; turn <= KEYS; turn++) {
                int i = turn * strides[path] % KEYS;
                world_locate(generator, rng_between(&rng, -9000, 9000), 0);
                if (hash_of_chunk(world_build_chunk(generator, keys[i])) != hashes[i])
                    fail_msg("preset %d, %s: chunk %d/%d/%d differs", preset,
                             vector_path_name(path), keys[i].level, keys[i].x, keys[i].z);
            }
            generator_destroy(generator);
        }
    }
}

TEST(the_worlds_corners_can_be_made) {
    for (int preset = 0; preset < PRESET_COUNT; preset++) {
        struct world world = numbered_world(4, settings_with(preset));
        struct generator *generator = generator_create(&world, vector_path_best());
        for (int level = 0; level <= MAX_LEVEL; level++)
            for (int corner = level & 1; corner < 4; corner += 2) {
                int32_t x = corner & 1 ? WORLD_REACH - 1 : -WORLD_REACH;
                int32_t z = corner & 2 ? WORLD_REACH - 1 : -WORLD_REACH;
                const struct chunk *chunk = world_build_chunk(generator, key_at(level, x, z));
                hash_of_chunk(chunk);
                assert_true(chunk->grid || chunk->quads[FACE_POS_Y].count);
            }
        generator_destroy(generator);
    }
}

TEST(the_seed_changes_the_id) {
    struct world_settings usual = world_default_settings();
    uint64_t id = world_from("sprawl", usual).id;
    assert_int_equal(world_from("sprawl", usual).id, id);
    const char *seeds[] = {"", "Sprawl", "sprawl ", "psrawl", "sprawl\xc3\xa9"};
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        assert_int_not_equal(world_from(seeds[i], usual).id, id);
}

RUN_TESTS(cmocka_unit_test(neither_order_nor_vector_path_shows),
          cmocka_unit_test(the_worlds_corners_can_be_made),
          cmocka_unit_test(the_seed_changes_the_id))
