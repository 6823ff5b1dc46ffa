// Where props and tufts of grass stand, and the ids of things.
#include <math.h>
#include <string.h>

#include <cglm/util.h>

#include "common/hash.h"
#include "common/shapes.h"

void prop_transform(const struct prop *prop, float matrix[4][4]) {
    float scale = (float)prop->scale / PROP_UNIT_SCALE, yaw = (float)prop->yaw * (GLM_PIf / 128);
    float sine = scale * sinf(yaw), cosine = scale * cosf(yaw);
    const float columns[4][4] = {
        {cosine, 0, sine, 0},
        {0, scale, 0, 0},
        {-sine, 0, cosine, 0},
        {(float)prop->x / FINE_PER_METRE, (float)prop->y / FINE_PER_METRE,
         (float)prop->z / FINE_PER_METRE, 1},
    };
    memcpy(matrix, columns, sizeof columns);
}

uint32_t lawn_tuft_count(const struct lawn *lawn) {
    return (uint32_t)lawn->width * lawn->depth;
}

struct prop lawn_tuft(struct key key, const struct lawn *lawn, uint32_t index) {
    const int inset = FINE_PER_METRE / 4; // keeps blades off the paths
    struct dice dice = {
        hash_point(index, key_origin_x(key) + lawn->x, key_origin_z(key) + lawn->z)};
    struct prop tuft = {.model = MODEL_GRASS, .y = lawn->y * FINE_PER_METRE};
    tuft.x =
        lawn->x * FINE_PER_METRE + dice_between(&dice, inset, lawn->width * FINE_PER_METRE - inset);
    tuft.z =
        lawn->z * FINE_PER_METRE + dice_between(&dice, inset, lawn->depth * FINE_PER_METRE - inset);
    tuft.yaw = (uint8_t)dice_bits(&dice);
    tuft.scale = (uint8_t)dice_between(&dice, PROP_UNIT_SCALE / 2, PROP_UNIT_SCALE * 7 / 8);
    return tuft;
}

enum instance_kind { INSTANCE_BUILDING = 1, INSTANCE_CAR, INSTANCE_OTHER };

// The kind, over 15 bits of each coordinate of a cell. No two buildings or cars have their centres
// in one cell of 2 m; smaller things get cells of 1 m.
static uint32_t instance_at(enum instance_kind kind, struct key key, int32_t x, int32_t z) {
    const uint32_t axis = (1U << 15) - 1;
    int cell_log2 = kind == INSTANCE_OTHER ? 4 : 5;
    uint32_t column = ((uint32_t)key_origin_x(key) * FINE_PER_METRE + (uint32_t)x) >> cell_log2;
    uint32_t row = ((uint32_t)key_origin_z(key) * FINE_PER_METRE + (uint32_t)z) >> cell_log2;
    return (uint32_t)kind << 30 | (column & axis) << 15 | (row & axis);
}

uint32_t building_instance(struct key key, const struct building *building) {
    return instance_at(INSTANCE_BUILDING, key, building->x, building->z);
}

uint32_t prop_instance(struct key key, const struct prop *prop) {
    bool car = material_info[MATERIAL_MODEL + prop->model].label == LABEL_CAR;
    return instance_at(car ? INSTANCE_CAR : INSTANCE_OTHER, key, prop->x, prop->z);
}
