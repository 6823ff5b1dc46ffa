// What every shader knows. client/render/uniforms.h has the same blocks in C.
// Positions are metres from the pass's eye, and colours are linear light.

layout(std140) uniform Pass {
    mat4 to_clip;
    mat4 to_ray; // from a place on the screen, -1 to 1, to the direction seen there
    ivec2 eye_fixed;
    float pixel_angle;
    vec3 eye_rest; // what eye_fixed leaves over in X and Z, and the eye's height
    vec4 marking;  // a colour laid over everything, and how strongly
};

layout(std140) uniform Frame {
    vec3 to_sun;
    float night;   // how far the lamps are on
    vec3 to_light; // the sun, or the moon once that has set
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
    vec3 near_horizon; // on the sun's side
    vec3 far_horizon;
    vec3 halo;
    vec3 cloud_light;
    vec3 cloud_shade;
    vec3 to_moon;
    vec3 headlight_at;
    vec3 headlight_axis;
    vec2 pattern_origin; // the eye's place in patterns that repeat
    vec2 ground_map_origin;
    vec2 view_centre; // from where view_distance counts
    float fade_start; // the share of that at which the world begins to fade out
    mat4 to_stars;
    mat4 to_light_space;
    vec4 cascades[CASCADES]; // the centre in light space, and 1 / radius
};

#include "carried.glsl"

// Vertices hold their X and Z in the world as integers that wrap around. The difference from the
// eye is exact however far out both are.
vec3 from_eye(ivec2 fixed_xz, float y) {
    vec2 xz = vec2(fixed_xz - eye_fixed) / float(FIXED_PER_METRE);
    return vec3(xz.x, y, xz.y) - eye_rest;
}

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// 0 at `from`, 1 at `to`, straight between.
float ramp(float from, float to, float value) {
    return saturate((value - from) / (to - from));
}

float square(float value) {
    return value * value;
}
