#include "shadow.glsl"
#include "waves.glsl"

uniform sampler2DArray grid_colours; // in alpha, the share that lamps light
uniform sampler2DArray grid_forms;   // see client/render/scene/grid_paint.h

in vec2 uv;
flat in vec2 layer_and_metres;
#if WET && !HIGH
in vec4 vertex_shine;
#endif

const float WOOD_GREEN = 0.05, FIELD_GREEN = 0.12; // only woods are so dark
const float SLACK_CELLS = 0.5;

// Crags and crowns finer than a cell, for which the waves' picture serves at two sizes.
vec3 roughened(vec3 normal, float wooded) {
    const float PLAINS = 0.12, PER_STEEPNESS = 2.0, MOST = 0.8, FINER = 3.0;
    float rugged = min(PLAINS + PER_STEEPNESS * (1.0 - normal.y) + wooded, MOST);
    vec3 bumps = SIGNED_VALUE((texture(waves, uv).xyz + texture(waves, uv.yx * FINER).yxz) / 2.0);
    return normalize(normal + vec3(bumps.x, 0.0, bumps.y) * rugged);
}

void main() {
    vec3 place = vec3(uv, layer_and_metres.x);
#if LAYERS
    ivec2 cell = clamp(ivec2(uv * float(CHUNK_CELLS)), 0, CHUNK_CELLS - 1);
    uint label = uint(texelFetch(grid_forms, ivec3(cell, place.z), 0)[FORM_LABEL] * 255.0 + 0.5);
    write_layers(WET == 1 ? uint(LABEL_WATER) : label, uvec2(0u));
#else
    vec4 colour = decoded(sampled(grid_colours, place));
    vec4 form = SIGNED_VALUE(sampled(grid_forms, place));
    vec3 normal = vec3(form[FORM_X], NORMAL_Y(form[FORM_X], form[FORM_Z]), form[FORM_Z]);
    float wooded = ramp(FIELD_GREEN, WOOD_GREEN, colour.g);
    float lit = sunlit(normal, SLACK_CELLS * layer_and_metres.y);
#if HIGH
    normal = roughened(normal, wooded);
#endif
    vec3 light = colour.rgb * mottle(1.0) * SLOPE_OPENNESS(normal.y) *
                 (daylight(at, normal, 1.0, lit) + through_leaves(lit) * wooded * float(HIGH));
#if LAMPS
    light += street_glow * GLOW_ON_GRID(colour.a);
#endif
#if WET
#if HIGH
    vec4 shine = wave_shine(lit);
#else
    vec4 shine = vertex_shine;
#endif
    vec4 surface =
        water(SHALLOWEST_WATER + WATER_DEPTH(form[FORM_DEPTH]), MURKY_METRES, shine, lit);
    surface *= WETNESS(form[FORM_DEPTH]);
    light = light * (1.0 - surface.a) + surface.rgb;
#endif
    write_colour(light, 1.0, 0.0);
#endif
}
