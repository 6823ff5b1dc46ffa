#include "client/render/scene/lamps.h"

#include <cglm/cglm.h>

static const struct spotlight street_lamp = {{0, 6.8f, -2}, {0, -1, 0}, {6.0f, 3.6f, 1.6f}, 20, 0};

// Red, amber and green.
static const struct spotlight signals[] = {
    {{3.5f, 5, -0.5f}, {0, -0.8f, -0.6f}, {5.0f, 0.2f, 0.1f}, 12, 0.3f},
    {{3.5f, 5, -0.5f}, {0, -0.8f, -0.6f}, {4.5f, 2.0f, 0.1f}, 12, 0.3f},
    {{3.5f, 5, -0.5f}, {0, -0.8f, -0.6f}, {0.2f, 4.0f, 1.6f}, 12, 0.3f},
};

bool prop_light(const struct prop *prop, struct spotlight *light) {
    if (prop->model != MODEL_LAMP && prop->model != MODEL_SIGNAL)
        return false;
    *light = prop->model == MODEL_LAMP ? street_lamp : signals[prop->paint % 3];
    mat4 transform;
    prop_transform(prop, transform);
    glm_mat4_mulv3(transform, light->position, 1, light->position);
    glm_mat4_mulv3(transform, light->direction, 0, light->direction);
    glm_vec3_normalize(light->direction);
    return true;
}
