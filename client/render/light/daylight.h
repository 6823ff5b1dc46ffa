// The sun, the moon and the colours of the sky at each hour.
#pragma once

#include <cglm/cglm.h>

// The look of the sky with the sun at some height, in linear light. An eye that adapts is built
// in: real nights are a hundred thousand times darker.
struct mood {
    float sun_degrees;
    vec3 direct_light, sky_light, zenith, mid_sky;
    vec3 near_horizon, far_horizon; // the near one is on the sun's side
    vec3 halo, cloud_light, cloud_shade;
};

struct daylight {
    struct mood mood;
    mat4 heavens; // how they have turned; the sun lies along their X
    vec3 to_moon, to_light;
    float night, starlight; // how far lamps and stars are on
};

// The sun rises along +X at 6:00, stands towards +Z at noon and sets along -X at 18:00.
struct daylight daylight_at(float hour);
