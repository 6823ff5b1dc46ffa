#include "server/world/city/blocks.h"

#include "server/world/city/planner.h"

enum {
    SURVEY_LEVEL = 4,   // the narrowest river cannot slip between its points
    DISTRICT_SCALE = 9, // districts, denser or leafier than their surroundings, are 2^9 m wide
    LONGEST_GAP_METRES = 520,
};

static int32_t tower_storeys(const struct site *site, int32_t obscurity) {
    // By sixteenths of the city's radius.
    static const uint8_t percents[] = {100, 90, 76, 63, 52, 43, 35, 28, 22, 17, 13, 10, 7, 4, 2, 0};
    int32_t step = obscurity * 16 / site->radius, rest = obscurity * 16 % site->radius;
    if (step + 1 >= (int32_t)COUNT_OF(percents))
        return 0;
    int32_t percent = between(percents[step], percents[step + 1], rest, site->radius);
    return site->tower_metres * percent / (100 * STOREY_METRES);
}

// In some quarters of two by two blocks the choice is made once, and parks there run together.
static bool is_park(const struct world *world, const struct block *block, struct dice *dice) {
    struct dice quarter = dice_for(world, CHOICE_QUARTER, block->column >> 1, block->row >> 1);
    bool as_one = dice_percent(&quarter, 50);
    return dice_percent(as_one ? &quarter : dice, world->settings.park_percent);
}

// Returns the site that claims the block, if any.
static const struct site *zone(struct planner *planner, struct block *block) {
    const struct world *world = &planner->world;
    int32_t pitch = world->settings.block_metres;
    int32_t x = block->column * pitch + pitch / 2, z = block->row * pitch + pitch / 2;
    struct dice dice = dice_for(world, CHOICE_BLOCK, block->column, block->row);
    const struct site *site = site_at(planner, x, z), *owner = NULL;
    int32_t district = smooth_chance(world, CHOICE_DISTRICT, x, z, DISTRICT_SCALE);
    if (site->exists) {
        int32_t distance = length_of(x - site->centre[0], z - site->centre[1]);
        int32_t outline = site_outline(site, x, z);
        if (distance + dice_between(&dice, 0, pitch * 2 / 3) < outline) {
            bool landmark = distance < pitch && x > site->centre[0] && z > site->centre[1];
            owner = site;
            block->density = 255 - (320 - district / 2) * distance / outline;
            block->density = MAX(block->density, 0);
            block->obscurity = landmark ? 0 : distance * dice_between(&dice, 64, 192) / 64;
            block->storeys = tower_storeys(site, block->obscurity);
        }
    }
    if (world->settings.preset == PRESET_CITY) {
        int32_t borough = smooth_chance(world, CHOICE_DISTRICT, z, x, DISTRICT_SCALE + 2);
        int32_t density = (district + borough) / 2 - 40;
        owner = &endless_suburbs;
        block->density = MAX(block->density, density);
    }
    if (!owner)
        return NULL;

    int32_t most = 3 + block->density * block->density / 4400;
    int32_t storeys = dice_between(&dice, (most + 2) / 3, most);
    storeys += storeys == 1 && dice_percent(&dice, 70);
    block->storeys =
        CLAMP(storeys, block->storeys, world->settings.building_metres / STOREY_METRES);
    block->use = is_park(world, block, &dice) ? BLOCK_PARK : BLOCK_BUILT;
    block->y = owner->y;
    return owner;
}

static struct block empty_block(int32_t column, int32_t row) {
    return (struct block){.column = column, .row = row, .obscurity = INT32_MAX};
}

struct block block_zoned(struct planner *planner, int32_t column, int32_t row) {
    struct block block = empty_block(column, row);
    zone(planner, &block);
    return block;
}

static void yield_to_land(struct planner *planner, const struct site *site, struct block *block) {
    const int32_t step = 1 << SURVEY_LEVEL;
    struct rect lot = rect_grown(block_lot(&planner->world, block->column, block->row), step / 2);
    int32_t x = (lot.min[0] + step - 1) & -step, z = (lot.min[1] + step - 1) & -step;
    const struct ground *land = survey(planner, SURVEY_LEVEL, x, z, (lot.max[0] - x) / step + 1,
                                       (lot.max[1] - z) / step + 1);
    int32_t lowest = INT32_MAX, highest = INT32_MIN;
    for (int row = 0; row < land->rows; row++)
        for (int column = 0; column < land->columns; column++) {
            lowest = MIN(lowest, land->height[row][column]);
            highest = MAX(highest, land->height[row][column]);
        }
    // A high city keeps back from the banks, which would otherwise need towering walls.
    if (lowest < MAX(site->y - 8, 0) * GROUND_PER_METRE / 2)
        block->use = BLOCK_SHORE;
    else if (highest > site->ceiling * GROUND_PER_METRE)
        block->use = BLOCK_COUNTRY;
}

struct block block_at(struct planner *planner, int32_t column, int32_t row) {
    struct block_memo *memo = &planner->blocks[row & (BLOCK_MEMOS - 1)][column & (BLOCK_MEMOS - 1)];
    if (memo_is_new(&memo->place, column, row)) {
        memo->block = empty_block(column, row);
        const struct site *site = zone(planner, &memo->block);
        if (site)
            yield_to_land(planner, site, &memo->block);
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
        junction.y = MAX(frontage.sides[0].y, frontage.sides[1].y);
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
