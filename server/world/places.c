// Questions about places, answered without making a chunk.
#include "common/basics.h"
#include "server/world/city/city.h"
#include "server/world/generator.h"
#include "server/world/land/land.h"

// Of the lattice's first cell.
static const char *biome_of(const struct generator *generator) {
    enum label built = chunk_material(&generator->chunk, generator->ground.block[0][0])->label;
    if (generator->source.strata.top[0][0] >= 0 && (built == LABEL_ROAD || built == LABEL_PAVEMENT))
        return generator->ground.block[0][0] == MATERIAL_ROAD ? "road" : "city";

    int biome = word_byte(generator->cover.traits[0][0], WORD_BIOME);
    return land_params(generator->land)->recipe->biomes.items[biome].name;
}

struct location world_locate(struct generator *generator, int32_t x, int32_t z) {
    ground_place(&generator->ground, 0, x, z, 2, 2);
    generator->cover.needs[0][0] = NEEDS_GROUND;
    generator_prepare(generator);

    struct location location = {.ground_y = generator->source.strata.top[0][0],
                                .biome = biome_of(generator)};
    int64_t paving;
    if (city_paving_at(generator->planner, x, z, &paving)) {
        location.ground_y = (int32_t)round_div(paving, TICKS_PER_METRE);
        location.biome = "city";
    }
    location.has_city = city_nearest(generator->planner, x, z, location.nearest_city);
    return location;
}
