#include "client/lib/bodies/motion.h"

vector ease_rate(vector *rate, vector goal, double per_second, double seconds) {
    vector gained = vector_scale(vector_subtract(goal, *rate), ease(per_second, seconds));
    *rate = vector_add(*rate, gained);
    return vector_subtract(vector_scale(goal, seconds), vector_scale(gained, 1 / per_second));
}

bool ease_orientation(versor orientation, const versor goal, double per_second, double seconds) {
    struct camera camera;
    glm_quat_copy(orientation, camera.orientation);
    vector remaining = camera_turn_to(&camera, goal);
    bool there = vector_length(remaining) < 1e-4;
    camera_turn(&camera, vector_scale(remaining, ease(per_second, seconds)));
    glm_quat_copy(there ? (float *)goal : camera.orientation, orientation);
    return there;
}

struct slide slide_box(sprawl_client *world, vector centre, vector half_size, vector motion) {
    enum { MOST_SURFACES = 4 };
    const double steepest_floor = 0.6; // its normal's Y
    struct slide slide = {.centre = centre};
    const vector wanted = motion;
    // Once sliding turns the motion against itself, the box is in a corner.
    for (int i = 0; i < MOST_SURFACES && vector_dot(motion, wanted) > 1e-12; i++) {
        sprawl_hit hit;
        sprawl_answer answer =
            sprawl_sweep_box(world, slide.centre.axis, half_size.axis, motion.axis, &hit);
        vector left = vector_subtract(motion, vector_subtract(vector_of(hit.at), slide.centre));
        slide.centre = vector_of(hit.at);
        if (answer == SPRAWL_MISS)
            break;
        vector normal = vector_of(hit.normal);
        slide.not_loaded |= answer == SPRAWL_NOT_LOADED;
        slide.on_floor |= normal.y >= steepest_floor;
        slide.at_ceiling |= normal.y <= -steepest_floor;
        slide.at_wall |= fabs(normal.y) < steepest_floor;
        motion = vector_subtract(left, vector_scale(normal, vector_dot(left, normal)));
    }
    return slide;
}
