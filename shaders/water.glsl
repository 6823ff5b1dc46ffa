// The look of water, which lies at sea level.
#include "light.glsl"

// What the surface mirrors, which is `seen` and the sun's glint, and in alpha how strongly.
vec4 water_shine(vec3 at, vec3 normal, vec3 mirrored, vec3 seen, float lit) {
    float range = length(at), spread = 0.0015 + 0.006 * ramp(0.0, 3000.0, range);
    return vec4(seen + lit * 7.0 * glint(mirrored, spread),
                0.9 * fresnel(0.04, abs(dot(at, normal)) / range));
}

// The light that water of some depth adds, and in alpha how much of its bed it hides.
vec4 water(float depth, float range, vec4 shine, float lit) {
    // Far voxels know the depth only in coarse steps, which must not show.
    float clear = exp(-depth * (0.15 + 0.45 * ramp(50.0, 500.0, range)));
    vec3 in_shallows = HIGH == 1 ? mix(shaded_shallows, shallows, lit) : shallows;
    vec4 body = vec4(mix(deep_water, in_shallows, clear), 1.0) * (1.0 - clear * clear * clear);
    return mix(body, vec4(shine.rgb, 1.0), shine.a);
}
