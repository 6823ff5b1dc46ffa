// One layer of cloud, for the sky and for its shadows.
#include "frame.glsl"

vec2 cloud_uv(vec2 xz) {
    return cloud_origin + xz / float(PATTERN_METRES);
}

float cloud_cover(float density) {
    return smoothstep(CLOUD_EDGE, CLOUD_CORE, density);
}
