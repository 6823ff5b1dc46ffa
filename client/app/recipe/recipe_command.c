#include <string.h>

#include "client/app/command.h"
#include "common/basics.h"
#include "common/recipe/describe.h"
#include "server/local.h"

static bool print_indented(cJSON *json, struct error *error) {
    if (!json)
        return false;
    char *text = or_exit(cJSON_Print(json));
    puts(text);
    free(text);
    cJSON_Delete(json);
    return command_flush(error);
}

static bool print_keys(const char *prefix, struct error *error) {
    struct buffer text = {0};
    recipe_list_keys(world_recipe_sections(), prefix, &text);
    if (text.failed)
        fatal(OUT_OF_MEMORY);
    if (!text.size)
        return FAIL(error, "no key starts with \"%.100s\"", prefix);

    fwrite(text.bytes, 1, text.size, stdout);
    buffer_free(&text);
    return command_flush(error);
}

static int run(char **arguments) {
    const char *recipe = NULL, *prefix = NULL;
    bool wants_schema = false;
    const struct flag flags[] = {
        {"", "FILE.json|PRESET", "check it, and print it whole: merged over its bases",
         flag_read_text, .target = &recipe},
        {"keys", "PREFIX", "list only the keys that start so, such as biomes", flag_read_text,
         .target = &prefix},
        {"schema", NULL, "print the JSON Schema", flag_read_switch, .target = &wants_schema},
        {0},
    };
    command_parse(&recipe_command, (const struct flag *[]){flags, NULL}, arguments);
    if (!!recipe + !!prefix + wants_schema > 1)
        command_bad_usage(&recipe_command, "give only one of a recipe, --keys and --schema");

    struct error error;
    bool done;
    if (recipe)
        done = print_indented(world_recipe_whole(recipe, &error), &error);
    else if (wants_schema)
        done = print_indented(recipe_schema(world_recipe_sections()), &error);
    else
        done = print_keys(prefix ?: "", &error);
    return command_status(done, &error);
}

const struct command recipe_command = {
    "recipe",
    "List the keys of a recipe, or check one",
    "Usage: sprawl recipe [FILE.json | PRESET | --keys PREFIX | --schema]\n",
    run,
};
