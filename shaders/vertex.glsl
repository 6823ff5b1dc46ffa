// What the vertex shaders of all surfaces share.
#include "light.glsl"

CENTROID out vec3 at;
#if SHADED && VERTEX_HAZE
out vec4 vertex_haze;
#endif

void place_vertex(vec3 position, float stands_out) {
    carry_lights();
    at = position;
    gl_Position = to_clip * vec4(position, 1.0);
#if SHADED && VERTEX_HAZE
    vertex_haze = haze(position, stands_out);
#endif
#if MIRRORED
    gl_ClipDistance[0] = position.y + eye_rest.y - 0.05;
#endif
}

// Where a corner of one polygon lies on the edge of another, rounding opens pinholes. This moves
// the corner outwards by a fraction of a pixel, and so farther where its plane is seen edge on.
vec3 grown(vec3 position, vec3 outwards, vec3 normal) {
    float range = length(position);
    float facing = max(abs(dot(position, normal)), 0.02 * range + 1e-4);
    return position + outwards * (0.012 * pixel_angle * range * range / facing);
}
