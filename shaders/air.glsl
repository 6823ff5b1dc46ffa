// The colour of the clear sky, and the haze that takes it.
#include "frame.glsl"

vec3 sky_colour(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float low3 = low * low * low, low12 = square(square(low3));
    float sunward = dot(direction, to_sun) * 0.5 + 0.5;
    vec3 horizon = mix(far_horizon, near_horizon, sunward * sunward * sunward);
    vec3 sky = mix(mix(zenith, mid_sky, low3), horizon, low12);
    return sky + halo * (0.4 + 0.6 * low3) * 0.012 / (1.012 - sunward);
}

vec3 deep_water_colour() {
    return vec3(0.004, 0.04, 0.075) * (sky_light + direct_light * to_light.y);
}

// The colour of the air before a point, and how much of the point it hides: all of it where the
// view ends. That end lies farther for what `stands_out`, 0 to 1, such as the top of a tower.
vec4 haze(vec3 at, float stands_out) {
    float range = length(at);
    vec3 heights = max(eye_rest.y + at.y * vec3(0.1, 0.5, 0.9), 0.0);
    float thickness = dot(exp(-heights / float(HAZE_HEIGHT)), vec3(0.28, 0.44, 0.28));
    float way_out = distance(at.xz, view_centre) / view_distance - 0.2 * stands_out;
    // The first kilometres are kept clearer than real air would be, so that colours stay rich.
    float depth = haze_density * thickness * range * (range + 600.0) / (range + 2400.0);
    float clear = exp(-depth) * (1.0 - smoothstep(fade_start, 1.0, way_out));
    // Thin haze is bluer than the horizon.
    vec3 colour = mix(sky_colour(at / range), mid_sky, 0.85 * clear);
    return mix(vec4(colour, 1.0 - clear), vec4(deep_water_colour(), 1.0 - exp(-0.06 * range)),
               submerged);
}

// A filmic curve, then sRGB's.
vec3 to_display(vec3 light) {
    vec3 toned = light * (light + 0.17) / (light * (0.985 * light + 0.25) + 0.21);
    vec3 root = sqrt(min(toned, 1.0));
    return root * (1.138 - 0.138 * root);
}

// Undoes to_display.
vec3 from_display(vec3 shown) {
    vec3 root = (1.138 - sqrt(1.295 - 0.552 * shown)) / 0.276, toned = min(root * root, 0.98);
    vec3 a = 1.0 - 0.985 * toned, b = 0.17 - 0.25 * toned;
    return (sqrt(b * b + 0.84 * a * toned) - b) / (2.0 * a);
}
