#include "ground_light.glsl"
#include "prop.glsl"
#include "shadow.glsl"

in vec2 uv;
#if PER_PIXEL
CENTROID in vec4 normal_and_height;
#else
in vec3 vertex_light;
flat in vec4 vertex_glaze;
#endif
flat in vec4 tint_and_glow;
flat in uvec4 identity;

const float SHADOW_SLACK = 0.03;

#if LAMPS
// The light on the ground, of which less reaches what faces down or stands high.
vec3 lamplight(vec3 normal, float height) {
    const float SIDEWAYS = 0.5, UPWARDS = 0.25;
    const float LIT_METRES = 2.0;
    return ground_here(FAR_PROP_GLOW).rgb * (SIDEWAYS + UPWARDS * normal.y) *
           ramp(LAMPLIT_METRES, LIT_METRES, height);
}
#endif

void main() {
#if LAYERS
    write_layers(identity.y, identity.zw);
#else
    int label = int(identity.y);
    bool ship = int(identity.x) == MATERIAL_SHIP;
    vec4 surface = material_at(uv, float(identity.x));
#if PER_PIXEL
    vec3 normal = normalize(normal_and_height.xyz);
    float height = normal_and_height.w, lit = sunlit(normal, SHADOW_SLACK);
    vec3 light = daylight(at, normal, ship ? 1.0 : prop_openness(height), lit);
    light += label == LABEL_TREE || label == LABEL_GRASS ? through_leaves(lit) : vec3(0.0);
    vec4 sheen = glaze(at, normal, PROP_HEAD_ON, lit);
#else
    vec3 light = vertex_light;
    vec4 sheen = vertex_glaze;
#endif
#if LAMPS
    vec3 lamps = lamplight(normal, height);
    light += ship                          ? vec3(SHIP_NIGHT_LIGHT * night)
             : label == LABEL_ROOF_FITTING ? vec3(0.0)
                                           : lamps;
#endif
    light = surface.rgb * tint_and_glow.rgb * (light + tint_and_glow.a);
    float gloss = max(surface.a, label == LABEL_CAR || ship ? PAINT_GLOSS : 0.0);
    write_colour(mix(light, sheen.rgb, sheen.a * gloss), 1.0, 0.0);
#endif
}
