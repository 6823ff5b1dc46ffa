#include "face.glsl"
#include "ground_light.glsl"
#include "shadow.glsl"

in vec2 uv;
flat in ivec2 material_and_label;
flat in vec4 tint_and_street; // where light is not found per pixel, the tint includes it
flat in vec2 hillside_and_blur;
#if STREET
in float slant;
#endif
#if PER_PIXEL
flat in vec4 normal_and_slack;
#endif

vec3 block_colour() {
#if STREET
    // A mipmap that suits a pixel's length on a street would smear the stripes across it, so there
    // one is taken that suits its width, which is less by the slant.
    const float MOST_SLANT = 16.0;
    vec3 place = vec3(uv, material_and_label.x);
    return decoded(texture(materials, place, -log2(clamp(slant, 1.0, MOST_SLANT)))).rgb;
#else
    return material_at(uv, float(material_and_label.x)).rgb;
#endif
}

const float STREET_EVENNESS = 0.7, SKY_SHARE = 0.35; // the latter of daylight

// Shadow maps are too coarse for corners, and leak into caves.
float sun_in_corners(float open) {
    const float IN_CORNERS = 0.55, CAVE_OPENNESS = 0.25;
    return min(mix(IN_CORNERS, 1.0, open), open / CAVE_OPENNESS);
}

void main() {
#if LAYERS
    write_layers(uint(material_and_label.y), uvec2(0u));
#else
    vec3 albedo = block_colour() * tint_and_street.rgb;
    float open = mix(face_value(), 1.0, hillside_and_blur.y);
    albedo *= mix(1.0, hillside_and_blur.x, hillside_and_blur.y);
#if PER_PIXEL
    vec3 normal = normal_and_slack.xyz;
    vec4 ground = ground_here(tint_and_street.w);
    open *= 1.0 - ground.a;
    albedo *= mottle(1.0 - STREET_EVENNESS * tint_and_street.w);
    // Without shadows, what hides the sky stands in for what hides the sun.
    float lit = HIGH == 1 ? sunlit(normal, normal_and_slack.w) * sun_in_corners(open) : open * open;
    vec3 light = daylight(at, normal, open, lit) + ground.rgb * open;
    light += material_and_label.y == LABEL_TREE ? through_leaves(lit) * open : vec3(0.0);
#else
    float light = open * mix(SKY_SHARE, 1.0, open);
#endif
    write_colour(albedo * light, 1.0, 0.0);
#endif
}
