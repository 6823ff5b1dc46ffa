// Names, and the places that bear them.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "server/world/names/gazetteer.h"
#include "server/world/names/names.h"
#include "server/world/recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const PRESETS[] = {"mixed", "desert", "alpine", "archipelago"};

static struct world preset_world(int number, const char *preset) {
    char json[64];
    snprintf(json, sizeof json, "{\"base\": \"%s\"}", preset);
    return recipe_world(number, json);
}

static struct named_place *places_of(const struct buffer *buffer, size_t *count) {
    *count = buffer->size / sizeof(struct named_place);
    return (struct named_place *)buffer->bytes;
}

// In ROT13, to spare the reader.
static const char *const RUDE[] = {
    "nany", "nahf", "nefr", "nubyr", "ovgpu", "pbpx", "pbba", "penc",  "phz",       "phag",
    "qnza", "qvpx", "qlxr", "snt",   "sneg",  "svpx", "shpx", "ubzb",  "uher",      "wnc",
    "xvxr", "anmv", "avt",  "cravf", "cvff",  "cbb",  "cbea", "chgn",  "encr",      "frk",
    "fuvg", "fyhg", "fcvp", "gvg",   "gheq",  "gjng", "jnax", "juber", "ohpurajnyq"};

static void assert_polite(const char *name) {
    char turned[PLACE_NAME_BYTES] = "";
    for (size_t i = 0; name[i]; i++) {
        int letter = tolower((unsigned char)name[i]);
        turned[i] = (char)(islower(letter) ? 'a' + (letter - 'a' + 13) % 26 : letter);
    }
    for (size_t i = 0; i < COUNT_OF(RUDE); i++)
        if (strstr(turned, RUDE[i]))
            fail_msg("%s is rude", name);
}

TEST(every_name_that_a_preset_can_make_is_polite_and_has_no_triple_letter) {
    for (size_t preset = 0; preset < COUNT_OF(PRESETS); preset++) {
        struct world world = preset_world(0, PRESETS[preset]);
        const struct name_keys all = world.recipe->names->names;
        struct names_recipe one = {all};
        struct recipe recipe = {.names = &one};
        world.recipe = &recipe;
        for (int i = 0; i < all.stems.count * all.endings.count; i++) {
            one.names.stems = (name_parts){all.stems.items + i % all.stems.count, 1};
            one.names.endings = (name_parts){all.endings.items + i / all.stems.count, 1};
            char name[PLACE_NAME_BYTES];
            name_settlement(&world, i, 0, i % 2, name);
            assert_polite(name);
            assert_true(isupper(name[0]) && !strchr(name, '*'));
            for (const char *letter = name; letter[1]; letter++)
                assert_false(letter[0] == letter[1] && letter[1] == letter[2]);
        }
    }
}

TEST(neighbours_share_no_stem) {
    enum { REGIONS = 9, EACH = 11 };
    struct rng rng = {1};
    for (int seed = 0; seed < 40; seed++) {
        struct world world = preset_world(0, PRESETS[seed % COUNT_OF(PRESETS)]);
        world.seed = rng_bits(&rng);
        struct names_recipe stems_alone = *world.recipe->names;
        stems_alone.names.endings = (name_parts){(const char *[]){""}, 1};
        stems_alone.names.city_forms = stems_alone.names.village_forms = stems_alone.names.endings;
        world.recipe = &(struct recipe){.names = &stems_alone};

        char names[REGIONS * EACH][PLACE_NAME_BYTES];
        int32_t column = rng_between(&rng, -4, 2), row = rng_between(&rng, -100000, 100000);
        for (int i = 0; i < REGIONS * EACH; i++) {
            name_settlement(&world, column + i % 3, row + i / 3 % 3, i / REGIONS, names[i]);
            for (int other = 0; other < i; other++)
                assert_string_not_equal(names[i], names[other]);
        }
    }
}

TEST(neighbouring_cities_share_no_ending) {
    for (int i = 0; i < 200; i++) {
        static struct world worlds[COUNT_OF(PRESETS)];
        if (i < (int)COUNT_OF(PRESETS))
            worlds[i] = preset_world(i, PRESETS[i]);
        struct world world = worlds[i % COUNT_OF(PRESETS)];
        struct names_recipe endings_alone = *world.recipe->names;
        endings_alone.names.stems = endings_alone.names.city_forms =
            (name_parts){(const char *[]){""}, 1};
        world.recipe = &(struct recipe){.names = &endings_alone};

        char here[PLACE_NAME_BYTES], there[PLACE_NAME_BYTES];
        name_settlement(&world, i - 100, 7 * i, 0, here);
        for (int step = 1; step < 9; step++) {
            name_settlement(&world, i - 100 + step % 3, 7 * i - step / 3, 0, there);
            assert_string_not_equal(here, there);
        }
    }
}

