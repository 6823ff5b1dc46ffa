// The overlay's shapes and letters. All lengths are pixels.
in vec4 place_and_texel;
in vec4 within_and_half_size;
in float corner_radius;
in vec4 reversed_colour;

uniform vec2 screen;

out vec2 texel, within;
flat out vec2 half_size;
flat out float radius;
flat out vec4 colour;

void main() {
    texel = place_and_texel.zw;
    within = within_and_half_size.xy;
    half_size = within_and_half_size.zw;
    radius = corner_radius;
    colour = reversed_colour.wzyx;
    gl_Position = vec4((place_and_texel.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
