#include "client/render/light/daylight.h"

#include "common/basics.h"

static const float LATITUDE = 38, MOON_HOURS_BEHIND = 10.5f;

// The sun's heights, in degrees.
static const float LAMPS_BEGIN = 4, SUNLIGHT_ENDS = -3, LAMPS_FULL = -5, STARS_FULL = -13;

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

static struct mood mood_at(float sun_degrees) {
    size_t next = 1;
    while (next + 1 < COUNT_OF(moods) && moods[next].sun_degrees < sun_degrees)
        next++;
    struct mood from = moods[next - 1], to = moods[next], mood = {.sun_degrees = sun_degrees};
    float share = glm_percentc(from.sun_degrees, to.sun_degrees, sun_degrees);
#define BLEND(field) glm_vec3_lerp(from.field, to.field, share, mood.field)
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
    return mood;
}

// The heavens turn about an axis that rises towards -Z.
static void turn_of_heavens(float hour, mat4 turn) {
    vec3 pole = {0, sinf(glm_rad(LATITUDE)), -cosf(glm_rad(LATITUDE))};
    glm_rotate_make(turn, glm_rad(15 * (6 - hour)), pole);
}

struct daylight daylight_at(float hour) {
    struct daylight day;
    turn_of_heavens(hour - MOON_HOURS_BEHIND, day.heavens);
    glm_vec3_copy(day.heavens[0], day.to_moon);
    turn_of_heavens(hour, day.heavens);

    float *to_sun = day.heavens[0], sun_degrees = glm_deg(asinf(to_sun[1]));
    day.mood = mood_at(sun_degrees);
    day.night = glm_smoothstep(LAMPS_BEGIN, LAMPS_FULL, sun_degrees);
    day.starlight = glm_smoothstep(SUNLIGHT_ENDS, STARS_FULL, sun_degrees);

    // Neither shines from lower than this: shadows would swallow everything.
    const float lowest = 0.07f;
    glm_vec3_copy(sun_degrees > SUNLIGHT_ENDS ? to_sun : day.to_moon, day.to_light);
    day.to_light[1] = glm_max(day.to_light[1], lowest);
    glm_vec3_normalize(day.to_light);
    return day;
}
