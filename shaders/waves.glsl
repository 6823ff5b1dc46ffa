// Waves, and what they mirror.
#include "fragment.glsl"
#include "water.glsl"

uniform sampler2D waves;
uniform sampler2D mirror;

// One train of waves, whose picture is `metres` wide and drifts so many widths in a cycle.
vec2 wave_slope(float steepness, float metres, vec2 tiles_per_clock) {
    vec2 drift = fract(tiles_per_clock * seconds / float(CLOCK_SECONDS));
    vec2 place = (mod(pattern_origin, metres) + at.xz) / metres + drift;
    return steepness * SIGNED_VALUE(texture(waves, place).xy);
}

#if HIGH
// Waves stretch the mirror image mostly up and down, and more the more steeply it is seen.
vec3 mirror_image(vec2 slope, float steepness) {
    const vec2 RIPPLE = vec2(0.12, 0.45);
    const float LEAST_STEEPNESS = 0.25, LAMP_BOOST = 4.0, TINY = 1e-6;
    vec2 across = normalize(to_ray[0].xz + TINY), away = normalize(at.xz + TINY);
    vec2 place = gl_FragCoord.xy / vec2(MIRROR_DIVISOR * textureSize(mirror, 0));
    place += slope * mat2(across, away) * RIPPLE * (LEAST_STEEPNESS + steepness);

    // Lamps are brighter than the image can hold.
    vec3 image = from_display(textureLod(mirror, place, 0.0).rgb);
    return image * (1.0 + night * saturate(LAMP_BOOST * image.r));
}
#endif

vec4 wave_shine(float lit) {
#if HIGH
    vec2 slope = wave_slope(0.09, 16.0, vec2(-90.0, 50.0)) +
                 wave_slope(0.1, 64.0, vec2(40.0, 25.0)) + wave_slope(0.05, 512.0, vec2(-5.0, 9.0));
#else
    vec2 slope = wave_slope(0.14, 32.0, vec2(60.0, 40.0));
#endif
    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y)), mirrored = reflect(normalize(at), normal);
    mirrored.y = abs(mirrored.y);
    vec3 seen = sky_colour(mirrored);
#if HIGH
    const float IMAGE_SHARE = 0.9;
    seen = mix(seen, mirror_image(slope, mirrored.y), IMAGE_SHARE * (1.0 - submerged));
#endif
    return water_shine(at, normal, mirrored, seen, lit);
}
