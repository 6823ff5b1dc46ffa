#include "server/world/recipe.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "tests/support/random_recipe.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static void assert_sound(const struct recipe_table *table) {
    for (const struct recipe_key *key = table->keys; key->name; key++) {
        if (!isupper(*key->help) || key->help[strlen(key->help) - 1] != '.')
            fail_msg("the help of %s is no sentence", key->name);
        for (const char *const *kept = (const char *[]){"base", "name", "like", "comment", NULL};
             *kept; kept++)
            assert_string_not_equal(key->name, *kept);
        assert_true(key->min <= key->max &&
                    MAX(key->max, -key->min) * MAX(key->scale, 1) <= INT32_MAX);

        cJSON *fallback = cJSON_Parse(key->fallback && *key->fallback ? key->fallback : "0");
        assert_non_null(fallback);
        cJSON_Delete(fallback);
        if (key->table)
            assert_sound(key->table);
    }
}

TEST(the_tables_are_sound_and_no_two_sections_share_a_key) {
    cJSON *seen = cJSON_CreateObject();
    for (const struct recipe_table *const *section = recipe_sections; *section; section++) {
        assert_sound(*section);
        for (const struct recipe_key *key = (*section)->keys; key->name; key++) {
            assert_false(cJSON_HasObjectItem(seen, key->name));
            cJSON_AddNullToObject(seen, key->name);
        }
    }
    cJSON_Delete(seen);
}

TEST(every_setting_changes_the_id) {
    uint64_t usual = recipe_world(1, "{}").id;
    assert_int_equal(usual, recipe_world(1, "{\"base\": \"mixed\", \"name\": \"mine\"}").id);
    for (const struct recipe_key *key = settings_section.keys; key->name; key++) {
        char json[100];
        if (key->words)
            snprintf(json, sizeof json, "{\"%s\": \"%s\"}", key->name, key->words[1]);
        else
            snprintf(json, sizeof json, "{\"%s\": %.0f}", key->name, key->max);
        assert_int_not_equal(recipe_world(1, json).id, usual);
    }
}

// RECIPE_SEEDS=100-200 tries others, and PRINT_RECIPES=1 shows them.
TEST(no_recipe_within_the_ranges_breaks_a_chunk) {
    enum { USUAL_SEEDS = 8 };
    int first = 0, last = USUAL_SEEDS - 1, drawn = 0;
    if (getenv("RECIPE_SEEDS"))
        assert_int_equal(sscanf(getenv("RECIPE_SEEDS"), "%d-%d", &first, &last), 2);
    for (int seed = first; seed <= last; seed++) {
        print_message("seed %d\n", seed);
        drawn += check_random_recipe(seed);
    }
    assert_true(drawn > 2 * (last - first));
}

RUN_TESTS(cmocka_unit_test(the_tables_are_sound_and_no_two_sections_share_a_key),
          cmocka_unit_test(every_setting_changes_the_id),
          cmocka_unit_test(no_recipe_within_the_ranges_breaks_a_chunk))
