#include "server/world/city/blocks.h"

#include "server/world/city/planner.h"

enum { LOT_SAMPLE_LEVEL = 4 }; // a brook may slip between its points, but its low banks cannot
enum { DISTRICT_SCALE = 9 };   // districts, denser or leafier than the rest, are 2^9 m wide
enum { LONGEST_GAP_METRES = 520 };
enum { EDGE_FALLOFF = 320, SUBURB_THINNING = 40 }; // of density
enum { RANK_UNIT = 64, MOST_RANK_SPREAD = 208 };   // the random factor in a skyline rank
enum { TALLEST_PER_MILLE = 150, LOWEST_PER_MILLE = 60, DENSITY_SQUARED_PER_STOREY = 4400 };
enum { HOUSE_STOREYS = 4, PITCHED_STOREYS = 7 }; // at most
enum { PITCHED_HOUSE_PERCENT = 92, PITCHED_PERCENT = 24, TILED_PERCENT = 68, GREEN_PERCENT = 14 };

static int32_t tower_storeys(const struct site *site, int32_t skyline_rank) {
    // By sixteenths of the city's radius.
    static const uint8_t percents[] = {100, 90, 76, 63, 52, 43, 35, 28, 22, 17, 13, 10, 7, 4, 2, 0};
    int32_t step = skyline_rank * 16 / site->radius, rest = skyline_rank * 16 % site->radius;
    if (step + 1 >= (int32_t)COUNT_OF(percents))
        return 0;
    int32_t percent = between(percents[step], percents[step + 1], rest, site->radius);
    return site->tower_metres * percent / (100 * STOREY_METRES);
}

// In some quarters of two by two blocks the choice is made once, and parks there run together.
static bool is_park(const struct world *world, const struct block *block, struct rng *rng) {
    struct rng quarter = rng_for(world, RANDOM_QUARTER, block->column >> 1, block->row >> 1);
    bool as_one = rng_percent(&quarter, 50);
    return rng_percent(as_one ? &quarter : rng, world->settings.park_percent);
}

// The block's middle, and its rng.
struct zoning {
    const struct world *world;
    int32_t x, z;
    int32_t district; // 0 to 255, from leafy to dense
    struct rng rng;
};

static void zone_in_site(struct zoning *zoning, const struct site *site, struct block *block) {
    int32_t pitch = zoning->world->settings.block_metres;
    int32_t east = zoning->x - site->centre[0], south = zoning->z - site->centre[1];
    int32_t distance = length_of(east, south), outline = site_outline(site, zoning->x, zoning->z);
    if (distance + rng_between(&zoning->rng, 0, pitch) >= outline) {
        // The ways out along the main avenues stay clear for roads.
        bool by_road = MIN(abs(east), abs(south)) < pitch + ROAD_STEP / 2;
        if (distance < outline + rng_between(&zoning->rng, -GROVE_METRES, GROVE_METRES) && !by_road)
            block->use = BLOCK_GROVE;
        return;
    }

    bool landmark = distance < pitch && east > 0 && south > 0;
    int32_t spread = rng_between(&zoning->rng, 0, MOST_RANK_SPREAD - zoning->district * 5 / 8);
    block->use = BLOCK_BUILT;
    block->density =
        MAX(FULL_DENSITY - (EDGE_FALLOFF - zoning->district / 2) * distance / outline, 0);
    block->skyline_rank = landmark ? 0 : distance * (RANK_UNIT + spread) / RANK_UNIT;
    block->storeys = tower_storeys(site, block->skyline_rank);
}

static void zone_in_suburbs(const struct zoning *zoning, struct block *block) {
    int32_t borough =
        value_noise(zoning->world, RANDOM_BOROUGH, zoning->x, zoning->z, DISTRICT_SCALE + 2);
    block->use = BLOCK_BUILT;
    block->density = MAX(block->density, (zoning->district + borough) / 2 - SUBURB_THINNING);
}

