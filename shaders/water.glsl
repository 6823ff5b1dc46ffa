// The look of water, which lies at sea level.
#include "light.glsl"

// How fast water hides its bed, per metre of depth, and the ranges at which each holds.
const float NEAR_MURK = 0.15, FAR_MURK = 0.6, CLEAR_METRES = 50.0, MURKY_METRES = 500.0;

// What the surface mirrors, which is `seen` and the sun's glint, and in alpha how strongly.
vec4 water_shine(vec3 at, vec3 normal, vec3 mirrored, vec3 seen, float lit) {
    const float GLINT_POWER = 7.0, NEAR_SPREAD = 0.0015, FAR_SPREAD = 0.0075;
    float range = length(at), spread = mix(NEAR_SPREAD, FAR_SPREAD, CALMNESS(range));
    return vec4(seen + lit * GLINT_POWER * glint(mirrored, spread),
                WATER_MIRRORS * FRESNEL(WATER_HEAD_ON, abs(dot(at, normal)) / range));
}

// The light that water of some depth adds, and in alpha how much of its bed it hides.
vec4 water(float depth, float range, vec4 shine, float lit) {
    // Far voxels know the depth only in coarse steps, which must not show.
    float clear = exp(-depth * mix(NEAR_MURK, FAR_MURK, ramp(CLEAR_METRES, MURKY_METRES, range)));
    vec3 in_shallows = HIGH == 1 ? mix(shaded_shallows, shallows, lit) : shallows;
    vec4 body = vec4(mix(deep_water, in_shallows, clear), 1.0) * (1.0 - clear * clear * clear);
    return mix(body, vec4(shine.rgb, 1.0), shine.a);
}
