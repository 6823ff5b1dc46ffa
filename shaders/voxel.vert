// Expands quads of voxels and of water: see client/render/gl/packing.c.
#include "vertex.glsl"

uniform usampler2D quads;
uniform sampler2D faces;
uniform sampler2D climate_tints;

out vec2 uv;
CENTROID out vec2 cell;
flat out ivec3 first_face_and_size;
flat out ivec2 material_and_label;
flat out vec4 tint_and_street;
flat out vec2 hillside_and_blur; // how open that lies, and how far it stands for the face
#if STREET
out float slant; // the point's depth over the eye's height above it
#endif
#if PER_PIXEL
flat out vec4 normal_and_slack;
#endif

const float BLURRED_SLACK_CELLS = 1.4;

vec3 unit_along(int axis) {
    return vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
}

float sign_of(int negative) {
    return float(1 - 2 * negative);
}

// A place has few bits, so the nearest to the eye that ends in them is meant.
ivec3 least_corner(ivec3 low_bits) {
    const int SPARE_BITS = 32 - QUAD_PLACE_BITS;
    ivec2 eye = eye_fixed / FIXED_PER_METRE;
    return (low_bits - ivec3(eye.x, 0, eye.y)) << SPARE_BITS >> SPARE_BITS;
}

void main() {
    uvec4 words = texelFetch(quads, data_place(gl_VertexID >> 2), 0);
    float metres = float(1 << quad_level(words));
    vec2 size = vec2(quad_width(words), quad_height(words));
    mat2x3 along = mat2x3(unit_along(quad_width_axis(words)), unit_along(quad_height_axis(words)));
    vec3 normal = cross(along[0], along[1]) * sign_of(quad_flipped(words));
    vec2 corner = quad_flipped(words) == 0 ? quad_corner() : quad_corner().yx;

    ivec3 low_bits = ivec3(quad_x(words), quad_y(words), quad_z(words));
    vec3 least = vec3(least_corner(low_bits));
    vec3 offset = (along * (corner * size) + vec3(0.0, least.y, 0.0)) * metres;
    vec3 position = vec3(least.x, 0.0, least.z) + offset - eye_rest;
    vec2 outwards = corner * 2.0 - 1.0;
    place_vertex(grown(position, along[0] * outwards.x, along[1] * outwards.y, normal), 0.0,
                 corner);

    vec3 in_tile = vec3(low_bits & (BLOCK_TILE_METRES - 1)) * vec3(1.0, 0.0, 1.0);
    vec2 on_plane = (in_tile + offset) * along / float(BLOCK_TILE_METRES);
    uv = on_plane * vec2(sign_of(quad_u_falls(words)), normal.y == 0.0 ? -1.0 : 1.0);

    vec2 cells = quad_skirt(words) == 0 ? size : vec2(1.0); // little of a skirt shows
    cell = corner * cells;
    first_face_and_size = ivec3(quad_first_face(words), cells);
    material_and_label = ivec2(quad_material(words), quad_label(words));

    vec4 far = texelFetch(faces, data_place(quad_first_face(words) - 1), 0);
    vec2 lean = SIGNED_VALUE(vec2(far[STEP_X], far[STEP_Z]));
    vec3 hillside = vec3(lean.x, NORMAL_Y(lean.x, lean.y), lean.y);
    vec3 first = position - along * (corner * size) * metres;
    vec3 nearest = clamp(vec3(0.0), first, first + along * size * metres);
    float blur = STEP_BLUR(length(nearest) * pixel_angle) * far[STEP_SHARE];
    normal = normalize(mix(normal, hillside, blur));
    hillside_and_blur = vec2(far[STEP_OPENNESS] * SLOPE_OPENNESS(hillside.y), blur);

    vec3 climate = texelFetch(climate_tints, ivec2(quad_climate(words), 0), 0).rgb;
    vec3 tint = quad_tinted(words) == 0 ? vec3(1.0) : climate * float(BRIGHTEST_TINT);
    tint_and_street = vec4(tint, quad_lamplit(words));
#if STREET
    const float LEAST_METRES = 0.01;
    slant = gl_Position.w / max(abs(position.y), LEAST_METRES);
#endif
#if PER_PIXEL
    normal_and_slack = vec4(normal, BLURRED_SLACK_CELLS * blur * metres);
#elif SHADED
    tint_and_street.rgb *= daylight(position, normal, 1.0, 1.0);
#endif
}
