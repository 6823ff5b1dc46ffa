#include "client/app/poses/propose.h"

#include "client/lib/bodies/walker.h"

// Metres that a pose keeps free of cars, along its lane. It keeps as far from where the lane leaves
// its chunk, so that no other chunk's cars matter.
enum { CLEARANCE = 10, LANE_METRES = BLOCK_TILE_METRES };

static bool is_built(enum material material) {
    enum label label = material_info[material].label;
    return material != MATERIAL_ROAD &&
           (label == LABEL_ROAD || label == LABEL_PAVEMENT || label == LABEL_BUILDING);
}

void sites_add(struct sites *sites, const struct chunk *survey, double x, double z, double radius) {
    const struct grid *grid = survey->grid;
    for (int row = 0; grid && row < CHUNK_CELLS; row++)
        for (int column = 0; column < CHUNK_CELLS; column++) {
            struct key site = {0, survey->key.x * CHUNK_CELLS + column,
                               survey->key.z * CHUNK_CELLS + row};
            if (hypot((site.x + 0.5) * CHUNK_CELLS - x, (site.z + 0.5) * CHUNK_CELLS - z) > radius)
                continue;
            if (is_built(grid->material[row][column]) ||
                (grid->blend[row][column] && is_built(grid->other[row][column])))
                buffer_put(&sites->town, &site, sizeof site);
            else if (grid->height[row][column] >= 0)
                buffer_put(&sites->country, &site, sizeof site);
        }
}

static bool is_lane(uint8_t block) {
    enum material material = block_material(block);
    return material == MATERIAL_LANE_ONLY || material == MATERIAL_LANE_INNER ||
           material == MATERIAL_LANE_OUTER;
}

// The lane block that tops a column, or 0.
static uint8_t lane_at(const struct chunk *chunk, int x, int z, int *top) {
    const struct quads *tops = &chunk->quads[FACE_POS_Y];
    for (uint32_t i = 0; i < tops->count; i++)
        if (is_lane(tops->block[i]) && x >= tops->x[i] && x < tops->x[i] + tops->width[i] &&
            z >= tops->z[i] && z < tops->z[i] + tops->height[i]) {
            *top = tops->y[i] + 1;
            return tops->block[i];
        }
    return 0;
}

// `place` is relative to the chunk.
static bool is_free(const struct chunk *chunk, vector place, double yaw) {
    for (uint32_t i = 0; i < chunk->prop_count; i++) {
        const struct prop *prop = &chunk->props[i];
        vector offset = vector_subtract(
            vector_scale(VECTOR(prop->x, prop->y, prop->z), 1.0 / FINE_PER_METRE), place);
        if (fabs(vector_dot(offset, yaw_direction(yaw))) < CLEARANCE &&
            fabs(vector_dot(offset, yaw_direction(yaw + 90))) < LANE_METRES / 2.0)
            return false;
    }
    return true;
}

static double middle_of_lane(int cell) {
    return cell - cell % LANE_METRES + LANE_METRES / 2.0;
}

bool propose_street(const struct chunk *chunk, struct dice *dice, struct pose *pose) {
    enum { TRIES = 16 };
    for (int i = 0; i < TRIES; i++) {
        int x = dice_between(dice, 0, CHUNK_CELLS - 1);
        int z = dice_between(dice, 0, CHUNK_CELLS - 1);
        int top = 0;
        uint8_t lane = lane_at(chunk, x, z, &top);
        int turns = block_turns(lane);
        vector place = turns % 2 ? VECTOR(x + 0.5, top, middle_of_lane(z))
                                 : VECTOR(middle_of_lane(x), top, z + 0.5);
        int along = turns % 2 ? x : z;
        if (lane && along >= CLEARANCE && along < CHUNK_CELLS - CLEARANCE &&
            is_free(chunk, place, 90 * turns)) {
            *pose =
                (struct pose){.at = {key_origin_x(chunk->key) + place.x, top + WALKER_EYE_HEIGHT,
                                     key_origin_z(chunk->key) + place.z},
                              .look.yaw = 90 * turns};
            return true;
        }
    }
    return false;
}

struct pose propose_aerial(struct key site, int32_t top, struct dice *dice) {
    struct pose pose = {0};
    pose.at[0] = key_origin_x(site) + dice_between(dice, 0, CHUNK_CELLS - 1);
    pose.at[1] = MAX(top, 0) + dice_between(dice, 30, 250);
    pose.at[2] = key_origin_z(site) + dice_between(dice, 0, CHUNK_CELLS - 1);
    pose.look.yaw = dice_between(dice, 0, 359);
    pose.look.pitch = dice_between(dice, -70, -15);
    return pose;
}
