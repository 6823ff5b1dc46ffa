#include "server/world/city/populate.h"

#include "common/shapes.h"

enum { PROP_REACH_METRES = 6, PROP_HEIGHT_METRES = 16 }; // bounds on any model but a mast
enum { MAST_HEIGHT_METRES = 18, MAST_STOREYS = 36 };     // the height is at its own scale
enum { WIDEST_SKYLINE_BLOCKS = 17 };

// To hold an upright cylinder, whose axis is in fine units.
static void grow_bounds(struct bounds *bounds, int32_t x, int32_t z, int32_t radius, int32_t bottom,
                        int32_t top) {
    const int32_t min[3] = {x / FINE - radius, bottom, z / FINE - radius};
    const int32_t max[3] = {x / FINE + radius + 1, top, z / FINE + radius + 1};
    for (int i = 0; i < 3; i++) {
        bounds->min[i] = MIN(bounds->min[i], min[i]);
        bounds->max[i] = MAX(bounds->max[i], max[i]);
    }
}

void place_prop(const struct populator *populator, int32_t x, int32_t z, struct prop prop) {
    struct chunk *chunk = populator->chunk;
    int32_t side = key_metres(chunk->key) * FINE, y = prop.y / FINE;
    prop.x += (x - populator->area.min[0]) * FINE;
    prop.z += (z - populator->area.min[1]) * FINE;
    if (!rect_holds((struct rect){{0, 0}, {side, side}}, prop.x, prop.z) ||
        chunk->prop_count == MAX_PROPS)
        return;

    if (!prop.scale)
        prop.scale = PROP_UNIT_SCALE;
    chunk->props[chunk->prop_count++] = prop;
    int32_t height = prop.model == MODEL_ROOF_MAST
                         ? MAST_HEIGHT_METRES * prop.scale / PROP_UNIT_SCALE + 1
                         : PROP_HEIGHT_METRES;
    grow_bounds(&chunk->bounds, prop.x, prop.z, PROP_REACH_METRES, y, y + height);
}

struct prop choose_car(struct rng *rng) {
    static const uint8_t models[] = {MODEL_CAR_SEDAN,     MODEL_CAR_SEDAN,     MODEL_CAR_SEDAN,
                                     MODEL_CAR_HATCHBACK, MODEL_CAR_HATCHBACK, MODEL_CAR_HATCHBACK,
                                     MODEL_CAR_VAN,       MODEL_CAR_PICKUP};
    struct prop car = {.model = models[rng_between(rng, 0, COUNT_OF(models) - 1)]};
    car.paint = (uint8_t)rng_between(rng, 0, PAINT_COLOURS - 1);
    return car;
}

// Few sizes and turns: they look varied enough, and cost few bytes.
struct prop choose_tree(struct rng *rng) {
    int32_t roll = rng_between(rng, 0, 15);
    struct prop tree = {.model = roll < 10   ? MODEL_TREE_ROUND
                                 : roll < 15 ? MODEL_TREE_TALL
                                             : MODEL_TREE_BLOSSOM};
    tree.scale = (uint8_t)(PROP_UNIT_SCALE + TREE_SCALE_STEP * rng_between(rng, 0, 3));
    tree.yaw = (uint8_t)(QUARTER_TURN / 2 * rng_between(rng, 0, 7));
    return tree;
}

static void list_building(const struct populator *populator, const struct lot *lot,
                          struct building building) {
    struct chunk *chunk = populator->chunk;
    int32_t x = rect_middle(lot->yard, AXIS_X), z = rect_middle(lot->yard, AXIS_Z);
    if (chunk->building_count == MAX_BUILDINGS)
        return;

    building.x = (x - populator->area.min[0]) * FINE;
    building.z = (z - populator->area.min[1]) * FINE;
    chunk->buildings[chunk->building_count++] = building;
    int32_t roof = building.y + building_metres_high(&building);
    grow_bounds(&chunk->bounds, building.x, building.z,
                building.radius / FINE + 1 + BUILDING_EAVES_METRES, building.y,
                roof + BUILDING_RIDGE_METRES);

    int32_t storeys = lot->block.storeys;
    if (chunk->key.level <= MAST_LEVEL && storeys >= MAST_STOREYS &&
        (lot->block.skyline_rank == 0 || building.spotlight_yaw % 2))
        place_prop(populator, x, z,
                   (struct prop){.y = roof * FINE,
                                 .model = MODEL_ROOF_MAST,
                                 .scale = (uint8_t)MIN(2 * storeys, 3 * PROP_UNIT_SCALE)});
}

