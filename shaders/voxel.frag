#include "face.glsl"
#include "ground_light.glsl"
#include "shadow.glsl"

in vec2 uv;
flat in ivec2 material_and_label;
flat in vec4 tint_and_street; // where light is not found per pixel, the tint includes it
#if PER_PIXEL
flat in vec4 normal_and_slack;
#endif

vec3 block_colour() {
#if HIGH
    return material_at(uv, float(material_and_label.x)).rgb;
#else
    // A mipmap that suits a pixel's length on a street would smear the stripes across it, so there
    // one is taken that suits its width, which is less by the sine of the sight's slope.
    const float MOST_LEVELS_SHARPER = 4.0;
    float sharper = min(0.5 * log2(dot(at, at) / square(at.y)), MOST_LEVELS_SHARPER);
    vec3 place = vec3(uv, material_and_label.x);
    return decoded(texture(materials, place, -sharper * tint_and_street.w)).rgb;
#endif
}

void main() {
#if LAYERS
    write_layers(uint(material_and_label.y), uvec2(0u));
#else
    vec3 albedo = block_colour() * tint_and_street.rgb;
    float open = face_value();
#if PER_PIXEL
    vec3 normal = normal_and_slack.xyz;
    vec4 ground = ground_here(tint_and_street.w);
    open *= 1.0 - ground.a;
    albedo *= mottle(1.0 - 0.7 * tint_and_street.w);
    // Without shadows, what hides the sky stands in for what hides the sun.
    float lit = HIGH == 1 ? sunlit(normal, normal_and_slack.w) * min(0.55 + 0.45 * open, 4.0 * open)
                          : open * open;
    vec3 light = daylight(at, normal, open, lit) + ground.rgb * open;
    light += material_and_label.y == LABEL_TREE ? through_leaves(lit) * open : vec3(0.0);
#else
    float light = open * (0.35 + 0.65 * open);
#endif
    write_colour(albedo * light, 1.0, 0.0);
#endif
}
