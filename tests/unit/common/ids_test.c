#include "common/ids.h"

#include "tests/support/test.h"
#include "tests/support/town.h"
#include "tests/support/worlds.h"

// As a chunk of this level would list it.
static uint64_t id_of(int model, int level, int32_t x, int32_t z) {
    struct key key = key_at(level, x, z);
    struct prop prop = {.model = model,
                        .x = (x - key_origin_x(key)) * FINE_PER_METRE,
                        .z = (z - key_origin_z(key)) * FINE_PER_METRE};
    return model == BUILT_IN_MODELS ? building_id(key, &(struct building){.x = prop.x, .z = prop.z})
                                    : prop_id(&(struct chunk){.key = key}, &prop);
}

TEST(an_id_gives_back_its_place_from_any_level_and_anywhere_in_the_world) {
    struct rng rng = {1};
    for (int trial = 0; trial < 20000; trial++) {
        int32_t reach = trial % 2 ? WORLD_REACH - 1 : 100, place[2];
        int32_t x = trial == 0 ? -WORLD_REACH : rng_between(&rng, -reach, reach);
        int32_t z = trial == 0 ? WORLD_REACH - 1 : rng_between(&rng, -reach, reach);
        int model = trial % 3 ? MODEL_ROOF_VENT : BUILT_IN_MODELS;
        uint64_t id = id_of(model, trial % (MAX_LEVEL + 1), x, z);
        assert_int_equal(id, id_of(model, 0, x, z));
        assert_in_range(id, 1, INT64_MAX);

        assert_true(id_place(id, &place[0], &place[1]));
        assert_int_equal(place[0], x & -ID_SQUARE_METRES);
        assert_int_equal(place[1], z & -ID_SQUARE_METRES);
    }
}

TEST(kinds_share_no_id_and_only_what_is_like_the_ground_has_none) {
    for (int model = 0; model < BUILT_IN_MODELS; model++) {
        enum label label = model_material(&built_in_catalogue, model)->label;
        bool has_id = label == LABEL_TREE || label >= LABEL_BUILDING;
        assert_int_equal(id_of(model, 0, 5, -5) != 0, has_id);
        assert_int_not_equal(id_of(model, 0, 5, -5), id_of(BUILT_IN_MODELS, 0, 5, -5));
        for (int other = 0; has_id && other < model; other++)
            assert_int_equal(id_of(model, 0, 5, -5) == id_of(other, 0, 5, -5),
                             label == model_material(&built_in_catalogue, other)->label);
    }
}

TEST(stored_ids_keep_their_meaning) {
    assert_int_equal(id_of(BUILT_IN_MODELS, 0, 0, 0), 0x1800000020000000);
    assert_int_equal(id_of(MODEL_CAR_VAN, 0, 2, -2), 0x280000005fffffff);
}

static int ascending(const void *first, const void *second) {
    const uint64_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

TEST(no_two_things_of_a_town_share_an_id) {
    static uint64_t ids[1 << 16];
    size_t total = 0;
    for (int number = 0; number < 24; number++) {
        struct test_town town = town_open(number);
        struct key key = town_key(&town, 2, &(struct rng){(uint64_t)number});
        size_t count = 0;
        FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {4, 4}})) {
            const struct chunk *chunk =
                world_build_unmeshed(town.generator, (struct key){0, 4 * key.x + x, 4 * key.z + z});
            for (uint32_t i = 0; i < chunk->building_count; i++)
                ids[count++] = building_id(chunk->key, &chunk->buildings[i]);
            for (uint32_t i = 0; i < chunk->prop_count; i++)
                if (prop_id(chunk, &chunk->props[i]))
                    ids[count++] = prop_id(chunk, &chunk->props[i]);
        }
        town_close(&town);

        qsort(ids, count, sizeof *ids, ascending);
        for (size_t i = 1; i < count; i++)
            assert_int_not_equal(ids[i - 1], ids[i]);
        total += count;
    }
    assert_true(total > 3000);
}

RUN_TESTS(cmocka_unit_test(an_id_gives_back_its_place_from_any_level_and_anywhere_in_the_world),
          cmocka_unit_test(kinds_share_no_id_and_only_what_is_like_the_ground_has_none),
          cmocka_unit_test(stored_ids_keep_their_meaning),
          cmocka_unit_test(no_two_things_of_a_town_share_an_id))
