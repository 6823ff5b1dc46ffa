#include "face.glsl"
#include "light.glsl"

void main() {
#if LAYERS
    write_layers(uint(quad.w), 0u);
#else
    vec3 normal = normal_and_street.xyz;
    vec3 albedo = material_at(uv, float(quad.z)).rgb * tint;
    albedo *= 1.0 + mottle() * vec3(0.17, 0.11, 0.08) * (1.0 - 0.7 * normal_and_street.w);
    vec4 ground = ground_here(normal_and_street.w);
    float open = face_value() * (1.0 - ground.a);
#if HIGH
    float lit = sunlit(normal, 0.0) * min(0.55 + 0.6 * open, 4.0 * open);
#else
    float lit = open * open; // stands in for shadows
#endif
    write_colour(albedo * (daylight(normal, open, lit) + ground.rgb * open), 1.0, 0.0);
#endif
}
