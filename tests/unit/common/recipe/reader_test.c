// The reader, on tables and files of its own.
#include "common/recipe/reader.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/recipe/describe.h"
#include "tests/support/test.h"

struct pet {
    const char *name, *call;
    int32_t kind, friend, metres;
    struct recipe_range age;
    struct recipe_weights food;
    struct recipe_file photo;
};

struct yard {
    int32_t area[2];
    bool fenced;
};

struct home {
    int32_t rooms;
    RECIPE_LIST(struct pet) pets;
    RECIPE_LIST(uint32_t) colours;
    struct recipe_weights walks;
    const struct yard *yard;
};

static const char *const kinds[] = {"cat", "sheep_dog", NULL};
static const char *const foods[] = {"meat", NULL, "fish"};

static const struct recipe_key pet_keys[] = {
    KEY_TEXT(struct pet, call, 4, "\"hey\"", "."),
    KEY_CHOICE(struct pet, kind, kinds, REQUIRED, "."),
    KEY_NAME(struct pet, friend, "pets", OPTIONAL, "."),
    KEY_NUMBER(struct pet, metres, 0, 2, "0.5", ".", SCALED(16)),
    KEY_RANGE(struct pet, age, 0, 20, "[1, 2]", "."),
    KEY_WEIGHTS(struct pet, food, "foods", "."),
    KEY_FILE(struct pet, photo, OPTIONAL, "."),
    {0},
};
static const struct recipe_table pet_table = {sizeof(struct pet), pet_keys, NULL};

static bool finish_yard(void *object, struct recipe_reader *reader, struct error *error) {
    (void)reader;
    const struct yard *yard = object;
    return !yard->fenced || yard->area[0] || FAIL(error, "there is no room for a fence");
}

static const struct recipe_key yard_keys[] = {
    KEY_NUMBERS(struct yard, area, 0, 9, REQUIRED, "."),
    KEY_BOOLEAN(struct yard, fenced, "false", "."),
    {0},
};
static const struct recipe_table yard_table = {sizeof(struct yard), yard_keys, finish_yard};

static const struct recipe_key home_keys[] = {
    KEY_NUMBER(struct home, rooms, 1, 9, "3", "."),
    KEY_COLLECTION(struct home, pets, &pet_table, 0, 3, "."),
    KEY_COLOUR(struct home, colours, "[\"#000000\"]", ".", LIST_OF(1, 2)),
    KEY_WEIGHTS(struct home, walks, "pets", "."),
    KEY_MAYBE(struct home, yard, &yard_table, "."),
    {0},
};
static const struct recipe_table home_table = {sizeof(struct home), home_keys, NULL};
static const struct recipe_table *const sections[] = {&home_table, NULL};

static const char *const files[][2] = {
    {"old/home.json",
     "{\"base\": [], \"rooms\": 5, \"walks\": {\"tom\": 1, \"rex\": 2}, \"pets\": {"
     "\"tom\": {\"kind\": \"cat\", \"photo\": \"art\\\\tom.png\", \"food\": {\"fish\": 3}},"
     "\"rex\": {\"kind\": \"sheep_dog\", \"age\": 7}}}"},
    {"old/wrong.json", "{\"base\": \"home.json\", \"pets\": {\"rex\": {\"age\": 21}}}"},
    {"old/broken.json", "{\r\n\r\n'a'}"},
    {"six.json", "{\"rooms\": 6}"},
    {"ring.json", "{\"base\": \"./top.json\"}"},
    {"old/spiral.json", "{\"base\": \"../old/spiral.json\"}"},
};

static bool read_file(void *context, const char *path, struct buffer *text, struct error *error) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strstr(path, files[i][0])) {
            buffer_put(text, files[i][1], strlen(files[i][1]));
            return true;
        }
    return FAIL(error, "not found");
}

static struct error error;
static struct recipe_reader reader;
static char *flattened;

