// Instances of models: see client/render/scene/instances.c.
#include "vertex.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal_in;
layout(location = 2) in vec2 uv_in;
layout(location = 3) in uvec4 part; // finish, material, label
layout(location = 4) in vec3 origin;
layout(location = 5) in mat3 axes;
layout(location = 8) in vec3 paint;
layout(location = 9) in uint lens; // the finish that is alight
layout(location = 10) in uvec2 id;

out vec2 uv;
#if PER_PIXEL
CENTROID out vec4 normal_and_height;
#else
out vec3 vertex_light;
flat out vec4 vertex_glaze;
#endif
flat out vec4 tint_and_glow;
flat out uvec4 identity; // material, label, instance

void main() {
    vec3 offset = axes * position;
    place_vertex(origin + offset, 0.0);

    uint finish = part.x;
    float glow = finish == uint(FINISH_GLOW) ? 5.0 * night : finish == lens ? 4.0 : 0.0;
    vec3 tint = finish == uint(FINISH_PAINT) ? paint : vec3(1.0);
    bool dark_lens = finish >= uint(FINISH_RED) && glow == 0.0;
    uv = uv_in;
#if PER_PIXEL
    normal_and_height = vec4(axes * normal_in, offset.y);
#elif SHADED
    vec3 normal = normalize(axes * normal_in);
    vertex_light = daylight(at, normal, 0.7 + 0.3 * saturate(abs(offset.y)), 0.9);
    vertex_glaze = glaze(at, normal, 0.14, 1.0);
#endif
    tint_and_glow = vec4(dark_lens ? vec3(0.12) : tint, glow);
    identity = uvec4(part.yz, id);
}