// Away from downtown a few blocks still rise above the rest, and so are seen from further.
static void choose_storeys(struct zoning *zoning, struct block *block) {
    int32_t limit = zoning->world->settings.building_metres / STOREY_METRES;
    int32_t most = 3 + block->density * block->density / DENSITY_SQUARED_PER_STOREY;
    int32_t least = MAX(most / 3, 2);
    int32_t roll = rng_between(&zoning->rng, 0, 999);
    int32_t storeys = roll < LOWEST_PER_MILLE ? least - 1 : between(least, most + 1, roll, 1000);

    block->last_level = roll < 1000 - TALLEST_PER_MILLE ? PAVED_LEVELS - 1 : PAVED_LEVELS;
    if (roll >= 1000 - MIN(block->density - GARDEN_DENSITY, TALLEST_PER_MILLE / 3)) {
        int32_t raised = rng_between(&zoning->rng, limit / 6, limit / 3);
        storeys = MAX(storeys, raised);
        block->last_level = LAST_LOCAL_LEVEL;
    }
    block->storeys = CLAMP(storeys, block->storeys, limit);
}

static void choose_roof(struct rng *rng, struct block *block) {
    block->house = block->density < GARDEN_DENSITY + rng_between(rng, -16, 16) &&
                   block->storeys <= HOUSE_STOREYS;
    if (block->storeys <= PITCHED_STOREYS &&
        rng_percent(rng, block->house ? PITCHED_HOUSE_PERCENT : PITCHED_PERCENT))
        block->roof = rng_percent(rng, TILED_PERCENT) ? ROOF_TILES : ROOF_SLATE;
    else if (rng_percent(rng, GREEN_PERCENT))
        block->roof = ROOF_GARDEN;
    else
        block->roof = rng_percent(rng, 50) ? ROOF_GRAVEL : ROOF_MEMBRANE;
}

// Returns the site whose ground the block would lie on.
static const struct site *zone(struct planner *planner, int32_t column, int32_t row,
                               struct block *block) {
    *block = (struct block){.column = column, .row = row, .skyline_rank = INT32_MAX};
    const struct world *world = &planner->world;
    int32_t pitch = world->settings.block_metres;
    int32_t x = column * pitch + pitch / 2, z = row * pitch + pitch / 2;
    const struct site *site = site_at(planner, x, z);
    bool endless = world->settings.preset == PRESET_CITY;
    bool in_site =
        site->exists && rect_is_within(rect_around(x, z, 0), site->centre, site_blocks_reach(site));
    if (!in_site && !endless)
        return site;

    struct zoning zoning = {world, x, z, value_noise(world, RANDOM_DISTRICT, x, z, DISTRICT_SCALE),
                            rng_for(world, RANDOM_BLOCK, column, row)};
    if (in_site)
        zone_in_site(&zoning, site, block);
    if (endless) {
        site = &endless_suburbs;
        zone_in_suburbs(&zoning, block);
    }

    block->y = site->y;
    if (block->use == BLOCK_BUILT && is_park(world, block, &zoning.rng)) {
        block->use = BLOCK_PARK;
    } else if (block->use == BLOCK_BUILT) {
        choose_storeys(&zoning, block);
        choose_roof(&zoning.rng, block);
    }
    return site;
}

struct block block_zoned(struct planner *planner, int32_t column, int32_t row) {
    struct block block;
    zone(planner, column, row, &block);
    return block;
}

static void check_terrain(struct planner *planner, const struct site *site, struct block *block) {
    const int32_t step = 1 << LOT_SAMPLE_LEVEL;
    struct rect lot = rect_grown(block_lot(&planner->world, block->column, block->row), step / 2);
    int32_t x = (lot.min[0] + step - 1) & -step, z = (lot.min[1] + step - 1) & -step;
    const struct ground *land =
        sample_terrain(planner, LOT_SAMPLE_LEVEL, x, z, (lot.max[0] - 1 - x) / step + 1,
                       (lot.max[1] - 1 - z) / step + 1);

    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (int row = 0; row < land->rows; row++)
        for (int column = 0; column < land->columns; column++) {
            lowest = MIN(lowest, land->height[row][column]);
            highest = MAX(highest, land->height[row][column]);
        }

    // A high city keeps back from the banks, which would otherwise need towering walls.
    if (lowest < MAX((site->y - 8) * METRE / 2, PROMENADE_BASE))
        block->use = BLOCK_SHORE;
    else if (highest > site->ceiling * METRE)
        block->use = BLOCK_COUNTRY;
}