// The text has ' for ", and lasts until the next call.
static const struct home *read_home(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';

    static const struct recipe_names numbered[] = {{"foods", foods, COUNT_OF(foods)}, {0}};
    struct recipe_document document = {.source.read = read_file};
    recipe_memory_free(reader.memory);
    reader = (struct recipe_reader){.document = &document, .numbered = numbered};
    const struct home *home = NULL;
    if (recipe_add_text(&document, "top.json", text, strlen(text), &error) &&
        recipe_check_sections(&document, sections, &error))
        home = recipe_read(&reader, &home_table, &error);

    cJSON *whole = home ? recipe_flatten(&document, sections) : NULL;
    free(flattened);
    flattened = cJSON_PrintUnformatted(whole);
    cJSON_Delete(whole);
    recipe_document_free(&document);
    free(text);
    return home;
}

static const struct home *read_over_home(const char *members) {
    return read_home("{'base': 'old/home.json'%s%s}", *members ? ", " : "", members);
}

static uint64_t hash_of(const char *members) {
    if (!read_over_home(members))
        fail_msg("%s", error.text);
    return reader.hash;
}

TEST(keys_fill_their_members) {
    const struct home *home =
        read_over_home("'colours': ['#FFcc00', '#000001'], 'yard': {'area': [1, 2]}, "
                       "'pets': {'ada': {'kind': 'Sheep-Dog', 'friend': 'tom', 'metres': 1.25, "
                       "'photo': 'a.png'}}");
    assert_non_null(home);
    assert_true(home->rooms == 5 && home->colours.count == 2 && home->colours.items[0] == 0xffcc00);
    assert_true(home->yard->area[1] == 2 && !home->yard->fenced && home->pets.count == 3);

    const struct pet *ada = &home->pets.items[0], *rex = ada + 1, *tom = ada + 2;
    assert_string_equal(rex->name, "rex");
    assert_string_equal(rex->call, "hey");
    assert_true(ada->kind == 1 && ada->friend == 2 && ada->metres == 20 && rex->friend == NO_NAME);
    assert_true(rex->age.low == 7 && rex->age.high == 7 && tom->age.high == 2 && tom->metres == 8);
    assert_true(tom->food.count == 1 && tom->food.items[0].number == 2 && tom->food.total == 3);

    assert_string_equal(ada->photo.path, "a.png");
    assert_string_equal(tom->photo.path, "old/art/tom.png");
    assert_null(rex->photo.path);

    const int32_t walked[] = {1, 1, 2};
    assert_int_equal(home->walks.total, 3);
    for (int roll = 0; roll < 3; roll++)
        assert_int_equal(weights_at(&home->walks, roll), walked[roll]);
    assert_int_equal(rng_weighted(&(struct rng){1}, &rex->food), NO_NAME);
}

TEST(bases_merge_in_order_and_null_removes) {
    assert_int_equal(read_home("{'base': ['old/home.json', 'six.json']}")->rooms, 6);
    assert_int_equal(read_home("{'base': ['old/home.json', 'six.json', 'old/home.json']}")->rooms,
                     6);

    const struct home *home =
        read_over_home("'rooms': null, 'pets': {'rex': null}, 'walks': {'rex': 0}");
    assert_true(home->rooms == 3 && home->pets.count == 1 && !home->yard);
    assert_true(home->walks.count == 1 && home->walks.items[0].number == 0);
}

TEST(an_entry_starts_from_the_one_that_it_is_like) {
    const char *members = "'pets': {'rex': {'like': 'zed', 'kind': null}, 'zed': {'like': 'tom', "
                          "'call': 'z', 'food': {'meat': 1, 'fish': null}}}";
    assert_null(read_over_home(members));
    assert_string_equal(error.text, "top.json: pets.rex: \"kind\" is missing");

    const struct pet *rex =
        read_over_home("'pets': {'rex': {'like': 'zed'}, 'zed': {'like': 'tom', "
                       "'call': 'z', 'food': {'meat': 1, 'fish': null}}}")
            ->pets.items;
    assert_true(rex->kind == 1 && rex->food.count == 1 && rex->food.items[0].number == 0);
    assert_string_equal(rex->call, "z");
    assert_string_equal(rex->photo.path, "old/art/tom.png");

    // Flattened, it needs no other file and means the same.
    uint64_t hash = reader.hash;
    assert_string_equal(read_home("%s", flattened)->pets.items->photo.path, "old/art/tom.png");
    assert_int_equal(reader.hash, hash);
}

