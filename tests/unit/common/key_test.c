#include "common/key.h"

#include "common/hash.h"
#include "tests/support/test.h"

TEST(negative_coordinates_round_down) {
    const int32_t metres[] = {-WORLD_REACH, -65, -64, -1, 0, 63, 64, WORLD_REACH - 1};
    const int32_t chunks[] = {-(1 << 24), -2, -1, -1, 0, 0, 1, (1 << 24) - 1};
    for (int i = 0; i < 8; i++) {
        assert_true(key_equals(key_at(0, metres[i], 0), (struct key){0, chunks[i], 0}));
        assert_true(key_equals(key_at(0, 0, metres[i]), (struct key){0, 0, chunks[i]}));
    }
}

TEST(keys_end_at_the_worlds_edge) {
    for (int level = 0; level <= MAX_LEVEL; level++) {
        struct key corner = key_at(level, -WORLD_REACH, WORLD_REACH - 1);
        assert_true(key_is_valid(corner));
        assert_false(key_is_valid((struct key){level, corner.x - 1, corner.z}));
        assert_false(key_is_valid((struct key){level, corner.x, corner.z + 1}));
    }
    assert_false(key_is_valid((struct key){-1, 0, 0}));
    assert_false(key_is_valid((struct key){MAX_LEVEL + 1, 0, 0}));
}

TEST(children_tile_their_parent) {
    struct rng rng = {1};
    for (int trial = 0; trial < 1000; trial++) {
        int32_t x = rng_between(&rng, -WORLD_REACH, WORLD_REACH - 1);
        int32_t z = rng_between(&rng, -WORLD_REACH, WORLD_REACH - 1);
        struct key parent = key_at(rng_between(&rng, 1, MAX_LEVEL), x, z);
        int holders = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            struct key child = key_child(parent, quarter);
            assert_true(key_equals(key_parent(child), parent));
            holders += key_number(child) == key_number(key_at(child.level, x, z));
        }
        assert_int_equal(holders, 1);
    }
}

RUN_TESTS(cmocka_unit_test(negative_coordinates_round_down),
          cmocka_unit_test(keys_end_at_the_worlds_edge),
          cmocka_unit_test(children_tile_their_parent))
