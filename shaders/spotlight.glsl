// The light that a spotlight sheds on a surface, `offset` metres from it. It fades with the angle
// from `axis`, to nothing where the cosine is `cone`, and with distance, to nothing at `reach`.
#include "frame.glsl"

float spotlight(vec3 offset, vec3 normal, vec3 axis, float cone, float reach) {
    float range2 = dot(offset, offset) + 1e-4, share2 = range2 / (reach * reach);
    vec3 direction = offset * inversesqrt(range2);
    float beam = smoothstep(cone, 1.0, dot(direction, axis));
    float fade = square(saturate(1.0 - share2)) / (1.0 + 8.0 * share2);
    return beam * fade * saturate(0.15 - 0.85 * dot(direction, normal));
}
