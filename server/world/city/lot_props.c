// What stands in lots and parks, and on roofs. Each tile rolls for itself, by its paving.
#include "server/world/city/populate.h"

enum { CLEARANCE = 2 * FINE + FINE / 2 }; // from walls, and from the edges of roofs

// Percentages of tiles. A tile rolls once, so each bound includes those before it on its line.
enum { TANK_BELOW = 2, TERRACE_VENT_BELOW = 4, VENT_BELOW = 12 };
enum { PAVED_TREE_BELOW = 7, PAVED_CLUTTER_BELOW = 16 };
enum { PATH_LAMP_BELOW = 3, PATH_BENCH_BELOW = 10 };
enum { BUSH_PERCENT = 6, PARKED_PERCENT = 55, LOT_TREE_PERCENT = 10, SHORE_TREE_PERCENT = 9 };

struct prop_zone {
    const struct populator *populator;
    struct rect area;
    int32_t y;
    int32_t tree_percent;            // of lawn tiles
    struct rect fountain;            // its tiles, or nothing
    const struct building *building; // or NULL
    int32_t centre[2];               // the building's
};

// A tile, and what it rolled.
struct prop_tile {
    int32_t x, z; // its middle, metres
    uint8_t block;
    int32_t roll; // below 100
    struct rng rng;
};

static void put(const struct prop_zone *zone, const struct prop_tile *tile, int32_t y,
                int32_t coarsest_level, struct prop prop) {
    prop.y = y * FINE;
    if (zone->populator->chunk->key.level <= coarsest_level)
        place_prop(zone->populator, tile->x, tile->z, prop);
}

static struct prop off_centre(struct prop prop, struct rng *rng) {
    prop.x = FINE / 2 * rng_between(rng, -2, 1);
    prop.z = FINE / 2 * rng_between(rng, -2, 1);
    return prop;
}

static struct prop turned(enum model model, struct rng *rng) {
    return (struct prop){.model = (uint8_t)model,
                         .yaw = (uint8_t)(QUARTER_TURN * rng_between(rng, 0, 3))};
}

static void populate_roof(const struct prop_zone *zone, struct prop_tile *tile, int tier) {
    const struct building *building = zone->building;
    int32_t y = zone->y;
    for (int i = 0; i <= tier; i++)
        y += building->tiers[i].storeys * STOREY_METRES;

    bool top = tier + 1 == building->tier_count;
    bool central = abs(tile->x - zone->centre[0]) + abs(tile->z - zone->centre[1]) <= TILE;
    if (top && (roof_is_pitched(building->roof) || central))
        return;
    if (building->roof == ROOF_GARDEN)
        put(zone, tile, y, TRAFFIC_LEVEL, turned(MODEL_BUSH, &tile->rng));
    else if (tile->roll < TANK_BELOW && top && building->facade >= FACADE_LIMESTONE)
        put(zone, tile, y, TRAFFIC_LEVEL, turned(MODEL_ROOF_TANK, &tile->rng));
    else if (tile->roll < (top ? VENT_BELOW : TERRACE_VENT_BELOW))
        put(zone, tile, y, TRAFFIC_LEVEL, turned(MODEL_ROOF_VENT, &tile->rng));
}

// A bay is shorter than a car, which stands back into the aisle.
static void park_car(const struct prop_zone *zone, struct prop_tile *tile) {
    struct prop car = choose_car(&tile->rng);
    int32_t offset[2];
    heading_offset(block_turns(tile->block), 0, -FINE * 3 / 4, offset);
    car.x = offset[AXIS_X];
    car.z = offset[AXIS_Z];
    car.yaw = (uint8_t)(block_turns(tile->block) * QUARTER_TURN);
    put(zone, tile, zone->y, TRAFFIC_LEVEL, car);
}

static void populate_ground(const struct prop_zone *zone, struct prop_tile *tile) {
    struct rng *rng = &tile->rng;
    int32_t y = zone->y, roll = tile->roll;
    switch (block_material(tile->block)) {
    case MATERIAL_GRASS:
    case MATERIAL_LAWN:
        if (roll < zone->tree_percent) {
            struct prop tree = off_centre(choose_tree(rng), rng);
            tree.scale += TREE_SCALE_STEP;
            put(zone, tile, y, TREE_LEVEL, tree);
        } else if (roll < zone->tree_percent + BUSH_PERCENT) {
            put(zone, tile, y, CLUTTER_LEVEL, off_centre(turned(MODEL_BUSH, rng), rng));
        }
        break;
    case MATERIAL_PLAZA:
    case MATERIAL_PAVING:
        if (roll < PAVED_TREE_BELOW)
            put(zone, tile, y, TREE_LEVEL, choose_tree(rng));
        else if (roll < PAVED_CLUTTER_BELOW)
            put(zone, tile, y, CLUTTER_LEVEL, turned(roll % 2 ? MODEL_BUSH : MODEL_BENCH, rng));
        break;
    case MATERIAL_PATH:
        if (roll < PATH_LAMP_BELOW && !zone->building)
            put(zone, tile, y, TRAFFIC_LEVEL, turned(MODEL_LAMP, rng));
        else if (roll < PATH_BENCH_BELOW && !zone->building)
            put(zone, tile, y, CLUTTER_LEVEL, turned(MODEL_BENCH, rng));
        break;
    case MATERIAL_PARKING:
        park_car(zone, tile);
        break;
    default:
        break;
    }
}

