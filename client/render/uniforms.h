// What the C and the shaders agree on. shaders/frame.glsl has the two blocks in GLSL.
#pragma once

#include <cglm/cglm.h>
#include <stdint.h>

enum {
    FIXED_PER_METRE = 1024, // of X and Z in vertices, which wrap around every 4,194 km
    PATTERN_METRES = 16384, // waves and clouds repeat this often,
    CLOCK_SECONDS = 4096,   // and move in a cycle this long
    CASCADES = 5,
    GROUND_MAP_REACH = 768,
    GROUND_MAP_BRIGHTEST = 8,
    HAZE_HEIGHT = 1100,  // metres in which haze thins to 1 / e
    DEEPEST_WATER = 32,  // metres; deeper water looks no different
    SPOTLIGHT_POWER = 4, // of those on buildings, where the noon sun has about 2
};

static const float LEAST_DEPTH = 0.1f; // metres along the optical axis; what is nearer is cut off

// Texture units. Each sampler has its own, and unit 0 is for making textures.
enum unit {
    UNIT_PICTURE,
    UNIT_MATERIALS,
    UNIT_QUADS,
    UNIT_FACES,
    UNIT_GRID_COLOURS,
    UNIT_GRID_FORMS,
    UNIT_BUILDING_RECORDS,
    UNIT_SHADOWS,
    UNIT_GROUND_MAP,
    UNIT_MIRROR,
    UNIT_CLOUDS,
    UNIT_STARS,
    UNIT_MOON,
    UNIT_WAVES,
    UNIT_WINDOWS,
    UNITS,
};

enum block { BLOCK_PASS, BLOCK_FRAME, BLOCKS };

// Under std140 a vec3 starts on a multiple of 16 bytes. cglm's mat4 would ask for 32 under AVX.
#define ALIGNED _Alignas(16)

struct pass_uniforms {
    ALIGNED vec4 to_clip[4], to_ray[4];
    uint32_t eye_fixed[2];
    float pixel_angle;
    ALIGNED vec3 eye_rest;
    ALIGNED vec4 marking;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): std140 sets the layout
struct frame_uniforms {
    vec3 to_sun;
    float night;
    vec3 to_light;
    float view_distance;
    vec3 direct_light;
    float haze_density;
    vec3 sky_light;
    float starlight;
    vec3 ground_light;
    float seconds;
    vec3 zenith;
    float submerged;
    vec3 mid_sky;
    float ground_map_scale;
    ALIGNED vec3 near_horizon, far_horizon, halo, cloud_light, cloud_shade, to_moon;
    ALIGNED vec3 headlight_at, headlight_axis;
    ALIGNED vec2 pattern_origin;
    vec2 ground_map_origin, view_centre;
    float fade_start;
    ALIGNED vec4 to_stars[4], to_light_space[4];
    vec4 cascades[CASCADES];
};

static inline uint32_t fixed_coordinate(int32_t origin, float metres) {
    return (uint32_t)origin * FIXED_PER_METRE + (uint32_t)(int32_t)lrintf(metres * FIXED_PER_METRE);
}
