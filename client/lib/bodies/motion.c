#include "client/lib/bodies/motion.h"

static const double ALIGNED = 1e-4;       // radians
static const double STEEPEST_FLOOR = 0.6; // its normal's Y

vector ease_rate(vector *rate, vector goal, double per_second, double seconds) {
    vector gained = vector_scale(vector_subtract(goal, *rate), ease(per_second, seconds));
    *rate = vector_add(*rate, gained);
    return vector_subtract(vector_scale(goal, seconds), vector_scale(gained, 1 / per_second));
}

// A twist about the vertical and a swing about a level axis, each eased by itself.
bool ease_orientation(versor orientation, const versor goal, double per_second, double seconds) {
    struct camera camera, untwisted;
    glm_quat_copy(orientation, camera.orientation);
    glm_quat_copy((float *)goal, untwisted.orientation);
    vector whole = camera_to_world(&camera, camera_turn_to(&camera, goal));
    double half_angle = vector_length(whole) / 2;
    double twist = 2 * atan2(vector_unit(whole).y * sin(half_angle), cos(half_angle));
    camera_yaw(&untwisted, -twist);

    double share = ease(per_second, seconds);
    camera_turn(&camera, vector_scale(camera_turn_to(&camera, untwisted.orientation), share));
    camera_yaw(&camera, twist * share);

    bool there = vector_length(whole) < ALIGNED;
    glm_quat_copy(there ? (float *)goal : camera.orientation, orientation);
    return there;
}

struct slide slide_box(sprawl_client *world, vector centre, vector half_size, vector motion) {
    struct slide slide = {.centre = centre};
    const vector wanted = motion;
    // Once sliding turns the motion against itself, the box is in a corner.
    while (slide.contacts < MOST_CONTACTS && vector_dot(motion, wanted) > 1e-12) {
        sprawl_hit hit;
        sprawl_answer answer =
            sprawl_sweep_box(world, slide.centre.axis, half_size.axis, motion.axis, &hit);
        vector left = vector_subtract(motion, vector_subtract(vector_of(hit.at), slide.centre));
        slide.centre = vector_of(hit.at);
        if (answer == SPRAWL_MISS)
            break;

        vector normal = slide.normals[slide.contacts++] = vector_of(hit.normal);
        slide.not_loaded |= answer == SPRAWL_NOT_LOADED;
        slide.on_floor |= normal.y >= STEEPEST_FLOOR;
        slide.at_ceiling |= normal.y <= -STEEPEST_FLOOR;
        slide.at_wall |= fabs(normal.y) < STEEPEST_FLOOR;
        motion = vector_subtract(left, vector_scale(normal, vector_dot(left, normal)));
    }
    return slide;
}
