// Quads of voxels and of water: see client/render/scene/voxels.c.
#include "vertex.glsl"

layout(location = 0) in ivec2 fixed_xz;
// Y, the facing, and uv in metres. The facing's bits: axis 0-1, positive 2, outwards 3-5, street 6.
layout(location = 1) in ivec4 shape;
layout(location = 2) in uint first_face;
layout(location = 3) in uvec4 cell_in; // the corner's place among the faces, faces to a row, label
layout(location = 4) in uvec4 look;    // tint in 64ths, material

out vec2 uv;
CENTROID out vec2 cell;
CENTROID out vec3 tint;
flat out vec4 normal_and_street;
flat out ivec4 quad; // first face, faces to a row, material, label

void main() {
    int facing = shape.y;
    vec3 axis = vec3(equal(ivec3(facing & 3), ivec3(0, 1, 2)));
    vec3 normal = axis * (float(facing & 4) * 0.5 - 1.0);
    vec3 outwards = (vec3(ivec3(facing) & ivec3(8, 16, 32)) / vec3(4.0, 8.0, 16.0) - 1.0) * (1.0 - axis);
    place_vertex(grown(from_eye(fixed_xz, float(shape.x)), outwards, normal), 0.0);

    uv = vec2(shape.zw) / float(BLOCK_TILE_METRES);
    cell = max(vec2(cell_in.xy) - 0.002, 0.001);
    tint = vec3(look.rgb) / 64.0;
    normal_and_street = vec4(normal, float(facing >> 6));
    quad = ivec4(first_face, cell_in.z, look.a, cell_in.w);
}
