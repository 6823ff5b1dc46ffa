#include "server/world/city/furnish.h"

#include "common/shapes.h"

enum {
    PROP_REACH_METRES = 6, // no model is wider or taller, at the scales used here
    PROP_HEIGHT_METRES = 16,
    MAST_HEIGHT_METRES = 18, // at its own scale
    MAST_STOREYS = 36,
};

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

void place_prop(const struct furnisher *furnisher, int32_t x, int32_t z, struct prop prop) {
    struct chunk *chunk = furnisher->chunk;
    int32_t side = key_metres(chunk->key) * FINE, y = prop.y / FINE;
    prop.x += (x - furnisher->area.min[0]) * FINE;
    prop.z += (z - furnisher->area.min[1]) * FINE;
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
    tree.scale = (uint8_t)(PROP_UNIT_SCALE + 8 * rng_between(rng, 0, 3));
    tree.yaw = (uint8_t)(32 * rng_between(rng, 0, 7));
    return tree;
}

static void list_building(const struct furnisher *furnisher, const struct lot *lot,
                          struct building building) {
    struct chunk *chunk = furnisher->chunk;
    int32_t x = rect_middle(lot->yard, AXIS_X), z = rect_middle(lot->yard, AXIS_Z);
    if (chunk->building_count == MAX_BUILDINGS)
        return;
    building.x = (x - furnisher->area.min[0]) * FINE;
    building.z = (z - furnisher->area.min[1]) * FINE;
    chunk->buildings[chunk->building_count++] = building;
    int32_t roof = building.y + building_metres_high(&building);
    grow_bounds(&chunk->bounds, building.x, building.z,
                building.radius / FINE + 1 + BUILDING_EAVES_METRES, building.y,
                roof + BUILDING_RIDGE_METRES);

    int32_t storeys = lot->block.storeys;
    if (chunk->key.level <= MAST_LEVEL && storeys >= MAST_STOREYS &&
        (lot->block.obscurity == 0 || building.spotlight_yaw % 2))
        place_prop(furnisher, x, z,
                   (struct prop){.y = roof * FINE,
                                 .model = MODEL_ROOF_MAST,
                                 .scale = (uint8_t)MIN(2 * storeys, 3 * PROP_UNIT_SCALE)});
}

static void furnish_block(const struct furnisher *furnisher, struct block block) {
    if ((block.use == BLOCK_PARK || block.use == BLOCK_GROVE) && furnisher->paving)
        furnish_park(furnisher, block);
    if (block.use == BLOCK_SHORE && furnisher->paving)
        furnish_shore(furnisher, block);
    if (block.use != BLOCK_BUILT)
        return;
    struct lot lot = lot_of(furnisher->world, block);
    bool ours =
        rect_holds(furnisher->area, rect_middle(lot.yard, AXIS_X), rect_middle(lot.yard, AXIS_Z));
    if (!ours && !furnisher->paving)
        return;
    struct building building = building_of(furnisher->world, &lot);
    if (ours)
        list_building(furnisher, &lot, building);
    if (furnisher->paving)
        furnish_lot(furnisher, &lot, &building);
}

// Runs of lawn tiles, each joined to the run above where that is as wide.
static void list_lawns(const struct furnisher *furnisher) {
    enum { TILES = CHUNK_CELLS / TILE };
    struct chunk *chunk = furnisher->chunk;
    int32_t y = site_grading(furnisher->planner, furnisher->area.min[0], furnisher->area.min[1])->y;
    struct lawn *above[TILES] = {0};
    for (int z = 0; z < TILES; z++)
        for (int x = 0, width; x < TILES; x += width + 1) {
            width = 0;
            while (x + width < TILES && furnisher->paving->blocks[z][x + width] == MATERIAL_LAWN)
                width++;
            if (!width)
                continue;
            struct lawn *lawn = above[x];
            if (!lawn || lawn->z + lawn->depth != z * TILE || lawn->width != width * TILE) {
                lawn = above[x] = &chunk->lawns[chunk->lawn_count++];
                *lawn = (struct lawn){(int16_t)y, (uint8_t)(x * TILE), (uint8_t)(z * TILE),
                                      (uint8_t)(width * TILE), 0};
                chunk->bounds.max[1] = MAX(chunk->bounds.max[1], y + 1);
            }
            lawn->depth += TILE;
        }
}

static void furnish_everything(struct furnisher furnisher) {
    int32_t level = furnisher.chunk->key.level;
    if (level <= TREE_LEVEL)
        furnisher.paving = pave(furnisher.planner, furnisher.area);
    struct rect blocks = blocks_touching(furnisher.world, furnisher.area);
    FOR_EACH_IN_RECT(column, row, blocks)
    furnish_block(&furnisher, block_at(furnisher.planner, column, row));
    if (level > TREE_LEVEL)
        return;

    struct rect junctions = junctions_touching(furnisher.world, furnisher.area);
    FOR_EACH_IN_RECT(column, row, junctions) {
        struct junction junction = junction_at(furnisher.planner, column, row);
        furnish_junction(&furnisher, &junction);
    }
    if (level == 0)
        list_lawns(&furnisher);
}

static void list_prominent(const struct furnisher *furnisher, struct rect area, int32_t obscurity) {
    area = rect_overlap(area, furnisher->area);
    if (rect_is_empty(area))
        return;
    struct rect blocks = blocks_touching(furnisher->world, area);
    FOR_EACH_IN_RECT(column, row, blocks) {
        struct block block = block_zoned(furnisher->planner, column, row);
        if (block.obscurity <= obscurity || block.last_level >= furnisher->chunk->key.level)
            furnish_block(furnisher, block_at(furnisher->planner, column, row));
    }
}

// Of the blocks whose obscurity is below N block widths there are about N squared to a city. So N
// falls with the number of cities that a chunk can hold, and the list does not overflow.
// Larger blocks do not widen a skyline, since they take longer to survey.
static void furnish_skylines(const struct furnisher *furnisher) {
    const struct world *world = furnisher->world;
    struct key key = furnisher->chunk->key;
    int32_t pitch = world->settings.block_metres, region = region_metres(world);
    int32_t limit = 17 * MIN(pitch, USUAL_BLOCK_METRES) * region / (key_metres(key) + region);
    if (key.level <= LAST_LOCAL_LEVEL) {
        list_prominent(furnisher, furnisher->area, limit);
        return;
    }
    struct rect regions = regions_touching(world, furnisher->area);
    FOR_EACH_IN_RECT(column, row, regions) {
        const struct site *site = site_of_region(furnisher->planner, column, row);
        int32_t reach = MIN(limit + pitch, site_reach(site));
        if (site->exists)
            list_prominent(furnisher, rect_around(site->centre[0], site->centre[1], reach), limit);
    }
}

void city_furnish(struct planner *planner, struct chunk *chunk) {
    chunk->building_count = chunk->prop_count = chunk->lawn_count = 0;
    chunk->buildings = planner->buildings;
    chunk->props = planner->props;
    chunk->lawns = planner->lawns;

    int32_t x = key_origin_x(chunk->key), z = key_origin_z(chunk->key);
    int32_t side = key_metres(chunk->key);
    struct furnisher furnisher = {
        planner, &planner->world, chunk, {{x, z}, {x + side, z + side}}, NULL};
    if (chunk->key.level > TOWER_LEVEL || !is_near_blocks(planner, furnisher.area))
        return;
    if (chunk->key.level < PAVED_LEVELS)
        furnish_everything(furnisher);
    else
        furnish_skylines(&furnisher);
}
