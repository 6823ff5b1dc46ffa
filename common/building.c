#include "common/building.h"

#include <assert.h>
#include <string.h>

#include "common/basics.h"

enum {
    MANSARD_RISE = 7 * FINE_PER_METRE / 2,
    SAWTOOTH_RISE = 3 * FINE_PER_METRE,
    HIGHEST_ROOF = 48 * FINE_PER_METRE,
    ABOVE_ROOF = 4 * FINE_PER_METRE, // chimneys, parapets, crowns and finials
};

static void add_corner(struct footprint *footprint, int32_t x, int32_t z) {
    footprint->corners[footprint->count][0] = x;
    footprint->corners[footprint->count++][1] = z;
}

static void add_rectangle(struct footprint *footprint, const struct building *building) {
    static const int8_t signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 4; i++) {
        int32_t x = signs[i][0] * (building->width / 2), z = signs[i][1] * (building->depth / 2);
        if (signs[i][0] * building->notch_x <= 0 || signs[i][1] * building->notch_z <= 0) {
            add_corner(footprint, x, z);
            continue;
        }

        int32_t inner_x = x - building->notch_x, inner_z = z - building->notch_z;
        bool arrives_along_x = i % 2;
        add_corner(footprint, arrives_along_x ? inner_x : x, arrives_along_x ? z : inner_z);
        add_corner(footprint, inner_x, inner_z);
        add_corner(footprint, arrives_along_x ? x : inner_x, arrives_along_x ? inner_z : z);
    }
}

struct footprint building_footprint(const struct building *building) {
    assert(building->corner_count <= MAX_SIDES);
    struct footprint footprint;
    footprint.count = 0;
    if (!building->corner_count)
        add_rectangle(&footprint, building);
    for (int i = 0; i < building->corner_count; i++)
        add_corner(&footprint, building->corners[i][0], building->corners[i][1]);

    memcpy(footprint.corners[footprint.count], footprint.corners[0], sizeof footprint.corners[0]);
    return footprint;
}

static int32_t side_along(const struct footprint *footprint, int side, int axis) {
    return footprint->corners[side + 1][axis] - footprint->corners[side][axis];
}

static int32_t length_of_side(int32_t x, int32_t z) {
    return x && z ? (int32_t)square_root((uint64_t)((int64_t)x * x + (int64_t)z * z)) : abs(x + z);
}

bool footprint_is_convex(const struct footprint *footprint) {
    for (int side = 0; side < footprint->count; side++) {
        int next = (side + 1) % footprint->count;
        if (side_along(footprint, side, 0) * side_along(footprint, next, 1) <
            side_along(footprint, side, 1) * side_along(footprint, next, 0))
            return false;
    }
    return true;
}

unsigned footprint_facing(const struct footprint *footprint, int side) {
    int32_t x = side_along(footprint, side, 0), z = side_along(footprint, side, 1);
    if (abs(x) >= abs(z))
        return x > 0 ? WALL_FRONT : WALL_BACK;
    return z > 0 ? WALL_RIGHT : WALL_LEFT;
}

// Bays stretch or shrink to fill their wall.
int footprint_bays(const struct footprint *footprint, int side, int32_t bay) {
    int32_t length = length_of_side(side_along(footprint, side, 0), side_along(footprint, side, 1));
    return MAX((length + bay / 2) / bay, 1);
}

int footprint_door_side(const struct footprint *footprint) {
    int best = 0;
    int32_t least_z = INT32_MAX;
    for (int side = 0; side < footprint->count; side++) {
        int32_t z = footprint->corners[side][1] + footprint->corners[side + 1][1];
        if (side_along(footprint, side, 0) > 0 && z < least_z) {
            least_z = z;
            best = side;
        }
    }
    return best;
}

int32_t building_door(const struct building *building) {
    struct footprint footprint = building_footprint(building);
    int side = footprint_door_side(&footprint);
    int bays = footprint_bays(&footprint, side, building->type.bay);
    return footprint.corners[side + 1][0] -
           side_along(&footprint, side, 0) * (2 * door_bay_of(bays) + 1) / (2 * bays);
}

static int32_t storeys_up_to(const struct building *building, int tier) {
    int32_t storeys = 0;
    for (int i = 0; i <= tier; i++)
        storeys += building->tiers[i].storeys;
    return storeys;
}

int32_t building_storeys(const struct building *building) {
    return storeys_up_to(building, building->tier_count - 1);
}

int32_t building_tier_height(const struct building *building, int tier) {
    return building->type.stoop + storeys_up_to(building, tier) * building->type.storey;
}

int32_t building_height(const struct building *building) {
    return building_tier_height(building, building->tier_count - 1);
}

int32_t building_top(const struct building *building) {
    return building_height(building) + building_roof_rise(building) + ABOVE_ROOF;
}

int32_t building_roof_rise(const struct building *building) {
    int32_t span = MIN(building->width, building->depth);
    switch (building->roof) {
    case ROOF_FLAT:
        return 0;
    case ROOF_MANSARD:
        return MANSARD_RISE;
    case ROOF_SAWTOOTH:
        return SAWTOOTH_RISE;
    case ROOF_GABLE:
        span = building->depth;
        break;
    case ROOF_FRONT_GABLE:
        span = building->width;
    }

    span = span * building->tiers[building->tier_count - 1].scale / TIER_UNIT_SCALE;
    int32_t pitch = building->roof == ROOF_DOME ? PITCH_RUN : building->type.pitch;
    return MIN((span / 2 + building->type.eaves) * pitch / PITCH_RUN, HIGHEST_ROOF);
}

int32_t building_reach(const struct building *building) {
    return 1 + length_of_side(building->width / 2 + BUILDING_OVERHANG,
                              building->depth / 2 + BUILDING_OVERHANG);
}
