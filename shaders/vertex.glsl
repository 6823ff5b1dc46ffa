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

// Where a corner of one polygon lies on the edge of another, rounding opens pinholes. This moves
// the corner outwards by a fraction of a pixel, and so farther where its plane is seen edge on.
vec3 grown(vec3 position, vec3 outwards, vec3 normal) {
    const float PIXELS = 0.012, FLATTEST_SINE = 0.02, TINY = 1e-4;
    float range = length(position);
    float facing = max(abs(dot(position, normal)), FLATTEST_SINE * range + TINY);
    return position + outwards * (PIXELS * pixel_angle * range * range / facing);
}
