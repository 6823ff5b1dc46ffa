// One triangle that covers the screen, as far away as can be.
#include "frame.glsl"

out vec2 screen; // -1 to 1
out vec3 ray;

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = mat3(to_ray) * vec3(screen, 1.0);
    carry_lights();
    gl_Position = vec4(screen, farthest_z, 1.0);
}
