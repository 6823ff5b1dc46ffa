// The user's camera, and which of the ways of moving has hold of it. No I/O and no clock: wishes
// and seconds in, a camera out.
#pragma once

#include "client/app/cameras/orbit.h"
#include "client/app/cameras/overview.h"
#include "client/app/cameras/ship_model.h"
#include "client/lib/bodies/ship.h"
#include "client/lib/bodies/walker.h"

enum mode { MODE_FLYING, MODE_WALKING, MODE_ORBITING };

enum drag { DRAG_NONE, DRAG_LOOK, DRAG_ARCBALL, DRAG_CUBE };

// In pixels.
struct screen {
    double width, height;
    struct arcball cube;
};

struct pilot {
    sprawl_client *world;
    double view_distance;
    struct screen screen;

    struct camera camera;
    struct ship ship;
    struct walker walker;
    struct orbit orbit;
    struct overview overview;

    enum mode mode;
    bool in_overview; // in any mode

    bool dragged; // as opposed to clicked
    enum drag drag;
    vector pressed; // pixels
};

struct pilot pilot_at(struct camera camera, double view_distance, sprawl_client *world);

// Moving or turning ends an orbit.
void pilot_advance(struct pilot *pilot, const struct controls *controls, double seconds);

void pilot_fly(struct pilot *pilot);
void pilot_walk(struct pilot *pilot);
void pilot_level_out(struct pilot *pilot);
void pilot_toggle_overview(struct pilot *pilot);

// With `may_grab`, a press on the view cube or on the world starts an orbit. Any other one looks.
void pilot_press(struct pilot *pilot, double x, double y, bool may_grab);
void pilot_release(struct pilot *pilot);

// To a pixel, while an arcball or the cube is held.
void pilot_drag(struct pilot *pilot, double x, double y);

// By pixels of the mouse's travel, to the right and down.
void pilot_look(struct pilot *pilot, double x, double y);

// Zooms an overview or an orbit, and otherwise sets the ship's speed.
void pilot_wheel(struct pilot *pilot, double steps);
