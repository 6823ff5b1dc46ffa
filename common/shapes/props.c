// Where props and tufts of grass stand.
#include <math.h>

#include <cglm/affine.h>

#include "common/hash.h"
#include "common/shapes.h"

void prop_transform(const struct prop *prop, float matrix[4][4]) {
    mat4 turned = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_y(turned, -glm_rad(prop_yaw_degrees(prop)), turned);
    if (prop->pitch || prop->roll) {
        glm_rotate_x(turned, atanf((float)prop->pitch / PROP_SLOPE_UNIT), turned);
        glm_rotate_z(turned, atanf((float)prop->roll / PROP_SLOPE_UNIT), turned);
    }
    glm_scale_uni(turned, (float)prop->scale / PROP_UNIT_SCALE);

    vec3 fine = {(float)prop->x, (float)prop->y, (float)prop->z};
    glm_vec3_divs(fine, FINE_PER_METRE, turned[3]);
    glm_mat4_ucopy(turned, matrix);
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