static void populate_zone(const struct prop_zone *zone) {
    const struct populator *populator = zone->populator;
    if (!rect_is_empty(zone->fountain)) {
        struct prop_tile middle = {.x = rect_middle(zone->fountain, AXIS_X),
                                   .z = rect_middle(zone->fountain, AXIS_Z)};
        put(zone, &middle, zone->y, TRAFFIC_LEVEL, (struct prop){.model = MODEL_FOUNTAIN});
    }

    struct rect tiles = rect_overlap(tiles_touching(zone->area), populator->paving->tiles);
    FOR_EACH_IN_RECT(x, z, tiles) {
        struct prop_tile tile = {x * TILE + TILE / 2, z * TILE + TILE / 2,
                                 paving_at(populator->paving, x, z), 0,
                                 rng_for(populator->world, RANDOM_TILE, x, z)};
        tile.roll = rng_between(&tile.rng, 0, 99);
        bool bay = block_material(tile.block) == MATERIAL_PARKING;
        int32_t most = MAX(zone->tree_percent + BUSH_PERCENT, PAVED_CLUTTER_BELOW);
        if (tile.roll >= (bay ? PARKED_PERCENT : most) ||
            rect_holds(zone->fountain, tile.x, tile.z))
            continue;

        int tier = -1;
        if (zone->building && !bay &&
            !building_tier_at(zone->building, (tile.x - zone->centre[0]) * FINE,
                              (tile.z - zone->centre[1]) * FINE, CLEARANCE, &tier))
            continue;
        if (tier < 0)
            populate_ground(zone, &tile);
        else
            populate_roof(zone, &tile, tier);
    }
}

void populate_lot(const struct populator *populator, const struct lot *lot,
                  const struct building *building) {
    struct prop_zone zone = {
        .populator = populator,
        .area = block_lot(populator->world, lot->block.column, lot->block.row),
        .y = lot->block.y,
        .tree_percent = LOT_TREE_PERCENT,
        .building = building,
        .centre = {rect_middle(lot->yard, AXIS_X), rect_middle(lot->yard, AXIS_Z)},
    };
    if (lot->annex == ANNEX_SQUARE)
        zone.fountain = middle_tiles(lot->annex_area);
    populate_zone(&zone);
}

void populate_park(const struct populator *populator, struct block block) {
    static const uint8_t tree_percents[] = {
        [PARK_FORMAL] = 12, [PARK_WALK] = 12, [PARK_MEADOW] = 6, [PARK_WOOD] = 24};
    enum park_style style = park_style(populator->world, block);
    struct prop_zone zone = {
        .populator = populator,
        .area = block_lot(populator->world, block.column, block.row),
        .y = block.y,
        .tree_percent = tree_percents[style],
    };

    if (block.use == BLOCK_GROVE) {
        zone.area = block_extent(populator->world, block.column, block.row);
        zone.tree_percent =
            2 + value_noise(populator->world, RANDOM_SOIL, block.column, block.row, 1) / 20;
    }
    if (style == PARK_FORMAL)
        zone.fountain = middle_tiles(zone.area);
    populate_zone(&zone);
}

// Nothing is paved on a shore, so each tree must find out whether its tile is dry and level.
static bool is_level(struct planner *planner, int32_t x, int32_t z) {
    const struct site *site = site_grading(planner, x, z);
    int32_t beyond = site_beyond(site, x, z) + 2 * TILE;
    const struct ground *land = sample_terrain(planner, TILE_LOG2, x, z, 2, 2);
    bool level = beyond < 0;
    for (int i = 0; i < 4; i++)
        level &= site_graded(site, land->height[i / 2][i % 2], beyond) == site->y * METRE;
    return level;
}

void populate_shore(const struct populator *populator, struct block block) {
    struct rect lot = block_lot(populator->world, block.column, block.row);
    struct rect tiles = rect_overlap(tiles_touching(lot), populator->paving->tiles);
    FOR_EACH_IN_RECT(x, z, tiles) {
        struct rng rng = rng_for(populator->world, RANDOM_TILE, x, z);
        if (!rng_percent(&rng, SHORE_TREE_PERCENT) ||
            !is_level(populator->planner, x * TILE, z * TILE))
            continue;
        struct prop tree = off_centre(choose_tree(&rng), &rng);
        tree.y = block.y * FINE;
        place_prop(populator, x * TILE + TILE / 2, z * TILE + TILE / 2, tree);
    }
}
