#include "frame.glsl"

in vec2 offset;
flat in vec3 colour;
out vec4 colour_out;

void main() {
    colour_out = vec4(min(colour * FLARE_PROFILE(dot(offset, offset)), 1.0), 1.0);
}
