// The colours of paint, plants and spotlights, in linear light.
#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/shapes.h"

void paint_colour(uint8_t paint, float colour[3]) {
    // As on real streets, half of all cars are white, grey or black.
    static const float paints[PAINT_COLOURS][3] = {
        {0.90f, 0.90f, 0.88f}, {0.55f, 0.57f, 0.60f}, {0.03f, 0.03f, 0.04f}, {0.55f, 0.03f, 0.03f},
        {0.04f, 0.12f, 0.42f}, {0.18f, 0.19f, 0.21f}, {0.85f, 0.82f, 0.72f}, {0.95f, 0.58f, 0.03f},
        {0.03f, 0.16f, 0.09f}, {0.36f, 0.40f, 0.45f}, {0.20f, 0.02f, 0.04f}, {0.20f, 0.42f, 0.62f},
        {0.02f, 0.04f, 0.12f}, {0.80f, 0.82f, 0.86f}, {0.75f, 0.20f, 0.03f}, {0.06f, 0.06f, 0.07f},
    };
    memcpy(colour, paints[paint % PAINT_COLOURS], sizeof paints[0]);
}

void paint_factor(uint32_t paint, float colour[3]) {
    for (int i = 0; i < 3; i++)
        colour[i] = glm_pow2((float)paint_channel(paint, i) / UINT8_MAX);
}

void climate_colour(uint8_t climate, float colour[3]) {
    vec3 cold = {0.95f, 0.88f, 1.45f}, temperate = {1, 1, 1}, parched = {2.10f, 1.15f, 1.25f};
    float warmth = (float)(climate - TEMPERATE_CLIMATE) / TEMPERATE_CLIMATE;
    glm_vec3_lerp(temperate, warmth < 0 ? cold : parched, fabsf(warmth), colour);
}

static float circumradius(const struct building *building) {
    struct footprint footprint = building_footprint(building);
    float radius = 0;
    for (int i = 0; i < footprint.count; i++)
        radius =
            glm_max(radius, hypotf((float)footprint.corners[i][0], (float)footprint.corners[i][1]));
    return radius / FINE_PER_METRE;
}

// It hangs just outside the building's circle and shines down and inwards, so that its pool lies
// half on the lowest storeys and half on the lot.
struct spotlight building_spotlight(const struct building *building, int index) {
    static const float colours[SPOTLIGHT_COLOURS][3] = {
        {1.00f, 0.72f, 0.42f}, {1.00f, 0.84f, 0.64f}, {1.00f, 0.60f, 0.26f}, {0.80f, 0.88f, 1.00f},
        {1.00f, 0.92f, 0.80f}, {0.35f, 0.60f, 1.00f}, {0.35f, 0.95f, 0.85f}, {0.95f, 0.45f, 0.80f},
    };
    const float hung_at = 1.1f, aimed_at = 0.6f, clearance = 2; // radii, and metres
    const float height_share = 0.6f, lowest = 5, highest = 14;

    float radius = circumradius(building), distance = radius * hung_at + clearance;
    float height =
        CLAMP((float)building_height(building) / FINE_PER_METRE * height_share, lowest, highest);
    float yaw =
        glm_rad((float)building->spotlight_yaw + (float)index * FULL_TURN / BUILDING_SPOTLIGHTS);
    float out_x = sinf(yaw), out_z = -cosf(yaw), inwards = distance - radius * aimed_at;

    struct spotlight light = {
        .position = {(float)building->x / FINE_PER_METRE + out_x * distance,
                     (float)building->y / FINE_PER_METRE + height,
                     (float)building->z / FINE_PER_METRE + out_z * distance},
        .direction = {-out_x * inwards, -height, -out_z * inwards},
        .cone = 0.6f,
    };
    light.reach = 2.5f * glm_vec3_norm(light.direction);
    glm_vec3_normalize(light.direction);
    memcpy(light.colour, colours[building->spotlight_colour % SPOTLIGHT_COLOURS],
           sizeof colours[0]);
    return light;
}