TEST(the_hash_is_of_the_meaning) {
    uint64_t usual = hash_of("");
    const char *same[] = {
        "'Rooms' : 5.0, 'name': 'x', '$schema': 'y', 'comment': 1, '//': 2, '//': 3",
        "'walks': {'REX': 2, 'tom': 1, 'comment': ''}",
        "'pets': {'rex': {'age': [7, 7], 'call': 'hey', 'metres': 0.5, 'food': {}}}",
        "'pets': {'tom': {'age': [1, 2], 'kind': 'CAT'}}, 'colours': ['#000000']",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(hash_of(same[i]), usual);
    assert_non_null(read_home("\xef\xbb\xbf{\r\n\t'BASE': '.\\\\old\\\\home.json'\r\n}\r\n"));
    assert_int_equal(reader.hash, usual);

    const char *others[] = {
        "",
        "'rooms': 6",
        "'rooms': null",
        "'walks': {'rex': 1, 'tom': 2}",
        "'walks': {'rex': 0}",
        "'colours': ['#000000', '#000000']",
        "'colours': ['#000000', '#000001']",
        "'colours': ['#000001', '#000000']",
        "'yard': {'area': [1, 2]}",
        "'yard': {'area': [2, 1]}",
        "'yard': {'area': [2, 1], 'fenced': true}",
        "'pets': {'rex': {'friend': 'tom'}}",
        "'pets': {'rex': {'friend': 'rex'}}",
        "'pets': {'tom': {'friend': 'tom'}}",
        "'pets': {'tom': {'call': ''}}",
        "'pets': {'ada': {'kind': 'cat'}}",
        "'pets': {'eve': {'kind': 'cat'}}",
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hash_of(others[i]), hash_of(others[j]));
}

static void assert_refused(const struct home *home, const char *message) {
    assert_null(home);
    if (!strstr(error.text, message) ||
        (strstr(message, ".json: ") && strstr(error.text, message) != error.text))
        fail_msg("\"%s\" is not \"%s\"", error.text, message);
}

TEST(a_mistake_names_its_file_its_key_and_the_nearest_spelling) {
    const char *cases[][2] = {
        {"'romos': 1", "top.json: unknown key \"romos\"; did you mean \"rooms\"?"},
        {"'zzz': 1", "top.json: unknown key \"zzz\"; expected one of rooms, pets, colours,"},
        {"'rooms': 1.5", "top.json: rooms: expected a whole number from 1 to 9"},
        {"'rooms': '4'", "top.json: rooms: expected a whole number"},
        {"'rooms': 1e999", "top.json: rooms: expected a whole number"},
        {"'pets': {'rex': {'meters': 1}}",
         "top.json: pets.rex: unknown key \"meters\"; did you mean \"metres\"?"},
        {"'pets': {'rex': {'kind': 'dog'}}",
         "top.json: pets.rex.kind: unknown choice \"dog\"; did you mean \"sheep_dog\"?"},
        {"'pets': {'rex': {'friend': 'tim'}}",
         "top.json: pets.rex.friend: unknown name \"tim\" among the pets; did you mean \"tom\"?"},
        {"'pets': {'rex': {'food': {'fsih': 1}}}",
         "top.json: pets.rex.food.fsih: unknown name \"fsih\" among the foods; did you mean "
         "\"fish\"?"},
        {"'pets': {'rex': {'food': {'fish': -1}}}",
         "top.json: pets.rex.food.fish: expected a whole number from 0"},
        {"'pets': {'rex': {'age': [3, 2]}}",
         "top.json: pets.rex.age: expected the lower number first"},
        {"'pets': {'rex': {'age': [3, null]}}",
         "top.json: pets.rex.age[1]: expected a whole number"},
        {"'pets': {'rex': {'call': 'hello'}}",
         "top.json: pets.rex.call: expected text of at most 4 bytes"},
        {"'pets': {'rex': {'like': 'tmo'}}",
         "top.json: pets.rex.like: unknown entry \"tmo\"; did you mean \"tom\"?"},
        {"'pets': {'rex': {'like': 'rex'}}", "top.json: pets.rex: \"like\" leads in a circle"},
        {"'pets': {'a': {'like': 'tom'}, 'tom': null}",
         "top.json: pets.a.like: unknown entry \"tom\", since top.json removes it"},
        {"'pets': {'rez': null}",
         "top.json: pets.rez: unknown entry \"rez\"; did you mean \"rex\"?"},
        {"'walks': {'rez': 0}",
         "top.json: walks.rez: unknown name \"rez\" among the pets; did you mean"},
        {"'pets': {'a.b': {}}", "top.json: pets.a.b: a name is 1 to"},
        {"'pets': {'ada': {}}", "top.json: pets.ada: \"kind\" is missing"},
        {"'pets': {'ada': 1}", "top.json: pets.ada: expected an object"},
        {"'pets': {'a': {}, 'b': {}}", "top.json: pets: expected 0 to 3 entries, not 4"},
        {"'pets': {'rex': null}", "old/home.json: walks.rex: unknown name \"rex\" among the pets, "
                                  "since top.json removes it"},
        {"'pets': {'a': {'kind': 1, 'KIND': 1}}", "top.json: pets.a: \"kind\" is given twice"},
        {"'colours': ['red']", "top.json: colours[0]: expected a colour"},
        {"'colours': [null, '#000000']", "top.json: colours[0]: a list cannot hold null"},
        {"'yard': {'area': [1]}", "top.json: yard.area: expected a list of 2 numbers"},
        {"'yard': {'area': [0, 0], 'fenced': true}",
         "top.json: yard: there is no room for a fence"},
        {"'a\\n\\u001b': 1", "top.json: unknown key \"a??\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(read_over_home(cases[i][0]), cases[i][1]);

    const char *bases[][2] = {
        {"'old/wrong.json'", "old/wrong.json: pets.rex.age: expected a whole number from 0 to 20"},
        {"'old/broken.json'", "old/broken.json: line 3: not valid JSON"},
        {"'none.json'", "top.json: base: none.json: not found"},
        {"'teran'", "top.json: base: unknown preset \"teran\"; did you mean \"terrain\"?"},
        {"7", "top.json: base: expected a preset, a file, or a list"},
        {"'ring.json'", "ring.json: base: top.json: it would be a base of itself"},
        {"'old/spiral.json'", "are at most 64 files"},
    };
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        assert_refused(read_home("{'base': %s}", bases[i][0]), bases[i][1]);
}

TEST(what_is_past_a_limit_is_refused) {
    assert_refused(read_home("[]"), "top.json: expected an object");
    assert_refused(read_home("{'a': '%*s'}", MAX_RECIPE_BYTES, ""), "at most 1048576 bytes");
    assert_refused(read_home("{'a': [[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]}"),
                   "nested more than 16 deep");

    char items[2 * MAX_RECIPE_MEMBERS + 1] = "";
    for (int i = 0; i < 2 * MAX_RECIPE_MEMBERS; i++)
        items[i] = "1,"[i % 2];
    assert_refused(read_home("{'a': [%s1]}", items), "top.json: a: it has more than 1024 entries");

    char folder[300] = "";
    memset(folder, 'x', sizeof folder - 1);
    assert_refused(read_home("{'base': '%s/%s/old/wrong.json'}", folder, folder),
                   "pets.rex.age: expected a whole number from 0 to 20");
}

RUN_TESTS(cmocka_unit_test(keys_fill_their_members),
          cmocka_unit_test(bases_merge_in_order_and_null_removes),
          cmocka_unit_test(an_entry_starts_from_the_one_that_it_is_like),
          cmocka_unit_test(the_hash_is_of_the_meaning),
          cmocka_unit_test(a_mistake_names_its_file_its_key_and_the_nearest_spelling),
          cmocka_unit_test(what_is_past_a_limit_is_refused))
