// Flight with six degrees of freedom. The camera is the ship.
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

    // On the way round something small that it has run into.
    vector detour;   // the metres still to go aside
    vector obstacle; // the normal of what it ran into
};

// Moves a camera that has no room for the ship. False until the place has arrived in full detail.
bool ship_place(struct camera *camera, sprawl_client *world);

// It slides along whatever it meets, and round eaves, ledges and lamp posts.
void ship_fly(struct ship *ship, struct camera *camera, const struct controls *controls,
              double seconds, sprawl_client *world);

// Turns the view as a mouse does, by radians to the right and up.
void ship_look(struct ship *ship, struct camera *camera, double right, double up);

// Starts to ease out pitch and roll. Any turn of the user's ends that.
void ship_level_out(struct ship *ship, const struct camera *camera);
void ship_keep_levelling(struct ship *ship, struct camera *camera, double seconds);

// Positive steps are faster.
void ship_change_speed(struct ship *ship, double steps);
