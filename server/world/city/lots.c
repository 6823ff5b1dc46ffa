#include "server/world/city/lots.h"

enum { TOWER_STOREYS = 15, LEAST_ANNEX_METRES = 12, DEEPEST_CAR_PARK_METRES = 32 };
enum { HOUSE_SETBACK = 4, CORNICE_SETBACK = 1, GARDEN_METRES = 8 };

// Percentages: a building's length over its breadth, and the odds of a garden where there is room.
enum { LEAST_ASPECT = 110, MOST_ASPECT = 190, POLYGON_ASPECT = 115 };
enum { TOWER_GARDEN_PERCENT = 25, GARDEN_PERCENT = 80 };

static int32_t choose_sides(enum building_class kind, struct rng *rng) {
    static const uint8_t sides[] = {3, 5, 6, MAX_SIDES};
    // The rest have four.
    static const uint8_t percents[][COUNT_OF(sides)] = {
        [CLASS_HOUSE] = {1, 4, 6, 1},
        [CLASS_MID_RISE] = {2, 6, 9, 4},
        [CLASS_TOWER] = {5, 9, 16, 14},
    };
    int32_t roll = rng_between(rng, 0, 99);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        roll -= percents[kind][i];
        if (roll < 0)
            return sides[i];
    }
    return 4;
}

// The most metres that a building takes across its lot, in a block of the usual size.
static int32_t choose_breadth(const struct lot *lot, struct rng *rng) {
    if (lot->kind == CLASS_HOUSE)
        return rng_between(rng, 17, 25) + (lot->sides == 4 ? 0 : 6);
    if (roof_is_pitched(lot->block.roof))
        return rng_between(rng, 24, 32) + (lot->sides == 4 ? 0 : 8);
    if (lot->kind == CLASS_MID_RISE && lot->sides == 4)
        return rng_between(rng, 24, 44) + lot->block.density / 6;
    return rng_between(rng, 48, 60) + lot->block.storeys / 4;
}

// Cuts the yard down to `keep` metres along an axis, if that leaves enough to be of use.
static void split_off_annex(struct lot *lot, int axis, int32_t keep, struct rng *rng) {
    static const uint8_t annexes[][4] = {
        [CLASS_HOUSE] = {ANNEX_GREEN, ANNEX_GREEN, ANNEX_GREEN, ANNEX_GREEN},
        [CLASS_MID_RISE] = {ANNEX_GREEN, ANNEX_GREEN, ANNEX_CAR_PARK, ANNEX_CAR_PARK},
        [CLASS_TOWER] = {ANNEX_GREEN, ANNEX_SQUARE, ANNEX_SQUARE, ANNEX_CAR_PARK},
    };
    struct rect whole = lot->yard;
    int32_t spare = snap_to_tile(rect_size(whole, axis) - keep);
    if (spare < LEAST_ANNEX_METRES)
        return;

    bool first = rng_percent(rng, 50);
    int32_t cut = first ? whole.min[axis] + spare : whole.max[axis] - spare;
    struct rect before = rect_slice(whole, axis, whole.min[axis], cut);
    struct rect after = rect_slice(whole, axis, cut, whole.max[axis]);

    lot->annex = annexes[lot->kind][rng_between(rng, 0, 3)];
    if (lot->annex == ANNEX_CAR_PARK && spare > DEEPEST_CAR_PARK_METRES)
        lot->annex = ANNEX_GREEN;
    lot->annex_area = first ? before : after;
    lot->yard = first ? after : before;
}

struct lot lot_of(const struct world *world, struct block block) {
    assert(block.use == BLOCK_BUILT);
    struct rng rng = rng_for(world, RANDOM_LOT, block.column, block.row);
    struct lot lot = {.block = block, .yard = block_lot(world, block.column, block.row)};
    lot.kind = block.house                     ? CLASS_HOUSE
               : block.storeys < TOWER_STOREYS ? CLASS_MID_RISE
                                               : CLASS_TOWER;
    lot.sides = choose_sides(lot.kind, &rng);

    int32_t margin = block.house ? HOUSE_SETBACK : CORNICE_SETBACK;
    int longer = lot.long_axis = rect_size(lot.yard, AXIS_Z) > rect_size(lot.yard, AXIS_X);
    int32_t breadth = choose_breadth(&lot, &rng), size[2];
    int32_t roominess = MAX(world->settings.block_metres - USUAL_BLOCK_METRES, 0);
    breadth += breadth * roominess / (roof_is_pitched(block.roof) ? 200 : 100);

    size[!longer] = MIN(breadth, rect_size(lot.yard, !longer) - 2 * margin);
    int32_t aspect = lot.sides == 4 ? rng_between(&rng, LEAST_ASPECT, MOST_ASPECT) : POLYGON_ASPECT;
    size[longer] = size[!longer] * aspect / 100;
    split_off_annex(&lot, longer, size[longer] + 2 * margin + (block.house ? GARDEN_METRES : 0),
                    &rng);
    size[longer] = MIN(size[longer], rect_size(lot.yard, longer) - 2 * margin);

    for (int axis = 0; axis < 2; axis++)
        lot.half[axis] = size[axis] * FINE_PER_METRE / 2;
    bool roomy = lot.sides != 4 || rect_size(lot.yard, !longer) - size[!longer] >= 3 * TILE;
    int32_t odds = lot.kind == CLASS_TOWER ? TOWER_GARDEN_PERCENT : GARDEN_PERCENT;
    lot.garden = block.house || (roomy && rng_percent(&rng, odds));
    return lot;
}
