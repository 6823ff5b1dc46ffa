// What the ship, the walker and the orbit share: the user's wishes, easing and sliding.
#pragma once

#include "client/lib/space.h"
#include "client/lib/sprawl.h"

// Each axis runs from -1 to 1, in the camera's own: +X right, +Y up, -Z ahead.
struct controls {
    vector move;
    vector turn; // anticlockwise about each axis
    bool boost, jump;
};

// A stick that is part of the way over asks for part of the speed.
static inline double throttle(const struct controls *controls) {
    return fmin(vector_length(controls->move), 1);
}

// The share of the way to its goal that an eased value covers in `seconds`. Two short steps give
// just what one long one does.
static inline double ease(double per_second, double seconds) {
    return -expm1(-per_second * seconds);
}

// Eases `*rate` towards `goal`, and returns how far that rate has carried meanwhile.
vector ease_rate(vector *rate, vector goal, double per_second, double seconds);

// Eases an orientation towards `goal`, and is true once it is there. From one level horizon to
// another, the horizon stays level all the way.
bool ease_orientation(versor orientation, const versor goal, double per_second, double seconds);

enum { MOST_CONTACTS = 4 };

struct slide {
    vector centre; // where the box has come to
    vector normals[MOST_CONTACTS];
    int contacts;
    bool on_floor; // it met something that it can stand on
    bool at_wall, at_ceiling;
    bool not_loaded; // it met a place that has not arrived
};

// Moves a box as far as it can go, along whatever it meets.
struct slide slide_box(sprawl_client *world, vector centre, vector half_size, vector motion);
