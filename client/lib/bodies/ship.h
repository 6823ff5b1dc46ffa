// Flight with six degrees of freedom. The camera is the ship: its model is fixed before the lens.
#pragma once

#include "client/lib/bodies/motion.h"

// A box this far to each side of the camera holds the model however the ship is turned.
#define SHIP_HALF_SIZE VECTOR(1, 1, 1)

enum { SHIP_DEFAULT_SPEED = 60, SHIP_BOOST = 5 };

struct ship {
    double speed;          // metres a second at full thrust
    vector velocity, spin; // in the camera's axes; spin in radians a second
    bool flat_turn;        // yaw goes about the vertical, which keeps the horizon level
    bool levelling;
    versor level; // the goal of levelling
};

void ship_fly(struct ship *ship, struct camera *camera, const struct controls *controls,
              double seconds, sprawl_client *world);

// Moves a camera that is nearer to something than the ship may be, as a walker's is.
void ship_make_room(struct camera *camera, sprawl_client *world);

// Turns the view as a mouse does, by radians to the right and up.
void ship_look(struct ship *ship, struct camera *camera, double right, double up);

// Starts to ease out pitch and roll. Any turn of the user's ends that.
void ship_level_out(struct ship *ship, const struct camera *camera);
void ship_keep_levelling(struct ship *ship, struct camera *camera, double seconds);

// Positive steps are faster.
void ship_change_speed(struct ship *ship, double steps);
