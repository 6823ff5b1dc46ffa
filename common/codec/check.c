// The ranges that everything past the decoder relies on.
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"
#include "common/codec/format.h"
#include "common/codec/works.h"

static bool is_block(const struct chunk *chunk, uint8_t block) {
    return chunk_material(chunk, block)->block;
}

static bool check_bounds(const struct chunk *chunk, struct error *error) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = axis == 1 ? WORLD_BOTTOM : -MAX_OVERHANG;
        int32_t high = axis == 1 ? WORLD_TOP : key_metres(chunk->key) + MAX_OVERHANG;
        int32_t min = chunk->bounds.min[axis], max = chunk->bounds.max[axis];
        if (min < low || max < min || max > high)
            return FAIL(error, "the chunk's bounds along %c run from %d to %d", "XYZ"[axis], min,
                        max);
    }
    return true;
}

// Heights, in some fraction of a metre.
static bool holds_heights(const struct chunk *chunk, int32_t low, int32_t high, int32_t per_metre) {
    return low >= chunk->bounds.min[1] * per_metre && high <= chunk->bounds.max[1] * per_metre;
}

static bool holds_place(const struct chunk *chunk, int32_t x, int32_t y, int32_t z) {
    const int32_t fine[3] = {x, y, z};
    for (int axis = 0; axis < 3; axis++)
        if (fine[axis] < chunk->bounds.min[axis] * FINE_PER_METRE ||
            fine[axis] > chunk->bounds.max[axis] * FINE_PER_METRE)
            return false;
    return true;
}

static bool are_blocks(const struct chunk *chunk, const struct quads *quads) {
    bool known = true;
    for (uint32_t i = 0; i < quads->count; i++)
        known &= is_block(chunk, quads->block[i]);
    return known;
}

// The mesher keeps quads within the chunk's sides, and stops a group at the limit.
static bool check_quads(const struct chunk *chunk, struct error *error) {
    for (int group = 0; group < FACINGS; group++) {
        if (chunk->quads[group].count >= MAX_GROUP_QUADS)
            return FAIL(error, "the chunk's voxels make too many quads in group %d", group);
        if (!are_blocks(chunk, &chunk->quads[group]))
            return FAIL(error, "the chunk's voxels have an unknown material");
    }
    if (chunk->quads[FACE_WATER].count && !holds_heights(chunk, 0, 0, 1))
        return FAIL(error, "the water lies outside its chunk's bounds");

    struct quads land[QUAD_GROUPS] = {0};
    memcpy(land, chunk->quads, FACINGS * sizeof *land);
    struct bounds bounds;
    mesh_bounds(land, chunk->key.level, &bounds);
    return bounds.min[1] == bounds.max[1] ||
           holds_heights(chunk, bounds.min[1], bounds.max[1], 1) ||
           FAIL(error, "the voxels lie outside their chunk's bounds");
}

static bool check_grid(const struct chunk *chunk, struct error *error) {
    const struct grid *grid = chunk->grid;
    int16_t low = INT16_MAX, high = INT16_MIN;
    for (int z = 0; z < GRID_POINTS; z++)
        for (int x = 0; x < GRID_POINTS; x++) {
            low = MIN(low, grid->height[z][x]);
            high = MAX(high, grid->height[z][x]);
        }
    if (!holds_heights(chunk, low, high, GRID_UNITS_PER_METRE))
        return FAIL(error, "the grid lies outside its chunk's bounds");

    uint8_t wrong = 0;
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int x = 0; x < CHUNK_CELLS; x++) {
            uint8_t other = grid->other[z][x], blend = grid->blend[z][x];
            wrong |= !is_block(chunk, grid->material[z][x]);
            wrong |= !is_block(chunk, other) && (other | blend) != 0;
            wrong |= blend > GRID_FULL_BLEND / 2;
        }
    return !wrong || FAIL(error, "the grid has an unknown material, or blends in more than half");
}

// What is wrong with a record, or NULL.
static const char *listed_building_fault(const struct chunk *chunk,
                                         const struct building *building) {
    const char *fault = building_fault(chunk_catalogue(chunk), building);
    if (fault)
        return fault;
    bool inside =
        holds_place(chunk, building->x, building->y, building->z) &&
        holds_heights(chunk, building->y, building->y + building_height(building), FINE_PER_METRE);
    return inside ? NULL : "lies outside its chunk's bounds";
}

static const char *prop_fault(const struct chunk *chunk, const struct prop *prop) {
    if (prop->model >= chunk_catalogue(chunk)->model_count || !prop->scale)
        return "has an unknown model, or no size";
    if (prop->yaw_fraction >= PROP_YAW_FRACTIONS)
        return "has an impossible yaw";
    bool is_signal = prop_model(chunk, prop)->light == LIGHT_SIGNAL;
    if (prop->paint >= (is_signal ? SIGNAL_COLOURS : PAINT_COLOURS))
        return "has an unknown paint";
    return holds_place(chunk, prop->x, prop->y, prop->z) ? NULL : "lies outside its chunk's bounds";
}

static bool check_lists(const struct chunk *chunk, struct error *error) {
    if (chunk->building_count > MAX_BUILDINGS || chunk->prop_count > MAX_PROPS ||
        chunk->lawn_count > MAX_LAWNS)
        return FAIL(error, "the chunk has too many buildings, props or lawns");

    for (uint32_t i = 0; i < chunk->building_count; i++) {
        const char *fault = listed_building_fault(chunk, &chunk->buildings[i]);
        if (fault)
            return FAIL(error, "building %u %s", i, fault);
    }
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        const char *fault = prop_fault(chunk, &chunk->props[i]);
        if (fault)
            return FAIL(error, "prop %u %s", i, fault);
    }

    int32_t side = key_metres(chunk->key), lawn_area = 0;
    for (uint32_t i = 0; i < chunk->lawn_count; i++) {
        const struct lawn *lawn = &chunk->lawns[i];
        if (!lawn->width || !lawn->depth || lawn->x + lawn->width > side ||
            lawn->z + lawn->depth > side || !holds_heights(chunk, lawn->y, lawn->y, 1))
            return FAIL(error, "lawn %u is empty, or lies outside its chunk's bounds", i);
        lawn_area += lawn->width * lawn->depth;
    }
    return lawn_area <= MIN(side * side, MAX_LAWN_AREA) ||
           FAIL(error, "the chunk has too much lawn");
}

bool chunk_check(const struct chunk *chunk, struct error *error) {
    if (!key_is_valid(chunk->key))
        return FAIL(error, "the chunk's key lies outside the world");
    return check_bounds(chunk, error) && check_quads(chunk, error) &&
           (!chunk->grid || check_grid(chunk, error)) && check_lists(chunk, error) &&
           check_works(chunk, error);
}
