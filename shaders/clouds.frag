// Clouds before the land, for an eye that is among or above them.
#include "air.glsl"
#define AMONG_CLOUDS 1
#include "heaps.glsl"

in vec3 ray;
out vec4 colour_out;

void main() {
    vec3 direction = normalize(ray);
    float range;
    vec4 heap = heaps(direction, range);
    colour_out = vec4(to_display(heap.rgb), heap.a);

    // Peaks that stand out of the clouds hide them.
    vec4 clip = to_clip * vec4(direction * max(range, 1.0), 1.0);
    gl_FragDepth = ramp(farthest_z, 1.0, clip.z / clip.w);
}
