#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/recipe/describe.h"

enum { LINE_BYTES = 512 };

__attribute__((format(printf, 2, 3))) static void put(struct buffer *text, const char *format,
                                                      ...) {
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_put(text, line, strlen(line));
}

static void put_names(struct buffer *text, const struct recipe_key *key) {
    if (key->among)
        put(text, "the %s", key->among);
    for (const char *const *word = key->words; word && *word; word++)
        put(text, "%s%s", word == key->words ? "" : ", ", *word);
}

static void put_type(struct buffer *text, const struct recipe_key *key) {
    static const char *const phrases[] = {
        [RECIPE_NUMBER] = "",
        [RECIPE_NUMBERS] = " numbers, each ",
        [RECIPE_RANGE] = "[low, high] or one number, ",
        [RECIPE_BOOLEAN] = "true or false",
        [RECIPE_TEXT] = "text",
        [RECIPE_COLOUR] = "\"#rrggbb\"",
        [RECIPE_NAME] = "one of ",
        [RECIPE_WEIGHTS] = "weights of ",
        [RECIPE_FILE] = "a file",
        [RECIPE_HEIGHTS] = "a grey PNG",
        [RECIPE_OBJECT] = "an object",
        [RECIPE_MAYBE] = "an object",
        [RECIPE_COLLECTION] = " entries by name",
    };
    if (key->is_list || key->type == RECIPE_COLLECTION)
        put(text, key->is_list ? "a list of %d to %d: " : "%d to %d", key->fewest, key->most);
    if (key->type == RECIPE_NUMBERS)
        put(text, "%zu", key->size / sizeof(int32_t));
    put(text, "%s", phrases[key->type]);

    put_names(text, key);
    if (key->type <= RECIPE_RANGE)
        put(text, "%.10g to %.10g%s", key->min, key->max, key->scale ? ", with fractions" : "");
    if (key->type == RECIPE_TEXT)
        put(text, " of up to %.0f bytes", key->max);
}

static void put_table(struct buffer *text, const struct recipe_table *table, const char *above,
                      const char *prefix) {
    for (const struct recipe_key *key = table->keys; key->name; key++) {
        char path[LINE_BYTES];
        int length = snprintf(path, sizeof path, "%s%s", above, key->name);
        if (strncmp(path, prefix, strlen(prefix)) == 0) {
            put(text, "%s: ", path);
            put_type(text, key);
            if (!key->fallback)
                put(text, "; required");
            else if (*key->fallback && !key->table && key->type != RECIPE_WEIGHTS)
                put(text, "; %s if left out", key->fallback);
            put(text, "\n    %s\n", key->help);
        }

        const char *step = key->is_list ? "[]." : key->type == RECIPE_COLLECTION ? ".NAME." : ".";
        snprintf(path + length, sizeof path - length, "%s", step);
        if (key->table)
            put_table(text, key->table, path, prefix);
    }
}

void recipe_list_keys(const struct recipe_table *const *sections, const char *prefix,
                      struct buffer *text) {
    for (; *sections; sections++)
        put_table(text, *sections, "", prefix);
}