TEST(presets_share_no_ending) {
    struct name_keys names[COUNT_OF(PRESETS)];
    for (size_t a = 0; a < COUNT_OF(PRESETS); a++) {
        names[a] = preset_world(0, PRESETS[a]).recipe->names->names;
        for (size_t b = 0; b < a; b++)
            for (int i = 0; i < names[a].endings.count; i++)
                for (int j = 0; j < names[b].endings.count; j++)
                    assert_string_not_equal(names[a].endings.items[i], names[b].endings.items[j]);
    }
}

TEST(a_recipe_gives_the_parts_of_names) {
    struct world world = recipe_world(0, "{\"base\": \"mixed\", \"names\": {\"stems\": [\"Åt\"], "
                                         "\"endings\": [\"ton\"], \"city_forms\": [\"%s *!\"], "
                                         "\"village_forms\": [\"Old \"]}}");
    char name[PLACE_NAME_BYTES];
    name_settlement(&world, -7, 3, 0, name);
    assert_string_equal(name, "%s Åton!");
    name_settlement(&world, -7, 3, 5, name);
    assert_string_equal(name, "Old Åton");
    name_landmark(&world, -7, 3, "Tower", name);
    assert_string_equal(name, "Åton Tower");
}

static void assert_stands_on_its_ground(struct generator *generator,
                                        const struct named_place *place) {
    struct location middle = world_locate(generator, place->at[0], place->at[2]);
    if (place->kind == PLACE_CITY)
        assert_memory_equal(place->at, middle.nearest_city, sizeof place->at);
    else
        assert_in_range(middle.ground_y - place->at[1] + 2, 0, 4);

    const int32_t *eye = place->from_air.at;
    assert_true(eye[1] > world_locate(generator, eye[0], eye[2]).ground_y + 10);
    double yaw = atan2(place->at[0] - eye[0], eye[2] - place->at[2]) * 180 / M_PI;
    assert_true(fabs(remainder(yaw - place->from_air.yaw, 360)) < 2);
}

TEST(places_come_nearest_first_on_their_ground_and_the_same_by_chunk) {
    enum { RADIUS = 9000, LEVEL = 6 };
    struct rng rng = {2};
    int seen[PLACE_KINDS] = {0};
    for (int seed = 0; seed < 10; seed++) {
        struct world world = preset_world(seed, seed < 8 ? PRESETS[seed % 4] : "city");
        struct generator *generator = generator_create(&world, vector_path_best());
        struct generator *another = generator_create(&world, vector_path_best());
        struct place from = random_place(&rng);
        struct buffer near = {0};
        world_places_near(generator, from.x, from.z, RADIUS, &near);

        size_t count, count_in_chunk;
        const struct named_place *places = places_of(&near, &count);
        double last = 0;
        for (size_t i = 0; i < count; i++) {
            const struct named_place *place = &places[i];
            double distance = hypot(place->at[0] - from.x, place->at[2] - from.z);
            assert_true(distance >= last && distance <= RADIUS);
            last = distance;
            seen[place->kind]++;
            assert_stands_on_its_ground(generator, place);

            struct buffer chunk = {0};
            world_places_in(another, key_at(LEVEL, place->at[0], place->at[2]), &chunk);
            const struct named_place *in_chunk = places_of(&chunk, &count_in_chunk);
            int same = 0;
            for (size_t j = 0; j < count_in_chunk; j++)
                same += memcmp(&in_chunk[j], place, sizeof *place) == 0;
            assert_int_equal(same, 1);
            buffer_free(&chunk);
        }
        buffer_free(&near);
        generator_destroy(generator);
        generator_destroy(another);
    }
    for (int kind = 0; kind < PLACE_KINDS; kind++)
        assert_true(seen[kind] >= 10);
}

TEST(nothing_lies_beyond_the_edge_or_in_a_world_without_cities) {
    for (int has_cities = 0; has_cities < 2; has_cities++) {
        struct world world = preset_world(1, has_cities ? "city" : "terrain");
        struct generator *generator = generator_create(&world, vector_path_best());
        struct buffer near = {0};
        world_places_near(generator, WORLD_REACH - 1, -WORLD_REACH, 30000, &near);

        size_t count;
        const struct named_place *places = places_of(&near, &count);
        assert_int_equal(count > 0, has_cities);
        for (size_t i = 0; i < count; i++)
            assert_true(key_is_valid(key_at(0, places[i].at[0], places[i].at[2])));
        buffer_free(&near);
        generator_destroy(generator);
    }
}

RUN_TESTS(cmocka_unit_test(every_name_that_a_preset_can_make_is_polite_and_has_no_triple_letter),
          cmocka_unit_test(neighbours_share_no_stem),
          cmocka_unit_test(neighbouring_cities_share_no_ending),
          cmocka_unit_test(presets_share_no_ending),
          cmocka_unit_test(a_recipe_gives_the_parts_of_names),
          cmocka_unit_test(places_come_nearest_first_on_their_ground_and_the_same_by_chunk),
          cmocka_unit_test(nothing_lies_beyond_the_edge_or_in_a_world_without_cities))
