// A second camera, which watches the first one and its culling from far above.
#pragma once

#include "client/lib/bodies/motion.h"
#include "client/render/render.h"

struct overview {
    struct look look;
    double distance, wanted_distance, farthest; // metres from the watched camera
};

// Starts near enough to tell buildings apart, and zooms out to all that `watched` has loaded.
struct overview overview_of(const struct camera *watched, double view_distance);

// By radians to the right and up.
void overview_turn(struct overview *overview, double right, double up);

// Positive steps go nearer.
void overview_zoom(struct overview *overview, double steps);
void overview_follow(struct overview *overview, double seconds);

// Makes `frame` an overview of `watched`. The frame then points at `watched` and at `ship`, which
// is made large enough to see.
void overview_compose(const struct overview *overview, const struct camera *watched,
                      struct placed_model *ship, struct frame *frame);
