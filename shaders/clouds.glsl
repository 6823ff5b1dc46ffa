// One layer of cloud, for the sky and for its shadows.
#include "frame.glsl"

vec2 cloud_uv(vec2 xz) {
    return CLOUD_PLACE(cloud_origin, xz);
}
