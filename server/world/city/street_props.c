// What stands on streets: cars, trees, lamps and signals.
#include "server/world/city/populate.h"

enum { CAR_SPACING = 7, TREE_SPACING = 10, LAMP_SPACING = 3 * TREE_SPACING };
enum { CAR_MARGIN = 4, TREE_MARGIN = 3, LAMP_MARGIN = 12 }; // metres from a street's ends

// The odds of a car in each space, and of a signal at a junction, rise with density and lanes.
enum { CAR_PERCENT = 3, DENSITY_PER_CAR_PERCENT = 14, AVENUE_CAR_PERCENT = 4 };
enum { SIGNAL_PERCENT = 10, DENSITY_PER_SIGNAL_PERCENT = 4, AVENUE_SIGNAL_PERCENT = 25 };

// The half of a street by which traffic leaves a junction.
struct street_side {
    const struct populator *populator;
    const struct junction *junction;
    const struct street *street;
    int heading;
};

// `right` and `ahead` are fine, and the prop's yaw is taken from the heading.
static void place_on_street(struct street_side side, int32_t right, int32_t ahead,
                            struct prop prop) {
    int32_t offset[2];
    heading_offset(side.heading, right, ahead, offset);
    prop.x = offset[AXIS_X];
    prop.y = side.junction->y * FINE;
    prop.z = offset[AXIS_Z];
    prop.yaw = (uint8_t)(prop.yaw + side.heading * QUARTER_TURN);
    place_prop(side.populator, side.junction->x, side.junction->z, prop);
}

// Cars gather towards the next junction, as they would in traffic.
static void place_cars(struct street_side side) {
    const struct street *street = side.street;
    struct rng rng = rng_for(side.populator->world, RANDOM_TRAFFIC + side.heading,
                             side.junction->column, side.junction->row);
    int32_t busy = CAR_PERCENT + street->density / DENSITY_PER_CAR_PERCENT +
                   AVENUE_CAR_PERCENT * (street->lanes - 1);
    for (int32_t lane = 0; lane < street->lanes; lane++) {
        int32_t percent = 2 * busy;
        for (int32_t ahead = street->end - CAR_MARGIN; ahead >= street->start + CAR_MARGIN;
             ahead -= CAR_SPACING) {
            bool taken = rng_percent(&rng, percent);
            percent = taken ? 2 * busy : busy;
            if (!taken)
                continue;
            int32_t right = (lane * TILE + TILE / 2) * FINE + 2 * rng_between(&rng, -2, 1);
            int32_t slack = 4 * rng_between(&rng, -2, 1);
            place_on_street(side, right, ahead * FINE + slack, choose_car(&rng));
        }
    }
}

// The first of the places, TREE_SPACING apart, that lie evenly along the street.
static int32_t first_place(const struct street *street) {
    return street->start + TREE_MARGIN +
           (street->end - street->start - 2 * TREE_MARGIN) % TREE_SPACING / 2;
}

// A street has one kind of tree, along one side or the other.
static void place_trees(struct street_side side) {
    const struct street *street = side.street;
    int axis = heading_axis(side.heading), sign = heading_sign(side.heading);
    int32_t index[2] = {side.junction->column, side.junction->row};
    index[axis] -= sign < 0;
    struct rng rng = rng_for(side.populator->world, RANDOM_TREES, 2 * index[0] + axis, index[1]);
    if (rng_percent(&rng, 50) != (sign > 0) || street->bridge)
        return;

    uint8_t model = choose_tree(&rng).model;
    for (int32_t ahead = first_place(street); ahead <= street->end - TREE_MARGIN;
         ahead += TREE_SPACING) {
        struct prop tree = choose_tree(&rng);
        tree.model = model;
        tree.scale = (uint8_t)(tree.scale - (street->verges ? 0 : 2 * TREE_SCALE_STEP));
        place_on_street(side, street->lanes * TILE * FINE + FINE * 5 / 4, ahead * FINE, tree);
    }
}

// Midway between trees, with their heads over the street.
static void place_lamps(struct street_side side) {
    const struct street *street = side.street;
    for (int32_t ahead = first_place(street) + TREE_SPACING / 2; ahead <= street->end - LAMP_MARGIN;
         ahead += LAMP_SPACING)
        place_on_street(side, street->lanes * TILE * FINE + FINE / 2, ahead * FINE,
                        (struct prop){.model = MODEL_LAMP, .yaw = 3 * QUARTER_TURN});
}

// On the right of the traffic that comes in by one arm, and facing it.
static void place_signal(const struct populator *populator, const struct junction *junction) {
    static const uint8_t lights[] = {SIGNAL_RED, SIGNAL_RED, SIGNAL_AMBER, SIGNAL_GREEN,
                                     SIGNAL_GREEN};
    struct rng rng = rng_for(populator->world, RANDOM_JUNCTION, junction->column, junction->row);
    int heading = rng_between(&rng, 0, 3);
    const struct street *street = &junction->arms[heading];
    int32_t avenues = junction->arms[NORTH].lanes + junction->arms[EAST].lanes - 2;
    int32_t percent = SIGNAL_PERCENT + street->density / DENSITY_PER_SIGNAL_PERCENT +
                      AVENUE_SIGNAL_PERCENT * avenues;
    if (junction->arm_count < 3 || !street->exists || !rng_percent(&rng, percent))
        return;

    uint8_t light = lights[rng_between(&rng, 0, COUNT_OF(lights) - 1)];
    place_on_street((struct street_side){populator, junction, street, heading},
                    -street->lanes * TILE * FINE - FINE / 2, street->start * FINE - FINE / 2,
                    (struct prop){.model = MODEL_SIGNAL, .paint = light});
}

void populate_junction(const struct populator *populator, const struct junction *junction) {
    bool near = populator->chunk->key.level <= TRAFFIC_LEVEL;
    for (int heading = 0; heading < 4; heading++) {
        struct street_side side = {populator, junction, &junction->arms[heading], heading};
        if (!side.street->exists)
            continue;
        place_trees(side);
        place_lamps(side);
        if (near)
            place_cars(side);
    }
    if (near)
        place_signal(populator, junction);
}
