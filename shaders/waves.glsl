// Waves, and what they mirror.
#include "fragment.glsl"
#include "water.glsl"

uniform sampler2D waves;
uniform sampler2D mirror;

vec2 wave_slope(float metres, vec2 tiles_per_clock) {
    vec2 drift = fract(tiles_per_clock * seconds / float(CLOCK_SECONDS));
    return signed_values(texture(waves, (mod(pattern_origin, metres) + at.xz) / metres + drift).xyz).xy;
}

vec4 wave_shine(float lit) {
#if HIGH
    vec2 slope = 0.09 * wave_slope(16.0, vec2(-90.0, 50.0)) +
                 0.1 * wave_slope(64.0, vec2(40.0, 25.0)) +
                 0.05 * wave_slope(512.0, vec2(-5.0, 9.0));
#else
    vec2 slope = 0.14 * wave_slope(32.0, vec2(60.0, 40.0));
#endif
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y)), mirrored = reflect(normalize(at), normal);
    mirrored.y = abs(mirrored.y);
    vec3 seen = sky_colour(mirrored);
#if HIGH
    // Waves stretch the mirror image mostly up and down.
    vec2 place = gl_FragCoord.xy / vec2(MIRROR_DIVISOR * textureSize(mirror, 0));
    vec2 ripple = vec2(dot(slope, normalize(to_ray[0].xz + 1e-6)) * 0.12,
                       dot(slope, normalize(at.xz + 1e-6)) * 0.45);
    vec3 image = from_display(textureLod(mirror, place + ripple * (0.25 + mirrored.y), 0.0).rgb);
    image *= 1.0 + night * saturate(4.0 * image.r); // lamps are brighter than the image can hold
    seen = mix(seen, image, 0.9 * (1.0 - submerged));
#endif
    return water_shine(at, normal, mirrored, seen, lit);
}
