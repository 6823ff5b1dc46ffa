#include "tests/support/town.h"

#include <stdio.h>

#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

struct world town_world(int number) {
    struct world_settings settings = world_default_settings();
    struct rng rng = {(uint64_t)number};
    settings.preset = number % 5 == 4 ? PRESET_CITY : PRESET_MIXED;
    if (number % 2) {
        settings.city_metres = rng_between(&rng, 500, 4000);
        settings.block_metres = number % 4 == 1 ? 56 : rng_between(&rng, 56, 160);
        settings.building_metres = rng_between(&rng, 12, 600);
        settings.park_percent = rng_between(&rng, 0, number % 8 == 3 ? 90 : 40);
    }
    char seed[16];
    snprintf(seed, sizeof seed, "town %d", number);
    return world_from(seed, settings);
}

int32_t town_whereabouts(int number) {
    return (number % 3 - 1) * 1000000000;
}

static struct ground ground;

static void sample(struct land *land, int32_t level, int32_t x, int32_t z, int32_t side) {
    ground_place(&ground, level, x, z, side, side);
    land_sample(land, &ground);
}

const struct ground *town_grade(struct planner *planner, struct land *land, int32_t level,
                                int32_t x, int32_t z, int32_t side) {
    sample(land, level, x, z, side);
    city_grade(planner, &ground);
    return &ground;
}

struct chunk town_populate(struct planner *planner, struct key key) {
    struct chunk chunk = {.key = key};
    chunk.bounds.max[0] = chunk.bounds.max[2] = key_metres(key);
    city_populate(planner, &chunk);
    return chunk;
}

static void take_tiles(struct town *town, int32_t left, int32_t top) {
    struct rect cells = {{0, 0}, {CHUNK_CELLS, CHUNK_CELLS}};
    sample(town->land, TILE_LOG2, town->x + left * TILE, town->z + top * TILE, CHUNK_CELLS);
    FOR_EACH_IN_RECT(x, z, cells)
    town->tiles[top + z][left + x].base = ground.height[z][x];
    city_grade(town->planner, &ground);
    FOR_EACH_IN_RECT(x, z, cells) {
        struct tile *tile = &town->tiles[top + z][left + x];
        *tile =
            (struct tile){ground.block[z][x], tile->base, ground.height[z][x], ground.deck[z][x]};
    }
}

static void take_things(struct town *town, int32_t x, int32_t z) {
    struct chunk chunk = town_populate(town->planner, key_at(0, town->x + x, town->z + z));
    assert_true(town->building_count + chunk.building_count <= COUNT_OF(town->buildings));
    assert_true(town->prop_count + chunk.prop_count <= COUNT_OF(town->props));
    assert_true(town->lawn_count + chunk.lawn_count <= COUNT_OF(town->lawns));
    for (uint32_t i = 0; i < chunk.building_count; i++) {
        struct building *building = &town->buildings[town->building_count++];
        *building = chunk.buildings[i];
        building->x += x * FINE_PER_METRE;
        building->z += z * FINE_PER_METRE;
    }
    for (uint32_t i = 0; i < chunk.prop_count; i++) {
        struct prop *prop = &town->props[town->prop_count++];
        *prop = chunk.props[i];
        prop->x += x * FINE_PER_METRE;
        prop->z += z * FINE_PER_METRE;
    }
    for (uint32_t i = 0; i < chunk.lawn_count; i++) {
        struct lawn lawn = chunk.lawns[i];
        struct rect area = {{x + lawn.x, z + lawn.z},
                            {x + lawn.x + lawn.width, z + lawn.z + lawn.depth}};
        town->lawns[town->lawn_count++] = (struct town_lawn){area, lawn.y};
    }
}

const struct town *town_of(int number) {
    static struct town town;
    if (town.planner) {
        planner_destroy(town.planner);
        land_destroy(town.land);
    }
    town.world = town_world(number);
    town.planner = planner_create(&town.world, vector_path_best());
    town.land = land_create(&town.world, vector_path_best());
    int32_t far = town_whereabouts(number), stray = town.world.settings.city_metres / 4;
    assert_true(city_nearest(town.planner, far, -far, town.downtown));

    struct rng rng = {town.world.seed};
    town.x = (town.downtown[0] + rng_between(&rng, -stray, stray) - TOWN_METRES / 2) & -CHUNK_CELLS;
    town.z = (town.downtown[2] + rng_between(&rng, -stray, stray) - TOWN_METRES / 2) & -CHUNK_CELLS;
    town.building_count = town.prop_count = town.lawn_count = 0;
    for (int32_t z = 0; z < TOWN_METRES; z += CHUNK_CELLS)
        for (int32_t x = 0; x < TOWN_METRES; x += CHUNK_CELLS) {
            take_things(&town, x, z);
            if (x < TOWN_TILES && z < TOWN_TILES)
                take_tiles(&town, x, z);
        }
    return &town;
}

const struct tile *town_tile(const struct town *town, int32_t x, int32_t z) {
    const int32_t fine = TILE * FINE_PER_METRE, side = TOWN_TILES * fine;
    bool inside = rect_holds((struct rect){{0, 0}, {side, side}}, x, z);
    return inside ? &town->tiles[z / fine][x / fine] : NULL;
}

int32_t tile_floor(const struct tile *tile) {
    return MAX(tile->height, tile->deck) >> 8;
}
