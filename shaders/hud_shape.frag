in vec2 texel, within;
flat in vec2 half_size;
flat in float radius;
flat in vec4 colour;

uniform sampler2D glyphs;
uniform bool is_picture; // which is bound in their place

out vec4 pixel;

void main() {
    if (is_picture) {
        pixel = vec4(textureLod(glyphs, texel, 0.0).rgb, colour.a);
        return;
    }

    vec2 past_core = abs(within) - half_size + radius;
    float past_edge =
        length(max(past_core, 0.0)) + min(max(past_core.x, past_core.y), 0.0) - radius;
    float coverage = texelFetch(glyphs, ivec2(texel), 0).r * clamp(0.5 - past_edge, 0.0, 1.0);
    pixel = vec4(colour.rgb, colour.a * coverage);
}
