// The light that a spotlight sheds on a surface, `offset` metres from it. It fades with the angle
// from `axis`, to nothing where the cosine is `cone`, and with distance, to nothing at `reach`.
#include "frame.glsl"

float spotlight(vec3 offset, vec3 normal, vec3 axis, float cone, float reach) {
    const float FALLOFF = 8.0, TINY = 1e-4;
    float range2 = dot(offset, offset) + TINY, share2 = range2 / (reach * reach);
    vec3 direction = offset * inversesqrt(range2);
    float beam = smoothstep(cone, 1.0, dot(direction, axis));
    float fade = square(saturate(1.0 - share2)) / (1.0 + FALLOFF * share2);
    return beam * fade * BEAM_INCIDENCE(dot(direction, normal));
}
