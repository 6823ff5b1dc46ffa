#include "room.glsl"
#include "shadow.glsl"

// A texel to a window: the colour of its light, and in alpha how its blinds hang. From afar the
// mipmaps blend them, so that windows do not shimmer.
uniform sampler2D windows;

in vec2 uv, on_wall;
CENTROID in vec3 local;
flat in vec4 facet, paint;
flat in vec3 tint;
#if LAYERS
flat in uvec2 instance;
#endif
#if PER_PIXEL
flat in vec2 first_window;
#else
flat in vec3 vertex_light;
in vec4 vertex_glaze;
#endif

#if LAMPS
flat in vec4 spot_at, spot_axis;
flat in vec3 spot_colour, room_colour;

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
    return night * spotlights(normal) + street_glow * GLOW_ON_BUILDING(local.y, normal.y);
}

// A room is brightest under its ceiling, until a storey is only a few pixels high.
float under_ceiling() {
    const float CEILING = 1.35, FLOOR = 0.45, NEAR_STOREYS = 0.05, FAR_STOREYS = 0.2; // to a pixel
    float down = mix(fract(uv.y), 0.5, ramp(NEAR_STOREYS, FAR_STOREYS, fwidth(uv.y)));
    return mix(CEILING, FLOOR, down);
}

// What shines out through the glass. Shops stay lit, and each building keeps its own hours.
vec3 indoor_light(vec3 room, vec3 glass, int kind) {
    const vec3 SHOP = vec3(1.0, 0.66, 0.32);
    const float ROOM_IN_SHOP = 0.6;
    const vec2 SHOP_GLASS = vec2(0.05, 6.0); // black, and gain
    vec3 upstairs = room * room_colour * (under_ceiling() * THROUGH_WINDOW(glass.g));
    vec3 shop = (SHOP + ROOM_IN_SHOP * room) * (SHOP_GLASS.x + SHOP_GLASS.y * glass);
    return night * (kind == SURFACE_SHOPFRONT ? shop : upstairs) *
           WINDOW_GLARE(length(at));
}
#endif

// How much of the sky a point sees: less in the street's canyon, and less again at the foot.
float openness(vec3 normal) {
    const float CANYON = 0.35, CANYON_PER_METRE = 0.07, FOOT = 0.25, FOOT_METRES = 1.6;
    float height = max(local.y, 0.0); // a centroid may lie outside the wall
    float hidden =
        CANYON / (1.0 + height * CANYON_PER_METRE) + FOOT * ramp(FOOT_METRES, 0.0, height);
    return mix(1.0 - hidden, 1.0, max(normal.y, 0.0));
}

// Blinds dull a window, and low ones face the street rather than the sky.
vec4 window_sheen(vec3 normal, float unblinded, float lit) {
    const float BLINDED = 0.1, BARE = 0.34, LOW_SHARE = 0.35;
    vec4 sheen = glaze(at, normal, mix(BLINDED, BARE, unblinded), lit);
    return vec4(sheen.rgb, sheen.a * mix(LOW_SHARE, 1.0, ABOVE_CANYON(local.y)));
}

void main() {
#if LAYERS
    write_layers(uint(LABEL_BUILDING), instance);
#else
    vec3 normal = facet.xyz;
    int kind = int(paint.a);
    vec4 surface = material_at(uv, facet.w);
    vec2 per_metre = cells_per_metre(uv, on_wall);
    vec3 albedo = surface.rgb * tint * mix(paint.rgb, vec3(1.0), surface.a);
    float open = openness(normal);
#if PER_PIXEL
    vec4 room = texture(windows, WINDOW_PLACE(uv, vec2(textureSize(windows, 0)), first_window));
    float lit = sunlit(normal, 0.0);
    vec3 light = daylight(at, normal, open, lit);
    vec4 sheen = window_sheen(normal, room.a, lit);
#else
    const float SUN_SHARE = 0.4; // of the vertex's light, which nothing hides
    vec3 light = vertex_light * mix(SUN_SHARE, 1.0, open);
    vec4 sheen = vertex_glaze;
#endif
    vec3 lamps = vec3(0.0), glow = vec3(0.0);
#if LAMPS
    light += lamplight(normal) + night * SURFACE_GLOW(kind);
    lamps = night * HOME_LAMPS * room.rgb * room_colour;
    glow = surface.a * indoor_light(room.rgb, surface.rgb, kind);
#endif
    light = mix(albedo * light, sheen.rgb, sheen.a * surface.a) + glow;

    // A loop, which a software renderer skips where it would run both sides of an `if`.
    for (int left = int(kind >= SURFACE_HOME); left > 0; left--) {
        bool shop = kind == SURFACE_SHOP;
        lamps = shop ? SHOP_LAMPS(night) * vec3(1.0, SHOP_GREEN, SHOP_BLUE)
                     : lamps + HOME_DAYLIGHT(night);
        vec3 inside = room_albedo(uv, per_metre, normal, facet.w, paint.rgb, shop ? 1.0 : night);
        light = mix(inside * lamps, sheen.rgb, sheen.a);
    }
    write_colour(light, 1.0, STANDS_OUT(local.y));
#endif
}
