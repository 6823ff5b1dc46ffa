#include "tests/support/random_chunk.h"
#include "tests/support/buildings.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/names.h"
#include "tests/support/random_voxels.h"
#include "tests/support/random_works.h"

static struct {
    struct chunk chunk;
    struct grid grid;
    struct building buildings[MAX_BUILDINGS];
    struct prop props[MAX_PROPS];
    struct lawn lawns[MAX_LAWNS];
} store;

static uint8_t draw_block(struct rng *rng) {
    int32_t block = often_extreme(rng, 1, BLOCK_NUMBERS - 1);
    while (!built_in_catalogue.materials[block].block)
        block /= 2;
    return (uint8_t)block;
}

static int32_t draw_fine(struct rng *rng, int axis) {
    const struct bounds *bounds = &store.chunk.bounds;
    return often_extreme(rng, bounds->min[axis] * FINE_PER_METRE,
                         bounds->max[axis] * FINE_PER_METRE);
}

static void draw_grid(struct rng *rng, struct grid *grid) {
    int32_t step = 1 << rng_between(rng, 0, 12);
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++)
            grid->height[z][x] =
                step * often_extreme(rng, WORLD_BOTTOM * GRID_UNITS_PER_METRE / step,
                                     WORLD_TOP * GRID_UNITS_PER_METRE / step);
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            grid->material[z][x] = draw_block(rng);
            grid->blend[z][x] = often_extreme(rng, 0, GRID_FULL_BLEND / 2);
            grid->other[z][x] = grid->blend[z][x] || x % 2 ? draw_block(rng) : 0;
        }
}

static void draw_building(struct rng *rng, struct building *building) {
    random_building(rng, building);
    building->x = draw_fine(rng, 0);
    building->z = draw_fine(rng, 2);
    building->y = often_extreme(rng, WORLD_BOTTOM * FINE_PER_METRE,
                                WORLD_TOP * FINE_PER_METRE - building_height(building));
}

static void draw_prop(struct rng *rng, struct prop *prop) {
    prop->x = draw_fine(rng, 0);
    prop->y = draw_fine(rng, 1);
    prop->z = draw_fine(rng, 2);
    prop->model = often_extreme(rng, 0, BUILT_IN_MODELS - 1);
    prop->yaw = often_extreme(rng, 0, 255);
    prop->scale = often_extreme(rng, 1, 255);
    prop->yaw_fraction = often_extreme(rng, 0, PROP_YAW_FRACTIONS - 1);
    prop->pitch = often_extreme(rng, INT8_MIN, INT8_MAX);
    prop->roll = often_extreme(rng, INT8_MIN, INT8_MAX);
    prop->paint = often_extreme(rng, 0,
                                (built_in_catalogue.models[prop->model].light == LIGHT_SIGNAL
                                     ? SIGNAL_COLOURS
                                     : PAINT_COLOURS) -
                                    1);
}

static void draw_lawn(struct rng *rng, struct lawn *lawn) {
    lawn->width = often_extreme(rng, 1, 8);
    lawn->depth = often_extreme(rng, 1, 4);
    lawn->x = often_extreme(rng, 0, 64 - lawn->width);
    lawn->z = often_extreme(rng, 0, 64 - lawn->depth);
    lawn->y = often_extreme(rng, WORLD_BOTTOM, WORLD_TOP);
}

struct chunk *random_chunk(struct rng *rng, bool has_grid, int32_t most) {
    struct chunk *chunk = &store.chunk;
    *chunk = (struct chunk){.grid = has_grid ? &store.grid : NULL,
                            .buildings = store.buildings,
                            .props = store.props,
                            .lawns = store.lawns};
    chunk->key.level = often_extreme(rng, 0, MAX_LEVEL);
    int32_t side = key_metres(chunk->key), reach = WORLD_REACH / side;
    chunk->key.x = often_extreme(rng, -reach, reach - 1);
    chunk->key.z = often_extreme(rng, -reach, reach - 1);
    chunk->bounds = (struct bounds){{-MAX_OVERHANG, WORLD_BOTTOM, -MAX_OVERHANG},
                                    {side + MAX_OVERHANG, WORLD_TOP, side + MAX_OVERHANG}};
    bool has_voxels = !has_grid && chunk->key.level <= 2; // coarser ones would leave the world
    give_random_voxels(chunk, rng, has_voxels ? MIN(most, 3) : 0, MIN(most, 199));
    if (has_grid)
        draw_grid(rng, chunk->grid);
    for (size_t i = 0; i < sizeof chunk->climate; i++)
        ((uint8_t *)chunk->climate)[i] = often_extreme(rng, 0, 255);
    while ((int32_t)chunk->building_count < MIN(most, MAX_BUILDINGS))
        draw_building(rng, &chunk->buildings[chunk->building_count++]);
    while ((int32_t)chunk->prop_count < MIN(most, MAX_PROPS))
        draw_prop(rng, &chunk->props[chunk->prop_count++]);
    while ((int32_t)chunk->lawn_count < MIN(most, MAX_LAWNS))
        draw_lawn(rng, &chunk->lawns[chunk->lawn_count++]);
    give_random_works(chunk, rng, MIN(most, MAX_CROSS_SECTIONS));
    return chunk;
}
