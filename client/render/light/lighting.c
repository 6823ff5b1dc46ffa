#include "client/render/light/lighting.h"

#include "client/render/light/daylight.h"
#include "client/render/scene/land.h"

static const vec3 STREET_GLOW = {0.8f, 0.464f, 0.2f};
static const vec3 DEEP_WATER = {0.004f, 0.04f, 0.075f}, SHALLOWS = {0.01f, 0.15f, 0.17f}; // albedos
static const vec2 CLOUD_LAPS = {2, 1}; // of their picture, in CLOCK_SECONDS

static const float HAZE_HEIGHT = 1100; // metres in which haze thins to 1 / e
static const float WATER_DENSITY = 0.06f, WATER_REACH = 150;

static float table_place(int index, int count) {
    return glm_pow2((float)index / (float)(count - 1));
}

static void fill_sky(struct lighting *lighting, const struct mood *mood) {
    const float halo_width = 0.012f, halo_overhead = 0.4f;
    for (int row = 0; row < SKY_ROWS; row++) {
        float low = powf(1 - table_place(row, SKY_ROWS), 3), lowest = glm_pow2(glm_pow2(low));
        for (int column = 0; column < SKY_COLUMNS; column++) {
            float from_sun = table_place(column, SKY_COLUMNS), sunward = 1 - from_sun;
            float halo = glm_lerp(halo_overhead, 1, low) * halo_width / (halo_width + from_sun);
            for (int i = 0; i < 3; i++) {
                float aloft = glm_lerp(mood->zenith[i], mood->mid_sky[i], low);
                float horizon = glm_lerp(mood->far_horizon[i], mood->near_horizon[i],
                                         sunward * sunward * sunward);
                lighting->sky[row][column][i] =
                    glm_lerp(aloft, horizon, lowest) + mood->halo[i] * halo;
            }
        }
    }
}

// The air's mean density on a straight way, where at sea level it is 1: Gauss's rule of three.
static float mean_thickness(float from_height, float to_height) {
    static const float shares[] = {0.1f, 0.5f, 0.9f}, weights[] = {0.28f, 0.44f, 0.28f};
    float thickness = 0;
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        thickness += weights[i] *
                     expf(-glm_max(glm_lerp(from_height, to_height, shares[i]), 0) / HAZE_HEIGHT);
    return thickness;
}

// The first kilometres of air count for less than they are, so that colours stay rich.
static float eased_range(float range) {
    const float nearest_share = 0.25f, half_way = 2400;
    return range * glm_lerp(nearest_share, 1, range / (range + half_way));
}

static void fill_haze(struct lighting *lighting) {
    bool in_air = lighting->submerged == 0;
    for (int row = 0; row < HAZE_HEIGHTS; row++) {
        float height = table_place(row, HAZE_HEIGHTS) * WORLD_TOP;
        float density = lighting->haze_density *
                        (in_air ? mean_thickness(lighting->haze_eye_height, height) : 1);
        for (int column = 0; column < HAZE_RANGES; column++) {
            float range = table_place(column, HAZE_RANGES) * lighting->haze_reach;
            lighting->haze[row][column] =
                1 - expf(-density * (in_air ? eased_range(range) : range));
        }
    }
}

// The air clears for a longer view. The overview shows all that is loaded, and where that ends.
// Returns whether the table has changed.
static bool update_haze(struct lighting *lighting, const struct view *view) {
    const float usual_view = 16000, usual_density = 1.0f / 13000, usual_fade = 0.6f;
    const float overview_density = 0.1f, overview_fade = 0.97f;
    const struct frame *frame = view->frame;
    const struct camera *centre = frame->watched ? frame->watched : &frame->camera;
    lighting->view_distance = frame->view_distance;
    lighting->fade_start = frame->watched ? overview_fade : usual_fade;
    for (int i = 0; i < 2; i++)
        lighting->view_centre[i] = (float)(centre->at[2 * i] - frame->camera.at[2 * i]);

    float density = usual_density * sqrtf(usual_view / glm_max(frame->view_distance, usual_view)) *
                    (frame->watched ? overview_density : 1);
    float reach = view->far, eye_height = (float)frame->camera.at[1];
    if (lighting->submerged > 0) {
        density = WATER_DENSITY;
        reach = WATER_REACH;
        glm_vec3_copy(lighting->deep_water, lighting->thin_haze);
    }
    if (density == lighting->haze_density && reach == lighting->haze_reach &&
        eye_height == lighting->haze_eye_height)
        return false;

    lighting->haze_density = density;
    lighting->haze_reach = reach;
    lighting->haze_eye_height = eye_height;
    fill_haze(lighting);
    return true;
}

// Walls get half the sky and half the ground. The sky is brighter on the sun's side, and walls
// along X are a little brighter too, which keeps those in the shade apart.
static void fill_ambient(struct lighting *lighting, vec3 sky_light, vec3 on_level) {
    static const vec3 earth = {0.25f, 0.22f, 0.16f}, evenly = {1, 1, 1.08f};
    const float scattered = 0.15f, sunward = 0.22f;
    vec3 from_ground, on_walls;
    glm_vec3_mul((float *)earth, on_level, from_ground);
    glm_vec3_muladds(sky_light, scattered, from_ground);
    glm_vec3_lerp(from_ground, sky_light, 0.5f, on_walls);

    glm_vec3_copy(sky_light, lighting->ambient_along[1]);
    glm_vec3_copy(from_ground, lighting->ambient_against[1]);
    for (int axis = 0; axis < 3; axis += 2) {
        float gain = sunward * lighting->to_light[axis];
        glm_vec3_scale(on_walls, evenly[axis] + gain, lighting->ambient_along[axis]);
        glm_vec3_scale(on_walls, evenly[axis] - gain, lighting->ambient_against[axis]);
    }
}

