#include "server/world/city/lots.h"

enum { TOWER_STOREYS = 15, LEAST_ANNEX_METRES = 12, DEEPEST_CAR_PARK_METRES = 32 };

static int32_t choose_sides(enum stature stature, struct rng *rng) {
    static const uint8_t sides[] = {3, 5, 6, MAX_SIDES};
    // The rest have four.
    static const uint8_t percents[][COUNT_OF(sides)] = {
        [STATURE_HOUSE] = {1, 4, 6, 1},
        [STATURE_MID_RISE] = {2, 6, 9, 4},
        [STATURE_TOWER] = {5, 9, 16, 14},
    };
    int32_t roll = rng_between(rng, 0, 99);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        roll -= percents[stature][i];
        if (roll < 0)
            return sides[i];
    }
    return 4;
}

// The most metres that a building takes across its lot, in a block of the usual size.
static int32_t choose_breadth(const struct lot *lot, struct rng *rng) {
    if (lot->stature == STATURE_HOUSE)
        return rng_between(rng, 17, 25) + (lot->sides == 4 ? 0 : 6);
    if (roof_is_pitched(lot->block.roof))
        return rng_between(rng, 24, 32) + (lot->sides == 4 ? 0 : 8);
    if (lot->stature == STATURE_MID_RISE && lot->sides == 4)
        return rng_between(rng, 24, 44) + lot->block.density / 6;
    return rng_between(rng, 48, 60) + lot->block.storeys / 4;
}

// Cuts the yard down to `keep` metres along an axis, if that leaves enough to be of use.
static void split_off_annex(struct lot *lot, int axis, int32_t keep, struct rng *rng) {
    static const uint8_t annexes[][4] = {
        [STATURE_HOUSE] = {ANNEX_GREEN, ANNEX_GREEN, ANNEX_GREEN, ANNEX_GREEN},
        [STATURE_MID_RISE] = {ANNEX_GREEN, ANNEX_GREEN, ANNEX_CAR_PARK, ANNEX_CAR_PARK},
        [STATURE_TOWER] = {ANNEX_GREEN, ANNEX_SQUARE, ANNEX_SQUARE, ANNEX_CAR_PARK},
    };
    struct rect whole = lot->yard;
    int32_t spare = snap_to_tile(rect_size(whole, axis) - keep);
    if (spare < LEAST_ANNEX_METRES)
        return;
    bool first = rng_percent(rng, 50);
    int32_t cut = first ? whole.min[axis] + spare : whole.max[axis] - spare;
    struct rect before = rect_slice(whole, axis, whole.min[axis], cut);
    struct rect after = rect_slice(whole, axis, cut, whole.max[axis]);
    lot->annex = annexes[lot->stature][rng_between(rng, 0, 3)];
    if (lot->annex == ANNEX_CAR_PARK && spare > DEEPEST_CAR_PARK_METRES)
        lot->annex = ANNEX_GREEN;
    lot->annex_area = first ? before : after;
    lot->yard = first ? after : before;
}

struct lot lot_of(const struct world *world, struct block block) {
    struct rng rng = rng_for(world, CHOICE_LOT, block.column, block.row);
    struct lot lot = {.block = block, .yard = block_lot(world, block.column, block.row)};
    lot.stature = block.house                     ? STATURE_HOUSE
                  : block.storeys < TOWER_STOREYS ? STATURE_MID_RISE
                                                  : STATURE_TOWER;
    lot.sides = choose_sides(lot.stature, &rng);

    // A house stands back from the street; others leave room for their cornices alone.
    int32_t margin = lot.stature == STATURE_HOUSE ? 4 : 1;
    int longer = lot.long_axis = rect_size(lot.yard, AXIS_Z) > rect_size(lot.yard, AXIS_X);
    int32_t breadth = choose_breadth(&lot, &rng), size[2];
    int32_t roominess = MAX(world->settings.block_metres - USUAL_BLOCK_METRES, 0);
    breadth += breadth * roominess / (roof_is_pitched(block.roof) ? 200 : 100);
    size[!longer] = MIN(breadth, rect_size(lot.yard, !longer) - 2 * margin);
    size[longer] = size[!longer] * (lot.sides == 4 ? rng_between(&rng, 110, 190) : 115) / 100;
    split_off_annex(&lot, longer, size[longer] + 2 * margin + (margin > 1 ? 8 : 0), &rng);
    size[longer] = MIN(size[longer], rect_size(lot.yard, longer) - 2 * margin);

    for (int axis = 0; axis < 2; axis++)
        lot.half[axis] = size[axis] * FINE_PER_METRE / 2;
    bool roomy = lot.sides != 4 || rect_size(lot.yard, !longer) - size[!longer] >= 3 * TILE;
    lot.garden = lot.stature == STATURE_HOUSE ||
                 (roomy && rng_percent(&rng, lot.stature == STATURE_TOWER ? 25 : 80));
    return lot;
}
