// What the vertex shaders of all surfaces share.
#include "light.glsl"

CENTROID out vec3 at;
#if SHADED && VERTEX_HAZE
out vec4 vertex_haze;
#endif
#if WIREFRAME
out vec2 wire;
#endif
#if CLAMPS_DEPTH
out float unclamped_depth;
#endif

// In `on_lattice`, the edges of triangles lie where X, Y or their difference is whole.
void place_vertex(vec3 position, float stands_out, vec2 on_lattice) {
    carry_lights();
    at = position;
    gl_Position = to_clip * vec4(position, 1.0);
#if SHADED && VERTEX_HAZE
    vertex_haze = haze(position, stands_out);
#endif
#if WIREFRAME
    wire = on_lattice;
#endif
#if CLAMPS_DEPTH
    unclamped_depth = gl_Position.z * 0.5 + 0.5;
    gl_Position.z = 0.0;
#endif
}

// Where a corner of one polygon lies on the edge of another, rounding opens pinholes. This moves a
// rectangle's corner outwards `along` and `across` it, by a fraction of a pixel. Each edge moves by
// one share of the depth, which is the same on the screen all along it, even if it passes the eye.
// That share is greater where the plane is seen at a slant.
vec3 grown(vec3 position, vec3 along, vec3 across, vec3 normal) {
    const float PIXELS = 0.012, MOST_SLANT = 50.0, MOST_SHARE = 0.02, TINY = 1e-6;
    mat2x3 outwards = mat2x3(along, across);
    vec2 slants = 1.0 + abs(position * outwards) / (abs(dot(position, normal)) + TINY);
    vec2 shares = min(PIXELS * pixel_angle * min(slants, MOST_SLANT), MOST_SHARE);
    return position + outwards * (shares * dot(position, to_ray[2].xyz));
}