static void take_daylight(struct lighting *lighting, struct daylight *day) {
    struct mood *mood = &day->mood;
    lighting->night = day->night;
    lighting->starlight = day->starlight;
    glm_vec3_copy(day->heavens[0], lighting->to_sun);
    glm_vec3_copy(day->to_light, lighting->to_light);
    glm_vec3_copy(mood->direct_light, lighting->direct_light);
    glm_vec3_copy(mood->halo, lighting->halo);
    glm_vec3_copy(mood->mid_sky, lighting->thin_haze);
    glm_vec3_copy(mood->cloud_light, lighting->cloud_light);
    glm_vec3_copy(mood->cloud_shade, lighting->cloud_shade);
    glm_vec3_scale((float *)STREET_GLOW, day->night, lighting->street_glow);

    vec4 *moon = lighting->moon_axes;
    memcpy(lighting->star_axes, day->heavens, sizeof lighting->star_axes);
    glm_vec3_copy(day->to_moon, moon[2]);
    glm_vec3_crossn(moon[2], GLM_YUP, moon[0]);
    glm_vec3_cross(moon[2], moon[0], moon[1]);

    vec3 on_level;
    glm_vec3_copy(mood->sky_light, on_level);
    glm_vec3_muladds(mood->direct_light, day->to_light[1], on_level);
    fill_ambient(lighting, mood->sky_light, on_level);
    glm_vec3_mul((float *)DEEP_WATER, on_level, lighting->deep_water);
    glm_vec3_mul((float *)SHALLOWS, on_level, lighting->shallows);
    glm_vec3_mul((float *)SHALLOWS, mood->sky_light, lighting->shaded_shallows);
}

// It is brighter at night, when eyes have adapted.
static void place_headlight(struct lighting *lighting, const struct frame *frame) {
    static const vec3 colour = {1, 0.95f, 0.85f};
    const float by_day = 1.2f, by_night = 3;
    lighting->has_headlight = frame->headlight;
    glm_vec3_scale((float *)colour,
                   frame->headlight ? glm_lerp(by_day, by_night, lighting->night) : 0,
                   lighting->headlight_colour);
    if (!frame->headlight)
        return;

    mat3 axes;
    camera_axes(frame->headlight, axes);
    glm_vec3_negate_to(axes[2], lighting->headlight_axis);
    for (int axis = 0; axis < 3; axis++)
        lighting->headlight_at[axis] = (float)(frame->headlight->at[axis] - frame->camera.at[axis]);
}

static double wrapped(double value, double period) {
    return value - period * floor(value / period);
}

static void place_patterns(struct lighting *lighting, const struct frame *frame) {
    lighting->seconds = (float)fmod(frame->seconds, CLOCK_SECONDS);
    for (int i = 0; i < 2; i++)
        lighting->pattern_origin[i] = (float)wrapped(frame->camera.at[2 * i], PATTERN_METRES);
}

// They thin out as the eye climbs, since from above they would hide most of the land. An overview
// is there to show that, and has none.
static void place_clouds(struct lighting *lighting, const struct frame *frame) {
    const float least_reach = 28000, reach_per_height = 25, most_thinning = 0.09f;
    float height = (float)frame->camera.at[1];
    lighting->cloud_reach = hypotf(least_reach, reach_per_height * height);
    lighting->cloud_thinning = most_thinning * glm_smoothstep(0, 2 * CLOUD_BASE, height);
    lighting->clouds_hide_land = height >= CLOUD_BASE && !frame->watched && !frame->backdrop;

    for (int i = 0; i < 2; i++)
        lighting->cloud_origin[i] = (float)wrapped(frame->camera.at[2 * i] / CLOUD_METRES, 1) +
                                    CLOUD_LAPS[i] * lighting->seconds / CLOCK_SECONDS;
}

unsigned lighting_update(struct lighting *lighting, const struct render_scene *scene,
                         const struct draw_list *list) {
    const struct view *view = &list->view;
    const struct frame *frame = view->frame;
    bool first = lighting->haze_reach == 0, new_sky = first || frame->hour != lighting->sky_hour;
    struct daylight day = daylight_at(frame->hour);
    take_daylight(lighting, &day);
    place_headlight(lighting, frame);
    place_patterns(lighting, frame);
    place_clouds(lighting, frame);
    draw_list_focus(list, lighting->focus);
    lighting->submerged = render_scene_is_under_water(scene, frame->camera.at);

    if (new_sky)
        fill_sky(lighting, &day.mood);
    lighting->sky_hour = frame->hour;
    return (new_sky ? SKY_CHANGED : 0) | (update_haze(lighting, view) ? HAZE_CHANGED : 0);
}
