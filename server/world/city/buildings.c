#include "server/world/city/lots.h"

enum { RECTANGLE_PERCENT = 92, GAUDY_PERCENT = 30, MASSINGS = 6 };

static void move_degrees(struct building *building, int from, int to, int32_t degrees) {
    building->angles[from] = (uint8_t)(building->angles[from] - degrees);
    building->angles[to] = (uint8_t)(building->angles[to] + degrees);
}

// Moves degrees about at random, while each angle stays within a quarter of the regular one.
static void perturb(struct building *building, struct rng *rng) {
    int32_t regular = FULL_TURN / building->sides, slack = regular / 4;
    for (int from = 0; from < building->sides; from++) {
        int to = (from + rng_between(rng, 1, building->sides - 1)) % building->sides;
        int32_t room =
            MIN(building->angles[from] - regular, regular - building->angles[to]) + slack;
        move_degrees(building, from, to, rng_between(rng, 0, room * 2 / 3));
    }
}

// Moves degrees from two opposite sides of a square to the others, to the lot's proportions.
static void stretch(struct building *building, const int32_t half[2]) {
    enum { LEAST_CORNER = 20, MOST_CORNER = 70 }; // degrees
    int32_t corner = LEAST_CORNER;
    while (corner < MOST_CORNER &&
           sine_of(corner) * half[AXIS_Z] < cosine_of(corner) * half[AXIS_X])
        corner++;

    move_degrees(building, 0, 1, 2 * corner - 90);
    move_degrees(building, 2, 3, 2 * corner - 90);
    building->yaw = (uint16_t)corner;
}

static uint16_t largest_radius(const struct building *building, int32_t yaw,
                               const int32_t half[2]) {
    int32_t widest[2] = {1, 1};
    for (int i = 0; i < building->sides; i++) {
        widest[AXIS_X] = MAX(widest[AXIS_X], abs(sine_of(yaw)));
        widest[AXIS_Z] = MAX(widest[AXIS_Z], abs(cosine_of(yaw)));
        yaw += building->angles[i];
    }
    return (uint16_t)MIN(half[0] * UNIT / widest[0], half[1] * UNIT / widest[1]);
}

// Turns the first side to whichever street lets the building be largest.
static void face_street(struct building *building, const int32_t half[2], struct rng *rng) {
    int first = rng_between(rng, 0, 3);
    for (int heading = first; heading < first + 2; heading++) {
        int32_t yaw = (FULL_TURN + 90 * heading - building->angles[0] / 2) % FULL_TURN;
        uint16_t radius = largest_radius(building, yaw, half);
        if (radius > building->radius) {
            building->radius = radius;
            building->yaw = (uint16_t)yaw;
        }
    }
}

static void choose_footprint(struct building *building, const struct lot *lot, struct rng *rng) {
    building->sides = (uint8_t)lot->sides;
    for (int i = 0; i < lot->sides; i++)
        building->angles[i] = (uint8_t)(FULL_TURN / lot->sides);

    if (lot->sides == 4 && rng_percent(rng, RECTANGLE_PERCENT)) {
        stretch(building, lot->half);
        building->radius = largest_radius(building, building->yaw, lot->half);
    } else {
        perturb(building, rng);
        face_street(building, lot->half, rng);
    }
}

// For each tier: the percentage of the height at which it ends, and of the one below that it keeps.
struct massing {
    uint8_t top[MAX_TIERS], kept[MAX_TIERS];
};

static const struct massing massings[][MASSINGS] = {
    [CLASS_HOUSE] = {{{100}, {100}},
                     {{100}, {100}},
                     {{100}, {100}},
                     {{100}, {100}},
                     {{67, 100}, {100, 64}},
                     {{50, 100}, {100, 76}}},
    [CLASS_MID_RISE] = {{{100}, {100}},
                        {{88, 100}, {100, 80}},
                        {{92, 100}, {100, 48}},
                        {{25, 100}, {100, 76}},
                        {{25, 90, 100}, {100, 80, 60}},
                        {{60, 85, 100}, {100, 82, 72}}},
    [CLASS_TOWER] = {{{96, 100}, {100, 62}},
                     {{10, 96, 100}, {100, 80, 66}},
                     {{12, 88, 96, 100}, {100, 84, 80, 62}},
                     {{45, 72, 92, 100}, {100, 84, 80, 62}},
                     {{20, 70, 94, 100}, {100, 80, 82, 56}},
                     {{78, 90, 97, 100}, {100, 84, 76, 60}}},
};

