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
    float range = length(centre), radius = FLARE_RADIUS(pixel_angle * range);
    offset = quad_corner() * 2.0 - 1.0;
    vec3 outwards = offset.x * normalize(to_ray[0].xyz) + offset.y * normalize(to_ray[1].xyz);
    gl_Position = to_clip * vec4(centre * FLARE_NEARER(range) + radius * outwards, 1.0);

    float seen = FLARE_FACING(vec3(facing.x, 0.0, facing.y), centre, range);
    float clear = 1.0 - haze(centre, 1.0).a;
    colour = colour_in.rgb * (night * seen * clear * FLARE_POWER(radius, range));
}
