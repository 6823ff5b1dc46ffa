#include <string.h>

#include "common/basics.h"
#include "common/hash.h"
#include "server/world/world.h"

struct world_settings world_default_settings(void) {
    return (struct world_settings){
        .preset = PRESET_MIXED,
        .sea_percent = 35,
        .mountain_metres = 1800,
        .city_percent = 80,
        .city_metres = 2600,
        .block_metres = 64,
        .building_metres = 280,
        .park_percent = 10,
    };
}

struct world world_from(const char *seed, struct world_settings settings) {
    struct world world = {.seed = strlen(seed), .settings = settings};
    for (; *seed; seed++)
        world.seed = hash_point(world.seed, 0, (unsigned char)*seed);

    const int32_t fields[] = {
        (int32_t)settings.preset, settings.sea_percent,  settings.mountain_metres,
        settings.city_percent,    settings.city_metres,  settings.block_metres,
        settings.building_metres, settings.park_percent,
    };
    _Static_assert(sizeof fields == sizeof settings, "every setting goes into the id");
    world.id = world.seed;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        world.id = hash_point(world.id, GENERATOR_VERSION, fields[i]);
    return world;
}
