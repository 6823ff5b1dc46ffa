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

void main() {
#if LAYERS
    write_layers(identity.y, identity.zw);
#else
    int label = int(identity.y);
    bool ship = int(identity.x) == MATERIAL_SHIP;
    vec4 surface = material_at(uv, float(identity.x));
#if PER_PIXEL
    vec3 normal = normalize(normal_and_height.xyz);
    float height = normal_and_height.w, lit = sunlit(normal, 0.03);
    vec3 light = daylight(at, normal, ship ? 1.0 : 0.7 + 0.3 * saturate(height), lit);
    light += label == LABEL_TREE || label == LABEL_GRASS ? through_leaves(lit) : vec3(0.0);
    vec4 sheen = glaze(at, normal, 0.14, lit);
#else
    vec3 light = vertex_light;
    vec4 sheen = vertex_glaze;
#endif
#if LAMPS
    vec3 lamps = ground_here(0.6).rgb * (0.5 + 0.25 * normal.y) * ramp(10.0, 2.0, height);
    light += ship ? vec3(0.15 * night) : label == LABEL_ROOF_FITTING ? vec3(0.0) : lamps;
#endif
    light = surface.rgb * tint_and_glow.rgb * (light + tint_and_glow.a);
    float gloss = max(surface.a, label == LABEL_CAR || ship ? PAINT_GLOSS : 0.0);
    write_colour(mix(light, sheen.rgb, sheen.a * gloss), 1.0, 0.0);
#endif
}
