#include "server/config.h"

#include <string.h>

#include "common/basics.h"
#include "server/options.h"
#include "tests/support/test.h"

static struct options options;
static struct error error;

static bool apply(const char *text, size_t size) {
    options = options_default();
    return options_read_config(&options, "w.json", text, size, &error);
}

TEST(a_file_means_the_same_however_it_was_saved) {
    const char *files[] = {
        "{\"seed\": \"42\", \"preset\": \"city\", \"sea-percent\": 7, \"lan\": true}",
        "\xef\xbb\xbf{\r\n\t\"seed\" : 42,\r\n\"Preset\": \" CITY \",\r\n"
        "\"SEA_PERCENT\": 7.0,\r\n\"lan\": \"yes\"\r\n}\r\n\r\n",
        "{\"lan\":1,\"sea_percent\":\" 7\",\"preset\":\"city\",\"seed\":\"\\u00342\"}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_true(apply(files[i], strlen(files[i])));
        assert_string_equal(options.seed, "42");
        assert_string_equal(options.recipe.preset, "city");
        assert_int_equal(options.recipe.overrides.sea_percent, 7);
        assert_true(options.lan);
    }
}

TEST(a_mistake_names_the_file_the_place_and_what_is_allowed) {
    const char *cases[][2] = {
        {"", "the file is empty"},
        {"[]", "expected a JSON object"},
        {"{\n\"seed\": \"a\",\n}", "line 3: not valid JSON"},
        {"{\r\"seed\": 'a'\r}", "line 2: not valid JSON"},
        {"{}\r\n{}", "line 2: not valid JSON"},
        {"{\"sed\": 1}", "unknown key \"sed\"; the keys are seed, preset, recipe, sea-percent,"},
        {"{\"a\\n\\u001b\\u009b\\u00a9\": 1}", "unknown key \"a???\xc2\xa9\";"},
        {"{\"config\": \"a\"}", "unknown key"},
        {"{\"cache-mb\": 1, \"cache_mb\": 2}", "\"cache_mb\" is there twice"},
        {"{\"sea-percent\": 91}", "\"sea-percent\": expected a whole number from 0 to 90"},
        {"{\"sea-percent\": 0.5}", "\"sea-percent\": expected a whole number from 0 to 90"},
        {"{\"threads\": 1e999}", "\"threads\": expected a whole number"},
        {"{\"threads\": true}", "\"threads\": expected a whole number"},
        {"{\"lan\": null}", "\"lan\": expected true or false"},
        {"{\"preset\": \"town\"}", "\"preset\": unknown preset \"town\"; expected one of "},
        {"{\"listen\": 7420}", "\"listen\": expected HOST:PORT"},
        {"{\"seed\": [1]}", "\"seed\": expected TEXT, in double quotes"},
        {"{\"seed\": 9007199254740993}", "\"seed\": expected TEXT, in double quotes"},
        {"{\"seed\": \"caf\xe9\"}", "\"seed\": expected UTF-8"},
        {"{\"seed\": \"\xf8\x88\x80\x80\x80\"}", "\"seed\": expected UTF-8"},
        {"{\"seed\": \"a\\u0000b\"}", "line 1: text cannot hold"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(apply(cases[i][0], strlen(cases[i][0])));
        assert_memory_equal(error.text, "w.json: ", 8);
        assert_memory_equal(error.text + 8, cases[i][1], strlen(cases[i][1]));
    }
    assert_false(apply("\xff\xfe{\0}\0", 6));
    assert_non_null(strstr(error.text, "UTF-16"));

    static const char too_large[MAX_CONFIG_BYTES + 1];
    assert_false(apply(too_large, sizeof too_large));
    assert_non_null(strstr(error.text, "larger than 65536"));
}

RUN_TESTS(cmocka_unit_test(a_file_means_the_same_however_it_was_saved),
          cmocka_unit_test(a_mistake_names_the_file_the_place_and_what_is_allowed))
