// Expands quads of voxels and of water: client/render/scene/packed.h tells how they are packed.
// Corners and texture coordinates are those of shape_quad.
#include "vertex.glsl"

uniform usamplerBuffer quads;
uniform samplerBuffer faces;

out vec2 uv;
CENTROID out vec2 cell;
flat out ivec4 quad; // first face, width and 256 heights in faces, material, label
flat out vec4 tint_and_street;
#if PER_PIXEL
flat out vec4 normal_and_slack;
#endif

int bits(uint word, int first, int count) {
    return int(word >> first) & (1 << count) - 1;
}

vec2 texture_metres(vec3 corner, vec3 normal, int turns) {
    if (normal.y == 0.0)
        return vec2(corner.x * normal.z - corner.z * normal.x, -corner.y);
    return (turns % 2 == 0 ? corner.xz : vec2(corner.z, -corner.x)) * (turns < 2 ? 1.0 : -1.0);
}

void main() {
    uvec4 words = texelFetch(quads, gl_VertexID >> 2);
    int group = bits(words.y, 24, 3), axis = group == FACE_WATER ? 1 : group >> 1;
    int label = bits(words.z, 27, 4);
    bool positive = (group & 1) == 0, baked = bits(words.y, 28, 1) != 0;
    float metres = float(1 << bits(words.w, 20, 4));
    vec2 size = vec2(bits(words.w, 0, 8), bits(words.w, 8, 12));

    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (positive ? 1.0 : -1.0);
    mat2x3 along = mat2x3(axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0),
                          axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0));
    vec2 corner = vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
    corner = positive == (axis == 2) ? corner : corner.yx; // counter-clockwise from outside

    // X and Z have 16 bits, so the nearest place that ends in them is meant.
    ivec2 low_bits = ivec2(words.x, words.x >> 16);
    ivec2 xz = (low_bits - eye_fixed / FIXED_PER_METRE) << 16 >> 16;
    vec3 offset = (along * (corner * size) + vec3(0, int(words.y) << 16 >> 16, 0)) * metres;
    vec3 position = vec3(xz.x, 0, xz.y) + offset - eye_rest;
    place_vertex(grown(position, along * (corner * 2.0 - 1.0), normal), 0.0);

    vec3 in_tile = vec3(low_bits.x & BLOCK_TILE_METRES - 1, 0, low_bits.y & BLOCK_TILE_METRES - 1);
    uv = texture_metres(in_tile + offset, normal, bits(words.y, 22, 2)) / float(BLOCK_TILE_METRES);
    cell = corner * size;
    quad = ivec4(bits(words.z, 0, 27), baked ? bits(words.w, 0, 20) : 257, bits(words.y, 16, 6), label);

    // From afar the steps of a slope would draw dark contours, which the grid beyond them lacks.
    float rise = baked ? size.y : 1.0; // little of a skirt shows
    bool riser = axis != 1 && label != LABEL_TREE && rise <= 2.0;
    float eased = riser ? ramp(20.0, 250.0, length(position)) * 0.8 / rise : 0.0;
    normal = normalize(mix(normal, vec3(0.0, 1.0, 0.0), eased));
    vec3 tint = words.z >> 31 == 0u ? vec3(1.0) : texelFetch(faces, int(words.w >> 24)).rgb * 4.0;
    tint_and_street = vec4(tint * (1.0 + 0.35 * eased), bits(words.y, 27, 1));
#if PER_PIXEL
    normal_and_slack = vec4(normal, 1.4 * eased * metres);
#elif SHADED
    tint_and_street.rgb *= daylight(position, normal, 1.0, 1.0);
#endif
}
