// Questions about places, answered without making a chunk.
#include "common/basics.h"
#include "server/world/city/city.h"
#include "server/world/generator.h"
#include "server/world/land/land.h"

// Of the lattice's first cell.
static const char *biome_of(const struct generator *generator) {
    enum material built = block_material(generator->ground.block[0][0]);
    if (generator->source.strata.top[0][0] >= 0 && built >= MATERIAL_CONCRETE &&
        built <= (enum material)LAST_PAVING)
        return built == MATERIAL_ROAD ? "road" : "city";

    int biome = word_byte(generator->cover.traits[0][0], WORD_BIOME);
    return land_params(generator->land)->recipe->biomes.items[biome].name;
}

struct location world_locate(struct generator *generator, int32_t x, int32_t z) {
    ground_place(&generator->ground, 0, x, z, 2, 2);
    generator->cover.needs[0][0] = NEEDS_GROUND;
    generator_prepare(generator);

    struct location location = {.ground_y = generator->source.strata.top[0][0],
                                .biome = biome_of(generator)};
    if (generator->ground.deck[0][0] != NO_DECK)
        location.ground_y = MAX(location.ground_y, generator->ground.deck[0][0] / GROUND_PER_METRE);
    location.has_city = city_nearest(generator->planner, x, z, location.nearest_city);
    return location;
}
