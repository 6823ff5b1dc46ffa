// shaders/light.glsl and water.glsl, in lanes.
#pragma once

#include "client/render/raster/air.h"
#include "client/render/raster/spot.h"

static const vec3 STREET_GLOW = {0.8f, 0.464f, 0.2f};

INLINE struct triple headlight(const struct frame_uniforms *frame, struct triple at,
                               struct triple normal) {
    struct triple offset = minus(at, everywhere(frame->headlight_at));
    reals range2 = dot(offset, offset) + 1e-4f, share2 = range2 * (1.0f / (140 * 140));
    struct triple direction = scaled(offset, 1 / root(range2));
    reals beam = smooth(ramp(0.88f, 1, dot(direction, everywhere(frame->headlight_axis))));
    reals fade = square(saturate(1 - share2)) / (1 + 8 * share2);
    return scaled(everywhere((vec3){1, 0.95f, 0.85f}),
                  beam * fade * saturate(0.15f - 0.85f * dot(direction, normal)) *
                      glm_lerp(1.2f, 3, frame->night));
}

INLINE struct triple daylight(const struct sitting *sitting, struct triple at, struct triple normal,
                              reals open, reals lit) {
    const struct frame_uniforms *frame = sitting->frame;
    reals sunward = normal.x * frame->to_light[0] + normal.z * frame->to_light[2];
    struct triple ambient = mixed(everywhere(frame->ground_light), everywhere(frame->sky_light),
                                  0.5f + 0.5f * normal.y);
    struct triple light =
        plus(scaled(ambient, open * (1 + 0.22f * sunward + 0.08f * square(normal.z))),
             scaled(everywhere(frame->direct_light),
                    lit * most(sunward + normal.y * frame->to_light[1], every(0))));
    return sitting->headlight ? plus(light, headlight(frame, at, normal)) : light;
}

INLINE reals fresnel(reals head_on, reals cosine) {
    reals grazing = 1 - saturate(cosine);
    return blend(head_on, every(1), square(square(grazing)) * grazing);
}

INLINE struct veil glaze(const struct frame_uniforms *frame, const struct sight *sight,
                         struct triple normal, reals head_on) {
    struct triple direction = scaled(sight->at, 1 / sight->range);
    reals cosine = -dot(direction, normal);
    struct triple mirrored = plus(direction, scaled(normal, 2 * cosine));
    struct triple sky =
        sky_colour(frame, (struct triple){mirrored.x, absolute(mirrored.y), mirrored.z});
    return (struct veil){scaled(sky, 0.35f + 0.65f * ramp(-0.35f, 0.1f, mirrored.y)),
                         0.85f * fresnel(head_on, cosine)};
}

// The light of a bed under calm water that is far away.
INLINE struct triple under_water(const struct frame_uniforms *frame, const struct sight *sight,
                                 struct triple bed, reals depth) {
    struct triple mirrored = scaled(sight->at, 1 / sight->range);
    mirrored.y = absolute(mirrored.y);
    reals spread = 0.0015f + 0.006f * ramp(0, 3000, sight->range);
    reals glint =
        square(spread / (spread + 1 - least(dot(mirrored, everywhere(frame->to_light)), every(1))));
    struct veil shine = {
        plus(sky_colour(frame, mirrored), scaled(everywhere(frame->direct_light), 7 * glint)),
        0.9f * fresnel(every(0.04f), mirrored.y)};
    reals clear = decay(0.6f * depth);
    struct veil body = {
        mixed(deep_water_colour(frame), light_on_water(frame, (vec3){0.01f, 0.15f, 0.17f}), clear),
        1 - clear * clear * clear};
    return veiled(veiled(bed, body), shine);
}
