// How much light falls on a surface.
#pragma once

#include "client/render/cpu/floats.h"
#include "client/render/light/formulas.h"

// The share of a spotlight's colour, `offset` metres from it.
INLINE floats beam(struct floats3 offset, struct floats3 normal, const vec3 axis, float cone,
                   float reach) {
    floats range = root(dot(offset, offset)), per_range = 1 / range;
    floats aim = ramp(cone, 1, dot(offset, splat3(axis)) * per_range);
    floats incidence = BEAM_INCIDENCE(dot(offset, normal) * per_range);
    return aim * square(ramp(reach, 0, range)) * incidence;
}

// From the sky, the ground, the sun or the moon, and the headlight. `open` is how much of all but
// the last reaches the point.
INLINE struct floats3 outdoor_light(const struct lighting *lighting, struct floats3 at,
                                    struct floats3 normal, floats open) {
    const floats axes[3] = {normal.x, normal.y, normal.z};
    floats sunward = above_zero(dot(normal, splat3(lighting->to_light)));
    struct floats3 light = scale3(splat3(lighting->direct_light), sunward);
    for (int axis = 0; axis < 3; axis++) {
        light = add_scaled(light, lighting->ambient_along[axis], AMBIENT_SHARE(axes[axis]));
        light = add_scaled(light, lighting->ambient_against[axis], AMBIENT_SHARE(-axes[axis]));
    }
    light = scale3(light, open);

    if (!lighting->has_headlight)
        return light;
    return add_scaled(light, lighting->headlight_colour,
                      beam(sub3(at, splat3(lighting->headlight_at)), normal,
                           lighting->headlight_axis, HEADLIGHT_CONE, HEADLIGHT_REACH));
}
