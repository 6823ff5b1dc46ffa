// How surfaces are lit.
#include "air.glsl"
#include "spotlight.glsl"

vec3 ambient_light(vec3 normal) {
    return mat3(ambient_along) * AMBIENT_SHARE(normal) +
           mat3(ambient_against) * AMBIENT_SHARE(-normal);
}

vec3 headlight(vec3 at, vec3 normal) {
#if HEADLIGHT
    return headlight_colour *
           spotlight(at - headlight_at, normal, headlight_axis, HEADLIGHT_CONE, HEADLIGHT_REACH);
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
    const float IN_SHADE = 0.05, IN_SUN = 0.27;
    return direct_light * mix(IN_SHADE, IN_SUN, lit) * (1.0 - to_light.y);
}

// The sun's glint, for a mirrored direction. It halves where 1 - cosine is `spread`.
vec3 glint(vec3 mirrored, float spread) {
    return direct_light * square(spread / (spread + 1.0 - min(dot(mirrored, to_light), 1.0)));
}

// The sky that glass mirrors, and in alpha how strongly.
vec4 glaze(vec3 at, vec3 normal, float head_on, float lit) {
    const float GLINT_POWER = 6.0, GLINT_SPREAD = 0.004;
    vec3 sight = normalize(at), mirrored = reflect(sight, normal);
    vec3 sky = sky_colour(vec3(mirrored.x, abs(mirrored.y), mirrored.z));
    sky *= SKY_IN_GLASS(mirrored.y);
#if HIGH
    sky += GLINT_POWER * lit * glint(mirrored, GLINT_SPREAD);
#endif
    return vec4(sky, GLASS_MIRRORS * FRESNEL(head_on, -dot(sight, normal)));
}
