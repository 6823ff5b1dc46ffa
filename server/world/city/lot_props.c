// What stands in lots and parks, and on roofs. Each tile rolls for itself, by what it is paved
// with.
#include "server/world/city/furnish.h"

enum { CLEARANCE = 2 * FINE + FINE / 2 }; // from walls, and from the edges of roofs

struct grounds {
    const struct furnisher *furnisher;
    struct rect area;
    int32_t y;
    int32_t tree_percent;            // of lawn tiles
    struct rect fountain;            // its tiles, or nothing
    const struct building *building; // or NULL
    int32_t centre[2];               // the building's
};

// A tile, and what it rolled.
struct spot {
    int32_t x, z; // its middle, metres
    uint8_t block;
    int32_t roll; // below 100
    struct rng rng;
};

static void put(const struct grounds *grounds, const struct spot *spot, int32_t y,
                int32_t coarsest_level, struct prop prop) {
    prop.y = y * FINE;
    if (grounds->furnisher->chunk->key.level <= coarsest_level)
        place_prop(grounds->furnisher, spot->x, spot->z, prop);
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

static void furnish_roof(const struct grounds *grounds, struct spot *spot, int tier) {
    const struct building *building = grounds->building;
    int32_t y = grounds->y;
    for (int i = 0; i <= tier; i++)
        y += building->tiers[i].storeys * STOREY_METRES;
    bool top = tier + 1 == building->tier_count;
    bool central = abs(spot->x - grounds->centre[0]) + abs(spot->z - grounds->centre[1]) <= TILE;
    if (top && (roof_is_pitched(building->roof) || central))
        return;
    if (building->roof == ROOF_GARDEN)
        put(grounds, spot, y, TRAFFIC_LEVEL, turned(MODEL_BUSH, &spot->rng));
    else if (spot->roll < 2 && top && building->facade >= FACADE_LIMESTONE)
        put(grounds, spot, y, TRAFFIC_LEVEL, turned(MODEL_ROOF_TANK, &spot->rng));
    else if (spot->roll < (top ? 12 : 4))
        put(grounds, spot, y, TRAFFIC_LEVEL, turned(MODEL_ROOF_VENT, &spot->rng));
}

// A bay is shorter than a car, which stands back into the aisle.
static void park_car(const struct grounds *grounds, struct spot *spot) {
    struct prop car = choose_car(&spot->rng);
    int32_t offset[2];
    heading_offset(block_turns(spot->block), 0, -FINE * 3 / 4, offset);
    car.x = offset[AXIS_X];
    car.z = offset[AXIS_Z];
    car.yaw = (uint8_t)(block_turns(spot->block) * QUARTER_TURN);
    put(grounds, spot, grounds->y, TRAFFIC_LEVEL, car);
}

static void furnish_ground(const struct grounds *grounds, struct spot *spot) {
    struct rng *rng = &spot->rng;
    int32_t y = grounds->y, roll = spot->roll;
    switch (block_material(spot->block)) {
    case MATERIAL_GRASS:
    case MATERIAL_LAWN:
        if (roll < grounds->tree_percent) {
            struct prop tree = off_centre(choose_tree(rng), rng);
            tree.scale += 8;
            put(grounds, spot, y, TREE_LEVEL, tree);
        } else if (roll < grounds->tree_percent + 6) {
            put(grounds, spot, y, TRIFLE_LEVEL, off_centre(turned(MODEL_BUSH, rng), rng));
        }
        break;
    case MATERIAL_PLAZA:
    case MATERIAL_PAVING:
        if (roll < 7)
            put(grounds, spot, y, TREE_LEVEL, choose_tree(rng));
        else if (roll < 16)
            put(grounds, spot, y, TRIFLE_LEVEL, turned(roll % 2 ? MODEL_BUSH : MODEL_BENCH, rng));
        break;
    case MATERIAL_PATH:
        if (roll < 10 && !grounds->building)
            put(grounds, spot, y, roll < 3 ? TRAFFIC_LEVEL : TRIFLE_LEVEL,
                turned(roll < 3 ? MODEL_LAMP : MODEL_BENCH, rng));
        break;
    case MATERIAL_PARKING:
        park_car(grounds, spot);
        break;
    default:
        break;
    }
}

static void furnish_grounds(const struct grounds *grounds) {
    const struct furnisher *furnisher = grounds->furnisher;
    if (!rect_is_empty(grounds->fountain)) {
        struct spot middle = {.x = rect_middle(grounds->fountain, AXIS_X),
                              .z = rect_middle(grounds->fountain, AXIS_Z)};
        put(grounds, &middle, grounds->y, TRAFFIC_LEVEL, (struct prop){.model = MODEL_FOUNTAIN});
    }
    struct rect tiles = rect_overlap(tiles_touching(grounds->area), furnisher->paving->tiles);
    FOR_EACH_IN_RECT(x, z, tiles) {
        struct spot spot = {x * TILE + TILE / 2, z * TILE + TILE / 2,
                            paving_at(furnisher->paving, x, z), 0,
                            rng_for(furnisher->world, CHOICE_TILE, x, z)};
        spot.roll = rng_between(&spot.rng, 0, 99);
        bool bay = block_material(spot.block) == MATERIAL_PARKING;
        if (spot.roll >= (bay ? 55 : MAX(grounds->tree_percent + 6, 16)) ||
            rect_holds(grounds->fountain, spot.x, spot.z))
            continue;
        int tier = -1;
        if (grounds->building && !bay &&
            !building_tier_at(grounds->building, (spot.x - grounds->centre[0]) * FINE,
                              (spot.z - grounds->centre[1]) * FINE, CLEARANCE, &tier))
            continue;
        if (tier < 0)
            furnish_ground(grounds, &spot);
        else
            furnish_roof(grounds, &spot, tier);
    }
}

void furnish_lot(const struct furnisher *furnisher, const struct lot *lot,
                 const struct building *building) {
    struct grounds grounds = {
        .furnisher = furnisher,
        .area = block_lot(furnisher->world, lot->block.column, lot->block.row),
        .y = lot->block.y,
        .tree_percent = 10,
        .building = building,
        .centre = {rect_middle(lot->yard, AXIS_X), rect_middle(lot->yard, AXIS_Z)},
    };
    if (lot->annex == ANNEX_SQUARE)
        grounds.fountain = middle_tiles(lot->annex_area);
    furnish_grounds(&grounds);
}

void furnish_park(const struct furnisher *furnisher, struct block block) {
    static const uint8_t tree_percents[] = {
        [PARK_FORMAL] = 12, [PARK_WALK] = 12, [PARK_MEADOW] = 6, [PARK_WOOD] = 24};
    enum park_style style = park_style(furnisher->world, block);
    struct grounds grounds = {
        .furnisher = furnisher,
        .area = block_lot(furnisher->world, block.column, block.row),
        .y = block.y,
        .tree_percent = tree_percents[style],
    };
    if (block.use == BLOCK_GROVE) {
        grounds.area = block_extent(furnisher->world, block.column, block.row);
        grounds.tree_percent =
            2 + smooth_chance(furnisher->world, CHOICE_SOIL, block.column, block.row, 1) / 20;
    }
    if (style == PARK_FORMAL)
        grounds.fountain = middle_tiles(grounds.area);
    furnish_grounds(&grounds);
}

// Nothing is paved on a shore, so each tree must find out whether its tile is dry and level.
static bool is_level(struct planner *planner, int32_t x, int32_t z) {
    const struct site *site = site_grading(planner, x, z);
    int32_t beyond = site_beyond(site, x, z) + 2 * TILE;
    const struct ground *land = survey(planner, TILE_LOG2, x, z, 2, 2);
    bool level = beyond < 0;
    for (int i = 0; i < 4; i++)
        level &= site_graded(site, land->height[i / 2][i % 2], beyond) == site->y * METRE;
    return level;
}

void furnish_shore(const struct furnisher *furnisher, struct block block) {
    struct rect lot = block_lot(furnisher->world, block.column, block.row);
    struct rect tiles = rect_overlap(tiles_touching(lot), furnisher->paving->tiles);
    FOR_EACH_IN_RECT(x, z, tiles) {
        struct rng rng = rng_for(furnisher->world, CHOICE_TILE, x, z);
        if (!rng_percent(&rng, 9) || !is_level(furnisher->planner, x * TILE, z * TILE))
            continue;
        struct prop tree = off_centre(choose_tree(&rng), &rng);
        tree.y = block.y * FINE;
        place_prop(furnisher, x * TILE + TILE / 2, z * TILE + TILE / 2, tree);
    }
}