struct block block_at(struct planner *planner, int32_t column, int32_t row) {
    struct block_memo *memo = &planner->blocks[row & (BLOCK_MEMOS - 1)][column & (BLOCK_MEMOS - 1)];
    if (memo_is_new(&memo->place, column, row)) {
        const struct site *site = zone(planner, column, row, &memo->block);
        if (memo->block.use != BLOCK_COUNTRY)
            check_terrain(planner, site, &memo->block);
    }
    return memo->block;
}

// The blocks on either side of a stretch of street.
struct frontage {
    struct block sides[2];
};

// `along` counts blocks along the street, which lies on line `across` of the other axis.
static struct frontage frontage_at(struct planner *planner, int axis, int32_t along,
                                   int32_t across) {
    struct frontage frontage;
    for (int i = 0; i < 2; i++)
        frontage.sides[i] = axis == AXIS_X ? block_at(planner, along, across - i)
                                           : block_at(planner, across - i, along);
    return frontage;
}

static bool fronts(const struct frontage *frontage, enum block_use use) {
    return frontage->sides[0].use == use || frontage->sides[1].use == use;
}

// Streets run round built blocks, so none ends in nothing. Avenues also cross water and parks,
// if they come to built blocks again on both sides, and soon enough.
static bool avenue_spans_gap(struct planner *planner, int axis, int32_t along, int32_t across) {
    int32_t spare = LONGEST_GAP_METRES / planner->world.settings.block_metres;
    for (int step = -1; step <= 1; step += 2)
        for (int32_t at = step < 0 ? along : along + 1;; at += step) {
            struct frontage frontage = frontage_at(planner, axis, at, across);
            if (fronts(&frontage, BLOCK_BUILT))
                break;
            if (fronts(&frontage, BLOCK_COUNTRY) || --spare < 0)
                return false;
        }
    return true;
}

struct junction junction_at(struct planner *planner, int32_t column, int32_t row) {
    const struct world *world = &planner->world;
    const int32_t index[2] = {column, row};
    const struct line lines[2] = {line_at(world, AXIS_X, column), line_at(world, AXIS_Z, row)};
    struct junction junction = {column, row, .x = lines[AXIS_X].place, .z = lines[AXIS_Z].place};

    for (int heading = 0; heading < 4; heading++) {
        int axis = heading_axis(heading), sign = heading_sign(heading);
        int32_t along = index[axis] - (sign < 0), across = index[!axis];
        struct frontage frontage = frontage_at(planner, axis, along, across);
        struct street *street = &junction.arms[heading];
        bool built = fronts(&frontage, BLOCK_BUILT);
        street->lanes = lines[!axis].lanes;
        street->start = line_half_width(lines[axis]);
        street->exists =
            built || (street->lanes > 1 && avenue_spans_gap(planner, axis, along, across));
        if (!street->exists)
            continue;

        struct line next = line_at(world, axis, index[axis] + sign);
        street->end = abs(next.place - lines[axis].place) - line_half_width(next);
        street->bridge = !built && fronts(&frontage, BLOCK_SHORE);
        street->density = MAX(frontage.sides[0].density, frontage.sides[1].density);
        street->verges = street->density < GARDEN_DENSITY && !street->bridge;
        junction.y = frontage.sides[frontage.sides[0].use == BLOCK_COUNTRY].y;
        junction.arm_count++;
    }
    return junction;
}

struct rect junctions_touching(const struct world *world, struct rect area) {
    struct rect junctions = blocks_touching(world, area);
    junctions.max[0]++;
    junctions.max[1]++;
    return junctions;
}
