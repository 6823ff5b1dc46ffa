// What the fragment shaders of all surfaces share: textures in, and a colour or the layers out.
#include "light.glsl"

uniform sampler2DArray materials;
uniform sampler2D clouds;

CENTROID in vec3 at;

vec4 decoded(vec4 texel) {
    return vec4(TEXEL_LIGHT(texel.rgb), texel.a);
}

// Where a pixel lies stretched across a texture, high quality samples along it. Drivers have such
// a filter too, but in software it takes a minute for a frame.
vec4 sampled(sampler2DArray layers, vec3 place) {
#if HIGH
    const float MOST_TAPS = 4.0, EARLY_TAP = 0.3, SLANT_PER_TAP = 1.6, TINY = 1e-9;
    vec2 across = dFdx(place.xy), up = dFdy(place.xy);
    vec2 stretch = dot(across, across) > dot(up, up) ? across : up;
    float longest = length(stretch) + TINY, area = abs(across.x * up.y - across.y * up.x);
    float slant = longest * longest / (area + TINY * TINY);
    float taps = clamp(floor(slant + EARLY_TAP), 1.0, MOST_TAPS);
    float detail =
        log2(longest / min(slant, SLANT_PER_TAP * taps) * float(textureSize(layers, 0).x));

    vec3 apart = vec3(stretch * (1.0 - 1.0 / slant) / taps, 0.0);
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap++)
        sum += textureLod(layers, place + apart * (tap - taps / 2.0), detail);
    return sum / taps;
#else
    return texture(layers, place);
#endif
}

// The colour, and in alpha the share of glass.
vec4 material_at(vec2 uv, float material) {
    return decoded(sampled(materials, vec3(uv, material)));
}

// Patches some tens of metres wide, which break up plain ground at every level.
vec3 mottle(float strength) {
#if HIGH
    const float METRES = 1024.0;
    const vec3 TONE = vec3(0.7, 0.45, 0.3);
    float noise = texture(clouds, (mod(pattern_origin, METRES) + at.xz) / METRES).b - 0.5;
    return 1.0 + noise * strength * TONE;
#else
    return vec3(1.0);
#endif
}

#if LAYERS
layout(location = 0) out uvec4 layers_out;

void write_layers(uint label, uvec2 instance) {
    layers_out[LAYER_DEPTH] = floatBitsToUint(1.0 / gl_FragCoord.w);
    layers_out[LAYER_LABEL] = label;
    layers_out[LAYER_ID] = instance.x;
    layers_out[LAYER_ID + 1] = instance.y;
}
#else
layout(location = 0) out vec4 colour_out;
#if VERTEX_HAZE
in vec4 vertex_haze;
#endif

#if WIREFRAME
in vec2 wire;

// A line is drawn by the triangles on both sides of it, and an outline by one.
bool is_cut_away() {
    const float HALF_LINE_PIXELS = 0.8;
    vec3 lines = vec3(wire, wire.x - wire.y), pixel = max(abs(dFdx(lines)), abs(dFdy(lines)));
    return all(greaterThan(abs(lines - round(lines)), HALF_LINE_PIXELS * pixel));
}
#elif MIRRORED
// Water mirrors only what stands above it.
bool is_cut_away() {
    const float CLEARANCE = 0.05;
    return at.y + eye_rest.y < CLEARANCE;
}
#endif

void write_colour(vec3 light, float opacity, float stands_out) {
#if WIREFRAME || MIRRORED
    if (is_cut_away())
        discard;
#endif
#if VERTEX_HAZE
    const float BRIGHTEST = 16.0; // at a sliver's edge it may be extrapolated without bound
    vec4 air = clamp(vertex_haze, 0.0, BRIGHTEST);
#else
    vec4 air = haze(at, stands_out);
#endif
    vec3 shown = to_display(max(mix(light, air.rgb, air.a), 0.0));
#if MARKED
    const float DARKEST = 0.4;
    shown = mix(shown, marking.rgb * (DARKEST + shown.g), marking.a * (1.0 - air.a * air.a));
#endif
    colour_out = vec4(shown, opacity);
}
#endif
