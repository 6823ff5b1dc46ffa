// shaders/air.glsl, in lanes.
#pragma once

#include "client/render/raster/triple.h"
#include "client/render/uniforms.h"

INLINE struct triple sky_colour(const struct frame_uniforms *frame, struct triple direction) {
    reals low = 1 - most(direction.y, every(0)), low3 = low * low * low;
    reals sunward = dot(direction, everywhere(frame->to_sun)) * 0.5f + 0.5f;
    struct triple horizon = mixed(everywhere(frame->far_horizon), everywhere(frame->near_horizon),
                                  sunward * sunward * sunward);
    struct triple sky = mixed(mixed(everywhere(frame->zenith), everywhere(frame->mid_sky), low3),
                              horizon, square(square(low3)));
    return plus(
        sky, scaled(everywhere(frame->halo), (0.4f + 0.6f * low3) * 0.012f / (1.012f - sunward)));
}

INLINE struct triple light_on_water(const struct frame_uniforms *frame, const vec3 tint) {
    struct triple direct = scaled(everywhere(frame->direct_light), every(frame->to_light[1]));
    return times(everywhere(tint), plus(everywhere(frame->sky_light), direct));
}

INLINE struct triple deep_water_colour(const struct frame_uniforms *frame) {
    return light_on_water(frame, (vec3){0.004f, 0.04f, 0.075f});
}

// Something that is laid over a light, and how much of that it hides.
struct veil {
    struct triple colour;
    reals share;
};

INLINE struct triple veiled(struct triple light, struct veil veil) {
    return mixed(light, veil.colour, veil.share);
}

INLINE struct veil haze(const struct frame_uniforms *frame, float eye_height, struct triple at,
                        reals range, reals stands_out) {
    if (frame->submerged > 0)
        return (struct veil){deep_water_colour(frame), 1 - decay(0.06f * range)};
    const float shares[] = {0.1f, 0.5f, 0.9f}, weights[] = {0.28f, 0.44f, 0.28f};
    reals thickness = {0};
    for (int i = 0; i < 3; i++)
        thickness += weights[i] *
                     decay(most(eye_height + at.y * shares[i], every(0)) * (1.0f / HAZE_HEIGHT));
    reals across =
        root(square(at.x - frame->view_centre[0]) + square(at.z - frame->view_centre[1]));
    reals way_out = across / frame->view_distance - 0.2f * stands_out;
    reals depth = frame->haze_density * thickness * range * (range + 600) / (range + 2400);
    reals clear = decay(depth) * (1 - smooth(ramp(frame->fade_start, 1, way_out)));
    struct triple sky = sky_colour(frame, scaled(at, 1 / range));
    return (struct veil){mixed(sky, everywhere(frame->mid_sky), 0.85f * clear), 1 - clear};
}

INLINE reals to_display(reals light) {
    light = most(light, every(0));
    reals toned = light * (light + 0.17f) / (light * (0.985f * light + 0.25f) + 0.21f);
    reals shown = root(least(toned, every(1)));
    return shown * (1.138f - 0.138f * shown);
}
