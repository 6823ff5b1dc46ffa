// A point of light, as a small square that faces the eye: see client/render/gl/packing.c.
#include "air.glsl"

in ivec2 fixed_xz;
in float y;
in vec2 facing; // X and Z; zero where it shines all round
in vec4 colour_in;

out vec2 offset; // -1 to 1
flat out vec3 colour;

const float RADIUS_METRES = 0.9, RADIUS_PIXELS = 1.6; // they add up
const float HALF_BRIGHT_METRES = 2500.0;

// It stands a little before its lamp, which would cut it otherwise.
vec3 before_lamp(vec3 centre, float range) {
    const float SHARE = 0.002, MOST_SHARE = 0.5;
    return centre * (1.0 - min(FLARE_CLEARANCE / range + SHARE, MOST_SHARE));
}

void main() {
    vec3 centre = from_eye(fixed_xz, y);
    float range = length(centre), radius = RADIUS_METRES + RADIUS_PIXELS * pixel_angle * range;
    offset = quad_corner() * 2.0 - 1.0;
    vec3 outwards = offset.x * normalize(to_ray[0].xyz) + offset.y * normalize(to_ray[1].xyz);
    gl_Position = to_clip * vec4(before_lamp(centre, range) + radius * outwards, 1.0);

    float seen = facing == vec2(0.0) ? 1.0 : saturate(-2.0 * dot(facing, centre.xz / range));
    float brightness = night * seen * (1.0 - haze(centre, 1.0).a) * (0.5 + 0.5 / radius) /
                       (1.0 + square(range / HALF_BRIGHT_METRES));
    colour = colour_in.rgb * brightness;
}