static void stack_tiers(struct building *building, const struct lot *lot, struct rng *rng) {
    const struct massing *massing = &massings[lot->kind][rng_between(rng, 0, MASSINGS - 1)];
    int32_t built = 0, scale = TIER_UNIT_SCALE;
    for (int i = 0; built < lot->block.storeys; i++) {
        int32_t top = lot->block.storeys * massing->top[i] / 100;
        if (top == built)
            continue;
        if (built)
            scale = scale * (massing->kept[i] + rng_between(rng, -5, 5)) / 100;
        assert(building->tier_count < MAX_TIERS);
        building->tiers[building->tier_count++] =
            (struct tier){(uint8_t)(top - built), (uint8_t)scale};
        built = top;
    }
}

static void choose_facade(struct building *building, const struct lot *lot, struct rng *rng) {
    static const uint8_t facades[][2] = {
        [CLASS_HOUSE] = {FACADE_BROWNSTONE, FACADE_COUNT - 1},
        [CLASS_MID_RISE] = {FACADE_RIBBON, FACADE_CREAM_STUCCO},
        [CLASS_TOWER] = {0, FACADE_CONCRETE},
    };
    const uint8_t *range = facades[roof_is_pitched(lot->block.roof) ? CLASS_HOUSE : lot->kind];
    building->facade = (uint8_t)rng_between(rng, range[0], range[1]);
    building->roof = (uint8_t)lot->block.roof;

    // The last three colours are gaudy, and kept for a few towers.
    bool gaudy = lot->kind == CLASS_TOWER && rng_percent(rng, GAUDY_PERCENT);
    building->spotlight_colour = (uint8_t)rng_between(rng, 0, SPOTLIGHT_COLOURS - (gaudy ? 1 : 4));
    building->spotlight_yaw = (uint8_t)rng_between(rng, 0, FULL_TURN / BUILDING_SPOTLIGHTS - 1);
}

struct building building_of(const struct world *world, const struct lot *lot) {
    struct rng rng = rng_for(world, RANDOM_BUILDING, lot->block.column, lot->block.row);
    struct building building = {
        .y = (int16_t)lot->block.y,
        .lot_half_x = (uint8_t)(rect_size(lot->yard, AXIS_X) / 2),
        .lot_half_z = (uint8_t)(rect_size(lot->yard, AXIS_Z) / 2),
    };

    choose_footprint(&building, lot, &rng);
    stack_tiers(&building, lot, &rng);
    choose_facade(&building, lot, &rng);
    return building;
}

// How far a point lies beyond the furthest wall of a tier; negative inside.
static int32_t beyond_walls(const struct building *building, int tier, int32_t x, int32_t z) {
    int32_t radius = building->radius * building->tiers[tier].scale / TIER_UNIT_SCALE;
    if (building->sides == MAX_SIDES)
        return length_of(x, z) - radius;

    int32_t furthest = INT32_MIN, yaw = building->yaw;
    for (int i = 0; i < building->sides; yaw += building->angles[i++]) {
        int32_t half = building->angles[i] / 2;
        int32_t out =
            x * sine_of(yaw + half) - z * cosine_of(yaw + half) - radius * cosine_of(half);
        furthest = MAX(furthest, out / UNIT);
    }
    return furthest;
}

bool building_tier_at(const struct building *building, int32_t x, int32_t z, int32_t clearance,
                      int *tier) {
    for (*tier = -1; *tier + 1 < building->tier_count; ++*tier) {
        int32_t beyond = beyond_walls(building, *tier + 1, x, z);
        if (beyond > -clearance)
            return beyond >= clearance;
    }
    return true;
}
