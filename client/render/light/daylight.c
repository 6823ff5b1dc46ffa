#include "client/render/light/daylight.h"

#include "common/basics.h"

static const float LATITUDE = 38, MOON_HOURS_BEHIND = 10.5f;

// The look of the sky with the sun at some height, in linear light. An eye that adapts is built
// in: real nights are a hundred thousand times darker.
struct mood {
    float sun_degrees;
    vec3 direct_light, sky_light, zenith, mid_sky, near_horizon, far_horizon, halo, cloud_light,
        cloud_shade;
};

// clang-format off
static const struct mood moods[] = {
    {-16,
     .direct_light = {0.070f, 0.105f, 0.200f}, .sky_light = {0.034f, 0.052f, 0.110f},
     .zenith = {0.002f, 0.004f, 0.015f}, .mid_sky = {0.006f, 0.013f, 0.036f},
     .near_horizon = {0.020f, 0.030f, 0.062f}, .far_horizon = {0.018f, 0.028f, 0.060f},
     .cloud_light = {0.030f, 0.042f, 0.075f}, .cloud_shade = {0.009f, 0.014f, 0.030f}},
    {-8,
     .direct_light = {0.020f, 0.028f, 0.055f}, .sky_light = {0.080f, 0.105f, 0.220f},
     .zenith = {0.005f, 0.012f, 0.050f}, .mid_sky = {0.020f, 0.036f, 0.115f},
     .near_horizon = {0.300f, 0.115f, 0.075f}, .far_horizon = {0.040f, 0.046f, 0.110f},
     .halo = {0.060f, 0.030f, 0.030f},
     .cloud_light = {0.095f, 0.060f, 0.100f}, .cloud_shade = {0.018f, 0.022f, 0.055f}},
    {-3,
     .sky_light = {0.250f, 0.245f, 0.380f},
     .zenith = {0.018f, 0.042f, 0.140f}, .mid_sky = {0.095f, 0.115f, 0.260f},
     .near_horizon = {0.850f, 0.260f, 0.085f}, .far_horizon = {0.190f, 0.150f, 0.260f},
     .halo = {0.450f, 0.140f, 0.040f},
     .cloud_light = {0.620f, 0.210f, 0.170f}, .cloud_shade = {0.070f, 0.065f, 0.140f}},
    {2,
     .direct_light = {2.500f, 0.900f, 0.260f}, .sky_light = {0.380f, 0.370f, 0.500f},
     .zenith = {0.030f, 0.095f, 0.240f}, .mid_sky = {0.170f, 0.270f, 0.380f},
     .near_horizon = {1.150f, 0.440f, 0.090f}, .far_horizon = {0.500f, 0.340f, 0.330f},
     .halo = {1.100f, 0.400f, 0.090f},
     .cloud_light = {1.000f, 0.460f, 0.250f}, .cloud_shade = {0.190f, 0.160f, 0.260f}},
    {10,
     .direct_light = {2.700f, 1.650f, 0.750f}, .sky_light = {0.420f, 0.450f, 0.590f},
     .zenith = {0.045f, 0.130f, 0.400f}, .mid_sky = {0.160f, 0.340f, 0.540f},
     .near_horizon = {0.980f, 0.700f, 0.420f}, .far_horizon = {0.560f, 0.560f, 0.620f},
     .halo = {1.000f, 0.700f, 0.240f},
     .cloud_light = {1.200f, 0.900f, 0.640f}, .cloud_shade = {0.330f, 0.340f, 0.450f}},
    {28,
     .direct_light = {1.740f, 1.520f, 1.180f}, .sky_light = {0.450f, 0.520f, 0.680f},
     .zenith = {0.040f, 0.145f, 0.520f}, .mid_sky = {0.160f, 0.380f, 0.740f},
     .near_horizon = {0.600f, 0.710f, 0.860f}, .far_horizon = {0.440f, 0.600f, 0.850f},
     .halo = {0.720f, 0.680f, 0.460f},
     .cloud_light = {1.500f, 1.450f, 1.380f}, .cloud_shade = {0.400f, 0.480f, 0.640f}},
};
// clang-format on

static void blend_moods(float sun_degrees, struct frame_uniforms *uniforms) {
    size_t next = 1;
    while (next + 1 < COUNT_OF(moods) && moods[next].sun_degrees < sun_degrees)
        next++;
    struct mood from = moods[next - 1], to = moods[next];
    float share = glm_percentc(from.sun_degrees, to.sun_degrees, sun_degrees);
#define BLEND(field) glm_vec3_lerp(from.field, to.field, share, uniforms->field)
    BLEND(direct_light);
    BLEND(sky_light);
    BLEND(zenith);
    BLEND(mid_sky);
    BLEND(near_horizon);
    BLEND(far_horizon);
    BLEND(halo);
    BLEND(cloud_light);
    BLEND(cloud_shade);
#undef BLEND
}

// The heavens turn about an axis that rises towards -Z.
static void turn_of_heavens(float hour, mat4 turn) {
    vec3 pole = {0, sinf(glm_rad(LATITUDE)), -cosf(glm_rad(LATITUDE))};
    glm_rotate_make(turn, glm_rad(15 * (6 - hour)), pole);
}

static void direction_at(float hour, vec3 direction) {
    mat4 turn;
    turn_of_heavens(hour, turn);
    glm_vec3_copy(turn[0], direction);
}

void daylight_at(float hour, struct frame_uniforms *uniforms) {
    direction_at(hour, uniforms->to_sun);
    direction_at(hour - MOON_HOURS_BEHIND, uniforms->to_moon);
    turn_of_heavens(hour, uniforms->to_stars);
    glm_mat4_transpose(uniforms->to_stars);

    float sun_degrees = glm_deg(asinf(uniforms->to_sun[1]));
    blend_moods(sun_degrees, uniforms);
    uniforms->night = glm_smoothstep(4, -5, sun_degrees);
    uniforms->starlight = glm_smoothstep(-3, -13, sun_degrees);

    // Neither shines from lower than this: shadows would swallow everything.
    const float lowest = 0.07f;
    glm_vec3_copy(sun_degrees > -3 ? uniforms->to_sun : uniforms->to_moon, uniforms->to_light);
    uniforms->to_light[1] = glm_max(uniforms->to_light[1], lowest);
    glm_vec3_normalize(uniforms->to_light);

    vec3 earth = {0.25f, 0.22f, 0.16f}, on_earth;
    glm_vec3_copy(uniforms->sky_light, on_earth);
    glm_vec3_muladds(uniforms->direct_light, uniforms->to_light[1], on_earth);
    glm_vec3_mul(earth, on_earth, uniforms->ground_light);
    glm_vec3_muladds(uniforms->sky_light, 0.15f, uniforms->ground_light);
}
