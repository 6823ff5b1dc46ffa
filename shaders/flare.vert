// A point of light, as a small square that faces the eye: see client/render/gl/packing.c.
#include "air.glsl"

in ivec2 fixed_xz;
in float y;
in vec2 facing; // X and Z; zero where it shines all round
in vec4 colour_in;

out vec2 offset; // -1 to 1
flat out vec3 colour;

void main() {
    vec3 centre = from_eye(fixed_xz, y);
    float range = length(centre), radius = 0.9 + 1.6 * pixel_angle * range;
    // It stands a little before its lamp, which would cut it otherwise.
    vec3 position = centre * (1.0 - min(0.8 / range + 0.002, 0.5));
    offset = quad_corner() * 2.0 - 1.0;
    position +=
        radius * (offset.x * normalize(to_ray[0].xyz) + offset.y * normalize(to_ray[1].xyz));
    gl_Position = to_clip * vec4(position, 1.0);

    float seen = facing == vec2(0.0) ? 1.0 : saturate(-2.0 * dot(facing, centre.xz / range));
    float brightness = night * seen * (1.0 - haze(centre, 1.0).a) * (0.5 + 0.5 / radius) /
                       (1.0 + square(range / 2500.0));
    colour = colour_in.rgb * brightness;
}
