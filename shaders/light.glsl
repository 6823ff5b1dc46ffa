// How surfaces are lit.
#include "ground_map.glsl"
#include "shadow.glsl"
#include "spotlight.glsl"

uniform sampler2D ground_map;

// What street lamps give a street on average, for where they are too far to tell apart.
const vec3 STREET_GLOW = vec3(1.0, 0.58, 0.25) * 0.8;

vec3 ambient_light(vec3 normal) {
    // The sky is brighter on the sun's side, which also keeps walls in the shade apart.
    float side = 1.0 + 0.22 * dot(normal.xz, to_light.xz) + 0.08 * normal.z * normal.z;
    return mix(ground_light, sky_light, 0.5 + 0.5 * normal.y) * side;
}

vec3 headlight(vec3 normal) {
#if HEADLIGHT
    float beam = spotlight(at - headlight_at, normal, headlight_axis, 0.88, 140.0);
    return vec3(1.0, 0.95, 0.85) * beam * mix(1.2, 3.0, night);
#else
    return vec3(0.0);
#endif
}

// `open` is how much of the sky the point sees, and `lit` how much of the sun.
vec3 daylight(vec3 normal, float open, float lit) {
    return ambient_light(normal) * open + direct_light * (lit * max(dot(normal, to_light), 0.0)) +
           headlight(normal);
}

// The ground map at this point. `street` is how far it counts as one beyond the map's reach.
vec4 ground_here(float street) {
#if GROUND_MAP
    vec4 texel = textureLod(ground_map, to_ground_map(at.xz + ground_map_origin) * 0.5 + 0.5, 0.0);
    float beyond = ramp(0.6, 0.9, max(abs(at.x), abs(at.z)) / float(GROUND_MAP_REACH));
    texel.rgb = mix(texel.rgb * GROUND_MAP_BRIGHTEST, STREET_GLOW * street, beyond) * night;
    return vec4(texel.rgb, texel.a * (1.0 - beyond));
#else
    return vec4(STREET_GLOW * street * night, 0.0);
#endif
}

float fresnel(float head_on, float cosine) {
    float grazing = 1.0 - saturate(cosine);
    return mix(head_on, 1.0, square(square(grazing)) * grazing);
}

// The sun's glint, for a mirrored direction. It halves where 1 - cosine is `spread`.
vec3 glint(vec3 mirrored, float spread) {
    return direct_light * square(spread / (spread + 1.0 - min(dot(mirrored, to_light), 1.0)));
}

// Lays the sky's reflection over a surface that is glass by the share `gloss`.
vec3 glazed(vec3 light, vec3 normal, float gloss, float head_on, float lit) {
    vec3 sight = normalize(at), mirrored = reflect(sight, normal);
    vec3 sky = sky_colour(vec3(mirrored.x, abs(mirrored.y), mirrored.z));
    sky *= 0.35 + 0.65 * ramp(-0.35, 0.1, mirrored.y);
#if HIGH
    sky += 6.0 * lit * glint(mirrored, 0.004);
#endif
    return mix(light, sky, gloss * 0.85 * fresnel(head_on, -dot(sight, normal)));
}
