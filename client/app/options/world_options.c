#include "client/app/options/world_options.h"

#include <string.h>
#include <strings.h>

static bool names_one_world(const struct world_options *world, struct error *error) {
    return !world->address || !world_is_private(world) ||
           FAIL(error, "'%.100s' is taken as a server, which has its own seed, preset and config",
                world->address);
}

static bool read_world(const struct flag *flag, const char *text, struct error *error) {
    struct world_options *world = flag->target;
    const char **members[] = {&world->address, &world->seed, &world->preset, &world->config};
    *members[flag - world->flags] = text;
    return names_one_world(world, error);
}

static bool read_preset(const struct flag *flag, const char *text, struct error *error) {
    if (strcasecmp(text, "mixed") != 0 && strcasecmp(text, "city") != 0 &&
        strcasecmp(text, "terrain") != 0)
        return FAIL(error, "expected mixed, city or terrain");
    return read_world(flag, text, error);
}

void world_options_init(struct world_options *world) {
    *world = (struct world_options){
        .flags = {
            {"", "HOST[:PORT]", "a running server (127.0.0.1:7420); or for a private one:",
             read_world, .target = world},
            {"seed", "TEXT", "any text (sprawl)", read_world, .target = world},
            {"preset", "mixed|city|terrain", "cities in a landscape, endless city, no cities",
             read_preset, .target = world},
            {"config", "FILE.json", "the world's settings", read_world, .target = world},
        }};
}
