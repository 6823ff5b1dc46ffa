// Where props and tufts of grass stand.
#include <math.h>
#include <string.h>

#include <cglm/util.h>

#include "common/hash.h"
#include "common/shapes.h"

void prop_transform(const struct prop *prop, float matrix[4][4]) {
    float scale = (float)prop->scale / PROP_UNIT_SCALE, yaw = glm_rad(prop_yaw_degrees(prop));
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
    struct rng rng = {hash_point(index, key_origin_x(key) + lawn->x, key_origin_z(key) + lawn->z)};
    struct prop tuft = {.model = MODEL_GRASS, .y = lawn->y * FINE_PER_METRE};
    tuft.x =
        lawn->x * FINE_PER_METRE + rng_between(&rng, inset, lawn->width * FINE_PER_METRE - inset);
    tuft.z =
        lawn->z * FINE_PER_METRE + rng_between(&rng, inset, lawn->depth * FINE_PER_METRE - inset);
    tuft.yaw = (uint8_t)rng_bits(&rng);
    tuft.scale = (uint8_t)rng_between(&rng, PROP_UNIT_SCALE / 2, PROP_UNIT_SCALE * 7 / 8);
    return tuft;
}
