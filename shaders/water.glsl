// The surface of water, at sea level.
#include "shadow.glsl"

uniform sampler2D waves;
uniform sampler2D mirror;

vec2 wave_slope(vec2 xz, float metres, vec2 tiles_per_clock) {
    vec2 drift = fract(tiles_per_clock * seconds / float(CLOCK_SECONDS));
    return texture(waves, (mod(pattern_origin, metres) + xz) / metres + drift).xy * 2.0 - 256.0 / 255.0;
}

vec3 wave_normal() {
#if HIGH
    vec2 slope = 0.09 * wave_slope(at.xz, 16.0, vec2(-90.0, 50.0)) +
                 0.10 * wave_slope(at.xz, 64.0, vec2(40.0, 25.0)) +
                 0.05 * wave_slope(at.xz, 512.0, vec2(-5.0, 9.0));
#else
    vec2 slope = 0.14 * wave_slope(at.xz, 32.0, vec2(60.0, 40.0));
#endif
    return normalize(vec3(slope.x, 1.0, slope.y));
}

vec3 reflection(vec3 mirrored, vec3 normal) {
#if HIGH
    vec2 place = gl_FragCoord.xy / (2.0 * vec2(textureSize(mirror, 0)));
    vec2 ripple = vec2(dot(normal.xz, normalize(to_ray[0].xz + 1e-6)) * 0.12,
                       dot(normal.xz, normalize(at.xz + 1e-6)) * 0.45);
    vec4 seen = textureLod(mirror, place + ripple * (0.25 + mirrored.y), 0.0);
    return mix(sky_colour(mirrored), from_display(seen.rgb), 0.85 * (1.0 - submerged));
#else
    return sky_colour(mirrored);
#endif
}

// The light that water of some depth adds, and in alpha how much of its bed it hides.
vec4 water(float depth, vec3 normal, float lit) {
    vec3 sight = normalize(at), mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y);
    float mirroring = 0.9 * fresnel(0.04, abs(dot(sight, normal)));
    float murk = 1.0 - exp(-depth * (0.42 - 0.2 * abs(sight.y)));
    vec3 shallows = vec3(0.015, 0.17, 0.17) * daylight(at, vec3(0.0, 1.0, 0.0), 1.0, lit);
    vec3 body = mix(deep_water_colour(), shallows, exp(-0.16 * depth));
    vec3 shine = reflection(mirrored, normal) + lit * 9.0 * glint(mirrored, 0.0015 + 0.004 * ramp(0.0, 3000.0, length(at)));
    return mix(vec4(body, 1.0) * murk, vec4(shine, 1.0), mirroring);
}
