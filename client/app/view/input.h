// What a shell tells the viewer before each frame.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "client/app/view/keys.h"

enum input_event_kind {
    EVENT_KEY_DOWN,
    EVENT_KEY_REPEAT,
    EVENT_KEY_UP,
    EVENT_BUTTON_DOWN,
    EVENT_BUTTON_UP,
    EVENT_POINTER_MOVE,
    EVENT_WHEEL,
    EVENT_STICK,
};

// A finger turns the view cube, and anywhere else it looks.
enum { BUTTON_FINGER = -1, BUTTON_PRIMARY = 0 };

struct input_event {
    enum input_event_kind kind;
    enum action action; // of a key
    int button;
    double x, y;               // of the pointer, in pixels from the top left corner
    double travel_x, travel_y; // of a pointer that moves, in the desktop's units
    double steps;              // of the wheel, away from the user
    double tilt_x, tilt_y;     // of the stick, to the right and back; within the unit circle
};

struct viewer_surface {
    int width, height; // pixels; 0 while nothing shows
    float scale;       // the desktop's, in pixels to a point
    unsigned framebuffer;
};

struct viewer_input {
    double seconds; // since the last frame
    struct viewer_surface surface;
    const struct input_event *events; // oldest first
    size_t event_count;
    const struct key_names *key_names;
    enum viewer_host host;
    bool pointer_held; // hidden, and moving without end
};