static void populate_block(const struct populator *populator, struct block block) {
    if ((block.use == BLOCK_PARK || block.use == BLOCK_GROVE) && populator->paving)
        populate_park(populator, block);
    if (block.use == BLOCK_SHORE && populator->paving)
        populate_shore(populator, block);
    if (block.use != BLOCK_BUILT)
        return;

    struct lot lot = lot_of(populator->world, block);
    bool ours =
        rect_holds(populator->area, rect_middle(lot.yard, AXIS_X), rect_middle(lot.yard, AXIS_Z));
    if (!ours && !populator->paving)
        return;

    struct building building = building_of(populator->world, &lot);
    if (ours)
        list_building(populator, &lot, building);
    if (populator->paving)
        populate_lot(populator, &lot, &building);
}

// Runs of lawn tiles, each joined to the run above where that is as wide.
static void list_lawns(const struct populator *populator) {
    enum { TILES = CHUNK_CELLS / TILE };
    struct chunk *chunk = populator->chunk;
    int32_t y = site_grading(populator->planner, populator->area.min[0], populator->area.min[1])->y;
    struct lawn *above[TILES] = {0};
    for (int z = 0; z < TILES; z++)
        for (int x = 0, width; x < TILES; x += width + 1) {
            width = 0;
            while (x + width < TILES && populator->paving->blocks[z][x + width] == MATERIAL_LAWN)
                width++;
            if (!width)
                continue;

            struct lawn *lawn = above[x];
            if (!lawn || lawn->z + lawn->depth != z * TILE || lawn->width != width * TILE) {
                assert(chunk->lawn_count < MAX_LAWNS);
                lawn = above[x] = &chunk->lawns[chunk->lawn_count++];
                *lawn = (struct lawn){(int16_t)y, (uint8_t)(x * TILE), (uint8_t)(z * TILE),
                                      (uint8_t)(width * TILE), 0};
                chunk->bounds.max[1] = MAX(chunk->bounds.max[1], y + 1);
            }
            lawn->depth += TILE;
        }
}

static void populate_everything(struct populator populator) {
    int32_t level = populator.chunk->key.level;
    if (level <= TREE_LEVEL)
        populator.paving = pave(populator.planner, populator.area);
    struct rect blocks = blocks_touching(populator.world, populator.area);
    FOR_EACH_IN_RECT(column, row, blocks) {
        populate_block(&populator, block_at(populator.planner, column, row));
    }
    if (level > TREE_LEVEL)
        return;

    struct rect junctions = junctions_touching(populator.world, populator.area);
    FOR_EACH_IN_RECT(column, row, junctions) {
        struct junction junction = junction_at(populator.planner, column, row);
        populate_junction(&populator, &junction);
    }
    if (level == 0)
        list_lawns(&populator);
}

static void list_prominent(const struct populator *populator, struct rect area,
                           int32_t skyline_rank) {
    area = rect_overlap(area, populator->area);
    if (rect_is_empty(area))
        return;
    struct rect blocks = blocks_touching(populator->world, area);
    FOR_EACH_IN_RECT(column, row, blocks) {
        struct block block = block_zoned(populator->planner, column, row);
        if (block.skyline_rank <= skyline_rank || block.last_level >= populator->chunk->key.level)
            populate_block(populator, block_at(populator->planner, column, row));
    }
}

// Of the blocks whose skyline_rank is below N block widths there are about N squared to a city. So
// N falls with the number of cities that a chunk can hold, and the list does not overflow. Larger
// blocks do not widen a skyline, since they take longer to sample.
static void populate_skylines(const struct populator *populator) {
    const struct world *world = populator->world;
    struct key key = populator->chunk->key;
    int32_t pitch = world->settings.block_metres, region = region_metres(world);
    int32_t limit = WIDEST_SKYLINE_BLOCKS * MIN(pitch, USUAL_BLOCK_METRES) * region /
                    (key_metres(key) + region);
    if (key.level <= LAST_LOCAL_LEVEL) {
        list_prominent(populator, populator->area, limit);
        return;
    }

    struct rect regions = regions_touching(world, populator->area);
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(populator->planner, column, row);
        int32_t reach = MIN(limit + pitch, site_reach(site));
        if (site->exists)
            list_prominent(populator, rect_around(site->centre[0], site->centre[1], reach), limit);
    }
}

void city_populate(struct planner *planner, struct chunk *chunk) {
    chunk->building_count = chunk->prop_count = chunk->lawn_count = 0;
    chunk->buildings = planner->buildings;
    chunk->props = planner->props;
    chunk->lawns = planner->lawns;

    int32_t x = key_origin_x(chunk->key), z = key_origin_z(chunk->key);
    int32_t side = key_metres(chunk->key);
    struct populator populator = {
        planner, &planner->world, chunk, {{x, z}, {x + side, z + side}}, NULL};
    if (chunk->key.level > TOWER_LEVEL || !is_near_blocks(planner, populator.area))
        return;

    if (chunk->key.level < PAVED_LEVELS)
        populate_everything(populator);
    else
        populate_skylines(&populator);
}
