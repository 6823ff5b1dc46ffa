// The clear sky and the haze, from the tables of client/render/light/lighting.h.
#include "frame.glsl"

uniform sampler2D sky_table;
uniform sampler2D haze_table;

vec3 sky_colour(vec3 direction) {
    vec2 place = vec2(SKY_COLUMN(dot(direction, to_sun)), SKY_ROW(direction.y)) + 0.5;
#if FRAGMENT
    return textureLod(sky_table, place / vec2(SKY_COLUMNS, SKY_ROWS), 0.0).rgb;
#else
    return texelFetch(sky_table, ivec2(place), 0).rgb; // the triangle blends it
#endif
}

// The colour of the air before a point, and how much of the point it hides: all of it where the
// view ends. That end lies farther for what `stands_out`, 0 to 1, such as the top of a tower.
vec4 haze(vec3 at, float stands_out) {
    float range = length(at);
    vec2 place = vec2(HAZE_COLUMN(range, haze_reach), HAZE_ROW(eye_rest.y + at.y)) + 0.5;
    float hidden = textureLod(haze_table, place / vec2(HAZE_RANGES, HAZE_HEIGHTS), 0.0).r;
    float faded = FADED(distance(at.xz, view_centre), stands_out, fade_start, view_distance);
    float clear = CLARITY(hidden, faded);
    vec3 colour = mix(sky_colour(at / range), thin_haze, THIN_HAZE_SHARE(clear, submerged));
    return vec4(colour, 1.0 - clear);
}

vec3 to_display(vec3 light) {
    vec3 toned = TONE_CURVE(light);
    vec3 root = sqrt(min(toned, 1.0));
    return ROOT_TO_SRGB(root);
}

// Undoes to_display, by solving its two quadratic equations.
vec3 from_display(vec3 shown) {
    const float SLOPE = 1.0 + SRGB_BEND, NEARLY_WHITE = 0.98;
    vec3 root = (SLOPE - sqrt(SLOPE * SLOPE - 4.0 * SRGB_BEND * shown)) / (2.0 * SRGB_BEND);
    vec3 toned = min(root * root, NEARLY_WHITE);
    vec3 a = 1.0 - TONE_WHITE * toned, b = TONE_TOE - TONE_KNEE * toned;
    return (sqrt(b * b + 4.0 * TONE_GREY * a * toned) - b) / (2.0 * a);
}
