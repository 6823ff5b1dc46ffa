// Ribbons and pads: see client/render/gl/works.c.
#include "vertex.glsl"

in ivec2 fixed_xz;
in vec3 y_and_uv;
in ivec4 normal_in;
in uvec4 tint_and_traits;
in uvec2 texture_and_label;

out vec2 uv;
flat out uvec3 surface; // texture, label, traits
flat out vec3 tint;     // where light is not found per pixel, it includes that
#if PER_PIXEL
flat out vec3 normal;
#endif

// Far off, the lift of a layer is finer than depth is. Nearer along its sight, it looks the same.
const float PULL_PER_LAYER = 0.0003;

void main() {
    vec3 position = from_eye(fixed_xz, y_and_uv.x), facing = normalize(vec3(normal_in.xyz));
#if SHADED
    position *= 1.0 - PULL_PER_LAYER * float(tint_and_traits.w >> WORKS_LAYER_SHIFT);
#endif
    place_vertex(position, 0.0, quad_corner());

    uv = y_and_uv.yz;
    surface = uvec3(texture_and_label, tint_and_traits.w);
    tint = vec3(tint_and_traits.rgb) / float(WORKS_TINT_UNIT);
#if PER_PIXEL
    normal = facing;
#elif SHADED
    float glow = (int(surface.z) & WORKS_GLOWS) != 0 ? WORKS_GLOW : 0.0;
    tint *= daylight(position, facing, 1.0, 1.0) + glow;
#endif
}
