// How much of the sun, or of the moon, reaches a point.
#include "clouds.glsl"
#include "fragment.glsl"

#if HIGH
uniform sampler2DArrayShadow shadows;

float cascade_light(int cascade, vec3 normal, float slack) {
    vec4 sphere = cascades[cascade];
    float texel = 1.0 / float(textureSize(shadows, 0).x), texel_metres = 2.0 * texel / sphere.w;
    vec3 lifted = at + normal * (1.6 * texel_metres + slack) + to_light * texel_metres;
    vec3 place = (mat3(to_light_space) * lifted - sphere.xyz) * sphere.w * 0.5 + 0.5;
    vec2 step_a = vec2(0.7, 0.3) * texel, step_b = vec2(-0.3, 0.7) * texel;
    vec2 rest = vec2(float(cascade), place.z);
    return 0.25 * (texture(shadows, vec4(place.xy + step_a, rest)) +
                   texture(shadows, vec4(place.xy - step_a, rest)) +
                   texture(shadows, vec4(place.xy + step_b, rest)) +
                   texture(shadows, vec4(place.xy - step_b, rest)));
}

// Each cascade reaches four times as far as the one before, and fades into the next.
// `slack` is how many metres the surface may lie below what was drawn as its caster.
float sunlit(vec3 normal, float slack) {
    float level = max(0.5 * log2(length(at) * cascades[0].w / 0.85) + 1.0, 0.0);
    int cascade = min(int(level), CASCADES - 1);
    float onward = ramp(0.85, 1.0, level - float(cascade));
    float lit = cascade_light(cascade, normal, slack);
    if (onward > 0.0) {
        bool last = cascade == CASCADES - 1;
        lit = mix(lit, last ? 1.0 : cascade_light(cascade + 1, normal, slack), onward);
    }
    // Clouds shade the distance only: a grey day at the viewer's feet is no gain.
    float cover = cloud_cover(textureLod(clouds, cloud_uv(at.xz), 1.0).r);
    return lit * (1.0 - 0.7 * cover * ramp(600.0, 2500.0, length(at)));
}
#else
float sunlit(vec3 normal, float slack) {
    return 1.0;
}
#endif
