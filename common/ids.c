#include "common/ids.h"

#include <assert.h>

// From the top: the kind, then the square's column and row, counted from the world's least corner.
enum { AXIS_BITS = 30, KIND_SHIFT = 2 * AXIS_BITS, KINDS = 7 };
static const uint64_t AXIS_MASK = (1ULL << AXIS_BITS) - 1;

static_assert(2LL * WORLD_REACH / ID_SQUARE_METRES == 1LL << AXIS_BITS, "the squares fill an id");

// Users store ids, so these numbers never change.
static const uint8_t kinds[LABEL_COUNT] = {
    [LABEL_BUILDING] = 1, [LABEL_CAR] = 2,       [LABEL_TREE] = 3,         [LABEL_SIGNAL] = 4,
    [LABEL_LAMP] = 5,     [LABEL_FURNITURE] = 6, [LABEL_ROOF_FITTING] = 7,
};

static uint64_t square_along(int32_t origin, int32_t fine) {
    int64_t from_corner = ((int64_t)origin + WORLD_REACH) * FINE_PER_METRE + fine;
    return (uint64_t)from_corner / (ID_SQUARE_METRES * FINE_PER_METRE) & AXIS_MASK;
}

static uint64_t id_at(enum label label, struct key key, int32_t x, int32_t z) {
    uint64_t kind = kinds[label];
    if (!kind)
        return 0;
    return kind << KIND_SHIFT | square_along(key_origin_x(key), x) << AXIS_BITS |
           square_along(key_origin_z(key), z);
}

uint64_t building_id(struct key key, const struct building *building) {
    return id_at(LABEL_BUILDING, key, building->x, building->z);
}

uint64_t prop_id(const struct chunk *chunk, const struct prop *prop) {
    return id_at(prop_material(chunk, prop)->label, chunk->key, prop->x, prop->z);
}

bool id_place(uint64_t id, int32_t *x, int32_t *z) {
    *x = (int32_t)(id >> AXIS_BITS & AXIS_MASK) * ID_SQUARE_METRES - WORLD_REACH;
    *z = (int32_t)(id & AXIS_MASK) * ID_SQUARE_METRES - WORLD_REACH;
    uint64_t kind = id >> KIND_SHIFT;
    return kind >= 1 && kind <= KINDS;
}
