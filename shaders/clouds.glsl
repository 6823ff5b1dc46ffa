// One layer of cloud, for the sky and for its shadows.
#include "frame.glsl"

const float CLOUD_METRES = float(PATTERN_METRES); // the texture's width
const float CLOUD_HEIGHT = 1700.0; // above the eye, so that nobody flies through it

vec2 cloud_uv(vec2 xz) {
    return (pattern_origin + xz) / CLOUD_METRES + vec2(2.0, 1.0) * seconds / float(CLOCK_SECONDS);
}

float cloud_cover(float density) {
    return smoothstep(0.5, 0.68, density);
}
