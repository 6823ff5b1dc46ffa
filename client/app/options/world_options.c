#include "client/app/options/world_options.h"

#include <string.h>

bool world_is_private(const struct world_options *world) {
    for (size_t i = 0; i < world->count; i++)
        if (world->values[i])
            return true;
    return false;
}

struct world_settings_list world_options_settings(const struct world_options *world) {
    struct world_settings_list list = {0};
    for (size_t i = 0, count = 0; i < world->count; i++)
        if (world->values[i]) {
            list.words[count++] = world->options[i].name;
            list.words[count++] = world->values[i];
        }
    return list;
}

const char *world_options_value(const struct world_options *world, const char *name) {
    for (size_t i = 0; i < world->count; i++)
        if (strcmp(world->options[i].name, name) == 0)
            return world->values[i];
    return NULL;
}

static bool names_one_world(const struct world_options *world, struct error *error) {
    return !world->address || !world_is_private(world) ||
           FAIL(error, "'%.100s' is taken as a server, which has a world of its own",
                world->address);
}

static bool read_address(const struct flag *flag, const char *text, struct error *error) {
    struct world_options *world = flag->target;
    world->address = text;
    return names_one_world(world, error);
}

static bool read_option(const struct flag *flag, const char *text, struct error *error) {
    struct world_options *world = flag->target;
    size_t index = (size_t)(flag - &world->flags[1]);
    world->values[index] = text;
    return world_option_check(index, text, error) && names_one_world(world, error);
}

void world_options_init(struct world_options *world) {
    *world = (struct world_options){
        .flags = {{"", "HOST[:PORT]", "a running server (127.0.0.1:7420); or for a private world:",
                   read_address, .target = world}}};
    world->count = world_options_list(world->options);
    for (size_t i = 0; i < world->count; i++) {
        const struct world_option *option = &world->options[i];
        world->flags[1 + i] =
            (struct flag){option->name, option->value, option->help, read_option, .target = world};
    }
}
