#include "tests/support/random_chunk.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/random_voxels.h"

static struct {
    struct chunk chunk;
    struct grid grid;
    struct building buildings[MAX_BUILDINGS];
    struct prop props[MAX_PROPS];
    struct lawn lawns[MAX_LAWNS];
} store;

// Half of the time an end of the range.
static int32_t draw(struct dice *dice, int32_t low, int32_t high) {
    int32_t choice = dice_between(dice, 0, 3);
    return choice == 0 ? low : choice == 1 ? high : dice_between(dice, low, high);
}

static uint8_t draw_block(struct dice *dice) {
    enum material material = draw(dice, 1, MATERIAL_BLOCKS_END - 1);
    return block_turned(material, dice_between(dice, 0, 3));
}

static int32_t draw_fine(struct dice *dice, int axis) {
    const struct bounds *bounds = &store.chunk.bounds;
    return draw(dice, bounds->min[axis] * FINE_PER_METRE, bounds->max[axis] * FINE_PER_METRE);
}

static void draw_grid(struct dice *dice, struct grid *grid) {
    int32_t step = 1 << dice_between(dice, 0, 12);
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++)
            grid->height[z][x] = step * draw(dice, WORLD_BOTTOM * GRID_UNITS_PER_METRE / step,
                                             WORLD_TOP * GRID_UNITS_PER_METRE / step);
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            grid->material[z][x] = draw_block(dice);
            grid->blend[z][x] = draw(dice, 0, GRID_FULL_BLEND / 2);
            grid->other[z][x] = grid->blend[z][x] || x % 2 ? draw_block(dice) : 0;
        }
}

static void draw_outline(struct dice *dice, struct building *building) {
    building->radius = draw(dice, FINE_PER_METRE, MAX_RADIUS * FINE_PER_METRE);
    building->yaw = draw(dice, 0, 359);
    building->sides = draw(dice, 3, MAX_SIDES);
    int32_t degrees = 360;
    for (int side = 0, after = building->sides - 1; after >= 0; side++, after--) {
        building->angles[side] =
            draw(dice, MAX(1, degrees - 179 * after), MIN(179, degrees - after));
        degrees -= building->angles[side];
    }
    building->tier_count = draw(dice, 1, MAX_TIERS);
    for (int tier = 0, below = 256; tier < building->tier_count; tier++) {
        building->tiers[tier].storeys = draw(dice, 1, 255);
        below = building->tiers[tier].scale = draw(dice, MAX_TIERS - tier, below - 1);
    }
}

static void draw_building(struct dice *dice, struct building *building) {
    memset(building, 0, sizeof *building);
    draw_outline(dice, building);
    building->x = draw_fine(dice, 0);
    building->z = draw_fine(dice, 2);
    building->y = draw(dice, WORLD_BOTTOM, WORLD_TOP - building_metres_high(building));
    building->facade = draw(dice, 0, FACADE_COUNT - 1);
    building->roof = draw(dice, 0, ROOF_COUNT - 1);
    building->lot_half_x = draw(dice, 0, 255);
    building->lot_half_z = draw(dice, 0, 255);
    building->spotlight_yaw = draw(dice, 0, 119);
    building->spotlight_colour = draw(dice, 0, SPOTLIGHT_COLOURS - 1);
}

static void draw_prop(struct dice *dice, struct prop *prop) {
    prop->x = draw_fine(dice, 0);
    prop->y = draw_fine(dice, 1);
    prop->z = draw_fine(dice, 2);
    prop->model = draw(dice, 0, MODEL_COUNT - 1);
    prop->yaw = draw(dice, 0, 255);
    prop->scale = draw(dice, 1, 255);
    prop->paint = draw(dice, 0, (prop->model == MODEL_SIGNAL ? SIGNAL_COLOURS : PAINT_COLOURS) - 1);
}

static void draw_lawn(struct dice *dice, struct lawn *lawn) {
    lawn->width = draw(dice, 1, 8);
    lawn->depth = draw(dice, 1, 4);
    lawn->x = draw(dice, 0, 64 - lawn->width);
    lawn->z = draw(dice, 0, 64 - lawn->depth);
    lawn->y = draw(dice, WORLD_BOTTOM, WORLD_TOP);
}

struct chunk *random_chunk(struct dice *dice, bool has_grid, int32_t most) {
    struct chunk *chunk = &store.chunk;
    *chunk = (struct chunk){.grid = has_grid ? &store.grid : NULL,
                            .buildings = store.buildings,
                            .props = store.props,
                            .lawns = store.lawns};
    chunk->key.level = draw(dice, 0, MAX_LEVEL);
    int32_t side = key_metres(chunk->key), reach = WORLD_REACH / side;
    chunk->key.x = draw(dice, -reach, reach - 1);
    chunk->key.z = draw(dice, -reach, reach - 1);
    chunk->bounds = (struct bounds){{-MAX_OVERHANG, WORLD_BOTTOM, -MAX_OVERHANG},
                                    {side + MAX_OVERHANG, WORLD_TOP, side + MAX_OVERHANG}};
    bool has_voxels = !has_grid && chunk->key.level <= 2; // coarser ones would leave the world
    give_random_voxels(chunk, dice, has_voxels ? MIN(most, 3) : 0, MIN(most, 199));
    if (has_grid)
        draw_grid(dice, chunk->grid);
    for (size_t i = 0; i < sizeof chunk->climate; i++)
        ((uint8_t *)chunk->climate)[i] = draw(dice, 0, 255);
    while ((int32_t)chunk->building_count < MIN(most, MAX_BUILDINGS))
        draw_building(dice, &chunk->buildings[chunk->building_count++]);
    while ((int32_t)chunk->prop_count < MIN(most, MAX_PROPS))
        draw_prop(dice, &chunk->props[chunk->prop_count++]);
    while ((int32_t)chunk->lawn_count < MIN(most, MAX_LAWNS))
        draw_lawn(dice, &chunk->lawns[chunk->lawn_count++]);
    return chunk;
}
