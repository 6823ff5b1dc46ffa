// How surfaces are lit.
#include "air.glsl"
#include "spotlight.glsl"

// What street lamps give a street on average, for where they are too far to tell apart.
const vec3 STREET_GLOW = vec3(1.0, 0.58, 0.25) * 0.8;

vec3 ambient_light(vec3 normal) {
    // The sky is brighter on the sun's side, which also keeps walls in the shade apart.
    float side = 1.0 + 0.22 * dot(normal.xz, to_light.xz) + 0.08 * normal.z * normal.z;
    return mix(ground_light, sky_light, 0.5 + 0.5 * normal.y) * side;
}

vec3 headlight(vec3 at, vec3 normal) {
#if HEADLIGHT
    float beam = spotlight(at - headlight_at, normal, headlight_axis, 0.88, 140.0);
    return vec3(1.0, 0.95, 0.85) * beam * mix(1.2, 3.0, night);
#else
    return vec3(0.0);
#endif
}

// `open` is how much of the sky the point sees, and `lit` how much of the sun.
vec3 daylight(vec3 at, vec3 normal, float open, float lit) {
    return ambient_light(normal) * open + direct_light * (lit * max(dot(normal, to_light), 0.0)) +
           headlight(at, normal);
}

// Leaves face every way and let light through, so a low sun reaches them however they lie.
vec3 through_leaves(float lit) {
    return direct_light * (0.05 + 0.22 * lit) * (1.0 - to_light.y);
}

float fresnel(float head_on, float cosine) {
    float grazing = 1.0 - saturate(cosine);
    return mix(head_on, 1.0, square(square(grazing)) * grazing);
}

// The sun's glint, for a mirrored direction. It halves where 1 - cosine is `spread`.
vec3 glint(vec3 mirrored, float spread) {
    return direct_light * square(spread / (spread + 1.0 - min(dot(mirrored, to_light), 1.0)));
}

// The sky that glass mirrors, and in alpha how strongly.
vec4 glaze(vec3 at, vec3 normal, float head_on, float lit) {
    vec3 sight = normalize(at), mirrored = reflect(sight, normal);
    vec3 sky = sky_colour(vec3(mirrored.x, abs(mirrored.y), mirrored.z));
    sky *= 0.35 + 0.65 * ramp(-0.35, 0.1, mirrored.y);
#if HIGH
    sky += 6.0 * lit * glint(mirrored, 0.004);
#endif
    return vec4(sky, 0.85 * fresnel(head_on, -dot(sight, normal)));
}
