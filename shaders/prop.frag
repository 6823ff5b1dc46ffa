#include "light.glsl"

in vec2 uv;
CENTROID in vec4 normal_and_height;
flat in vec4 tint_and_glow;
flat in uvec3 identity;

void main() {
#if LAYERS
    write_layers(identity.y, identity.z);
#else
    int label = int(identity.y);
    bool ship = int(identity.x) == MATERIAL_SHIP, aloft = ship || label == LABEL_BUILDING;
    vec3 normal = normalize(normal_and_height.xyz);
    float height = normal_and_height.w;
    vec4 surface = material_at(uv, float(identity.x));
    vec3 albedo = surface.rgb * tint_and_glow.rgb;

    float lit = sunlit(normal, 0.03);
    vec3 light = daylight(normal, ship ? 1.0 : 0.7 + 0.3 * ramp(0.0, 1.0, height), lit);
    // Leaves let some sun through.
    light += direct_light * (label == LABEL_TREE || label == LABEL_GRASS ? 0.05 + 0.12 * lit : 0.0);
#if LAMPS
    vec3 lamps = ground_here(0.6).rgb * (0.5 + 0.25 * normal.y) * ramp(10.0, 2.0, height);
    light += aloft ? vec3(ship ? 0.15 * night : 0.0) : lamps;
#endif
    light = albedo * (light + tint_and_glow.a);
    float gloss = max(surface.a, label == LABEL_CAR || ship ? 0.25 : 0.0);
    write_colour(glazed(light, normal, gloss, 0.14, lit), 1.0, 0.0);
#endif
}
