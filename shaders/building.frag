#include "shadow.glsl"

// A texel to a window: the colour of its light, and in alpha how its blinds hang. From afar the
// mipmaps blend them, so that windows do not shimmer.
uniform sampler2D windows;

in vec2 uv;
CENTROID in vec3 local;
flat in vec4 facet;
flat in vec3 tint;
#if LAYERS
flat in uvec2 instance;
#endif
#if PER_PIXEL
flat in vec3 window_offset_and_tone; // the building's own random numbers
#else
flat in vec3 vertex_light;
in vec4 vertex_glaze;
#endif

#if LAMPS
flat in vec4 spot_at, spot_axis;
flat in vec3 spot_colour;

// All are the first one, turned about the building's axis.
vec3 spotlights(vec3 normal) {
    const float APART = radians(360.0) / float(BUILDING_SPOTLIGHTS);
    const mat2 TURN = mat2(cos(APART), sin(APART), -sin(APART), cos(APART));
    vec3 from = spot_at.xyz, axis = spot_axis.xyz;
    float sum = 0.0;
    for (int i = 0; i < BUILDING_SPOTLIGHTS; i++) {
        sum += spotlight(local - from, normal, axis, spot_axis.w, spot_at.w);
        from.xz = TURN * from.xz;
        axis.xz = TURN * axis.xz;
    }
    return spot_colour * sum;
}

vec3 lamplight(vec3 normal) {
    vec3 from_streets = street_glow * (0.012 + 0.1 / (1.0 + square(local.y / 10.0)));
    return night * spotlights(normal) + from_streets * (1.0 - 0.8 * normal.y);
}

// What shines out through the glass. Shops stay lit, and each building keeps its own hours.
vec3 indoor_light(vec3 room, vec3 glass) {
    float under_ceiling = mix(1.35 - 0.9 * fract(uv.y), 0.9, ramp(0.05, 0.2, fwidth(uv.y)));
    float tone = window_offset_and_tone.z, brightness = 0.5 + 1.1 * window_offset_and_tone.y;
    vec3 lamps = room * mix(vec3(1.15, 0.9, 0.6), vec3(0.9, 1.0, 1.1), tone * tone);
    vec3 upstairs = lamps * brightness * under_ceiling * (0.35 + 5.0 * glass.g);
    vec3 shop = (vec3(1.0, 0.66, 0.32) + 0.6 * room) * (0.05 + 6.0 * glass);
    return night * (facet.w < float(MATERIAL_SHOPFRONT) ? upstairs : shop);
}
#endif

void main() {
#if LAYERS
    write_layers(uint(LABEL_BUILDING), instance);
#else
    vec3 normal = facet.xyz;
    vec4 surface = material_at(uv, facet.w);
    vec3 albedo = surface.rgb * tint;
    float height = max(local.y, 0.0); // a centroid may lie outside the wall
    float open = 1.0 - 0.35 / (1.0 + height * 0.07) - 0.25 * ramp(1.6, 0.0, height);
    open = mix(open, 1.0, max(normal.y, 0.0));
#if PER_PIXEL
    vec4 room = texture(windows, uv / vec2(textureSize(windows, 0)) + window_offset_and_tone.xy);
    float lit = sunlit(normal, 0.0);
    vec3 light = daylight(at, normal, open, lit);
    // Low windows face the street rather than the sky.
    vec4 sheen = glaze(at, normal, 0.1 + 0.24 * room.a, lit);
    sheen.a *= 0.35 + 0.65 * ramp(3.0, 16.0, local.y);
#else
    vec3 light = vertex_light * (0.4 + 0.6 * open);
    vec4 sheen = vertex_glaze;
#endif
#if LAMPS
    light += lamplight(normal);
#endif
    light = mix(albedo * light, sheen.rgb, sheen.a * surface.a);
#if LAMPS
    // Lights too small to tell apart look brighter to an eye than their mean.
    light +=
        surface.a * indoor_light(room.rgb, surface.rgb) * (1.0 + ramp(800.0, 5000.0, length(at)));
#endif
    write_colour(light, 1.0, ramp(0.0, TOWER_METRES, local.y));
#endif
}
