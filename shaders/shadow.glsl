// How much of the sun, or of the moon, reaches a point.
#include "clouds.glsl"
#include "fragment.glsl"

#if HIGH
uniform sampler2DArrayShadow shadows;

const float NORMAL_OFFSET_TEXELS = 1.6;
const float USED_RADIUS = 0.85, FADE_FROM = 0.85; // shares of a cascade
const float CLOUD_SHADE = 0.7, CLOUDLESS_METRES = 600.0, CLOUDED_METRES = 2500.0;

// It takes no derivatives, which are undefined in a loop that pixels leave at different times.
float shadow_tap(vec4 place) {
    return textureGrad(shadows, place, vec2(0.0), vec2(0.0));
}

// Four taps on a rotated grid, which spread over a texel or over `pixel`, the metres of surface
// that the pixel spans.
float cascade_light(int cascade, vec3 normal, float slack, mat2x3 pixel) {
    vec4 sphere = cascades[cascade];
    float texel = 2.0 / (float(textureSize(shadows, 0).x) * sphere.w);
    vec3 lifted = at + normal * (NORMAL_OFFSET_TEXELS * texel + slack) + to_light * texel;
    vec3 place = (mat3(to_light_space) * lifted - sphere.xyz) * sphere.w * 0.5 + 0.5;
    mat2x3 spread = (pixel + mat2x3(2.0 * texel)) * (0.5 * sphere.w);
    vec3 one = spread * vec2(0.375, 0.125), other = spread * vec2(-0.125, 0.375);
    vec4 centre = vec4(place.xy, cascade, place.z), a = vec4(one.xy, 0.0, one.z),
         b = vec4(other.xy, 0.0, other.z);
    return 0.25 * (shadow_tap(centre + a) + shadow_tap(centre - a) + shadow_tap(centre + b) +
                   shadow_tap(centre - b));
}

// Each cascade reaches several times as far as the one before, and fades into the next.
// `slack` is how many metres the surface may lie below what was drawn as its caster.
float sunlit(vec3 normal, float slack) {
    float radii = distance(at, focus) * cascades[0].w;
    float level = max(log2(radii / USED_RADIUS) / log2(float(CASCADE_RATIO)) + 1.0, 0.0);
    int cascade = min(int(level), CASCADES - 1);
    float onward = ramp(FADE_FROM, 1.0, level - float(cascade));
    mat2x3 pixel = mat3(to_light_space) * mat2x3(dFdx(at), dFdy(at));

    float lit = 1.0;
    // A loop, because a software renderer leaves one early, but runs both sides of an `if`.
    for (int i = min(cascade + int(onward > 0.0), CASCADES - 1); i >= cascade; i--)
        lit = mix(cascade_light(i, normal, slack, pixel), lit, i == cascade ? onward : 0.0);

    // Clouds shade the distance only: a grey day at the viewer's feet is no gain.
    float rise = float(CLOUD_FLAT) - eye_rest.y - at.y;
    vec2 caster = cloud_uv(at.xz + to_light.xz * (rise / to_light.y));
    float density = textureLod(clouds, caster, 1.0)[CLOUD_HEAPS];
    float cover = CLOUD_COVER(density - cloud_thinning) * saturate(rise / MIST_METRES);
    return lit * (1.0 - CLOUD_SHADE * cover * ramp(CLOUDLESS_METRES, CLOUDED_METRES, length(at)));
}
#else
float sunlit(vec3 normal, float slack) {
    return 1.0;
}
#endif
