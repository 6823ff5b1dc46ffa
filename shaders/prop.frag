#include "ground_light.glsl"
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

void main() {
#if LAYERS
    write_layers(identity.y / 2u, identity.zw);
#else
    int label = int(identity.y / 2u);
    bool aloft = identity.y % 2u == 1u;
    vec4 surface = material_at(uv, float(identity.x));
#if PER_PIXEL
    vec3 normal = normalize(normal_and_height.xyz);
    float height = normal_and_height.w, lit = sunlit(normal, SHADOW_SLACK);
    float open = aloft ? 1.0 : MODEL_OPENNESS(height);
    vec3 light = daylight(at, normal, open, lit);
    light += label == LABEL_TREE || label == LABEL_GRASS ? through_leaves(lit) : vec3(0.0);
    vec4 sheen = glaze(at, normal, MODEL_HEAD_ON, lit);
#else
    vec3 light = vertex_light;
    vec4 sheen = vertex_glaze;
#endif
#if LAMPS
    vec3 lamps = ground_here(FAR_PROP_GLOW).rgb * LAMPS_ON_MODEL(height, normal.y);
    light += IS_ON_STREET(aloft, label) ? lamps : vec3(0.0);
#endif
    light = surface.rgb * tint_and_glow.rgb * (light + tint_and_glow.a);
    float gloss = max(surface.a, MODEL_GLOSS(aloft, label));
    write_colour(mix(light, sheen.rgb, sheen.a * gloss), 1.0, 0.0);
#endif
}
