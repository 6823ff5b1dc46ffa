#include <string.h>

#include "server/world/recipe.h"

static const char *const city_layouts[] = {"scattered", "endless", "none", NULL};

static const struct recipe_key keys[] = {
    KEY_CHOICE(struct world_settings, cities, city_layouts, "\"scattered\"",
               "Whether cities lie scattered in a landscape, or one covers the world."),
    KEY_NUMBER(struct world_settings, sea_percent, 0, 90, "35", "How much of the world is sea."),
    KEY_NUMBER(struct world_settings, mountain_metres, 0, 3000, "1800",
               "The height of the great ranges."),
    KEY_NUMBER(struct world_settings, city_percent, 0, 100, "80",
               "How many of the sites fit for a city have one."),
    KEY_NUMBER(struct world_settings, city_metres, 500, 4000, "2600", "The width of a large city."),
    KEY_NUMBER(struct world_settings, block_metres, 56, 160, "64",
               "The mean distance between streets."),
    KEY_NUMBER(struct world_settings, building_metres, 12, 600, "280",
               "The height of the tallest towers."),
    KEY_NUMBER(struct world_settings, park_percent, 0, 100, "10", "How many blocks are parks."),
    {0},
};

const struct recipe_table settings_section = {sizeof(struct world_settings), keys, NULL};

struct world world_of(const char *seed, const struct recipe *recipe) {
    struct world world = {.seed = strlen(seed), .settings = recipe->settings, .recipe = recipe};
    for (; *seed; seed++)
        world.seed = hash_point(world.seed, 0, (unsigned char)*seed);
    world.id = hash_mix(hash_point(world.seed, GENERATOR_VERSION, 0) ^ recipe->hash);
    return world;
}
