#include "client/render/scene/lamps.h"

#include "client/render/scene/buildings.h"

enum { BEACON_METRES = 110 }; // towers this tall carry one

static const struct spotlight beacon = {.colour = {1, 0.02f, 0.01f}};
static const struct spotlight street_lamp = {{0}, {0, -1, 0}, {6.0f, 3.6f, 1.6f}, 20, 0};

// Red, amber and green.
static const struct spotlight signals[SIGNAL_COLOURS] = {
    {{0}, {0, -0.8f, -0.6f}, {5.0f, 0.2f, 0.1f}, 12, 0.3f},
    {{0}, {0, -0.8f, -0.6f}, {4.5f, 2.0f, 0.1f}, 12, 0.3f},
    {{0}, {0, -0.8f, -0.6f}, {0.2f, 4.0f, 1.6f}, 12, 0.3f},
};

bool prop_light(const struct chunk *chunk, const struct prop *prop, struct spotlight *light) {
    const struct model_info *model = prop_model(chunk, prop);
    if (model->light == LIGHT_NONE)
        return false;

    *light = model->light == LIGHT_LAMP ? street_lamp : signals[prop->paint % SIGNAL_COLOURS];
    for (int axis = 0; axis < 3; axis++)
        light->position[axis] = (float)model->light_at[axis] / FINE_PER_METRE;

    mat4 transform;
    prop_transform(prop, transform);
    glm_mat4_mulv3(transform, light->position, 1, light->position);
    glm_mat4_mulv3(transform, light->direction, 0, light->direction);
    glm_vec3_normalize(light->direction);
    return true;
}

void flares_list(const struct chunk *chunk, struct buffer *flares) {
    struct spotlight light;
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        if (prop_light(chunk, &chunk->props[i], &light)) {
            glm_vec3_divs(light.colour, glm_vec3_max(light.colour), light.colour);
            *LIST_ADD(struct spotlight, flares) = light;
        }

    for (uint32_t i = 0; i < chunk->building_count; i++) {
        if (building_height(&chunk->buildings[i]) < BEACON_METRES * FINE_PER_METRE)
            continue;
        light = beacon;
        building_base(&chunk->buildings[i], light.position);
        light.position[1] += (float)building_top(&chunk->buildings[i]) / FINE_PER_METRE;
        *LIST_ADD(struct spotlight, flares) = light;
    }
}
