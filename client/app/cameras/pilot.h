// The user's camera, and which of the ways of moving has hold of it. No I/O and no clock: wishes
// and seconds in, a camera out.
#pragma once

#include "client/app/cameras/orbit.h"
#include "client/app/cameras/overview.h"
#include "client/app/cameras/ship_model.h"
#include "client/lib/bodies/ship.h"
#include "client/lib/bodies/walker.h"

enum pilot_mode { MODE_FLYING, MODE_WALKING, MODE_ORBITING };

enum pilot_drag { DRAG_NONE, DRAG_LOOK, DRAG_ORBIT, DRAG_ARCBALL, DRAG_CUBE };

// In pixels.
struct pilot_screen {
    double width, height;
    struct arcball cube; // with no radius while it is not drawn
};

struct pilot {
    sprawl_client *world;
    double view_distance;
    struct pilot_screen screen;
    bool view_is_complete; // no more chunks will come for where the camera is

    struct camera camera;
    struct ship ship;
    struct walker walker;
    struct orbit orbit;
    struct overview overview;

    enum pilot_mode mode;
    bool in_overview; // in any mode
    bool placed;      // the ship or the walker has found room
    bool arriving;    // its height follows the ground, until that has come
    bool lifted;      // out of the ground or a building; for the caller to tell of, and clear

    bool dragged; // as opposed to clicked
    enum pilot_drag drag;
    vector pressed; // pixels
};

struct pilot pilot_at(struct camera camera, double view_distance, sprawl_client *world);

// Moving or turning ends an orbit.
void pilot_advance(struct pilot *pilot, const struct controls *controls, double seconds);

void pilot_fly(struct pilot *pilot);
void pilot_walk(struct pilot *pilot);
void pilot_level_out(struct pilot *pilot);
void pilot_toggle_overview(struct pilot *pilot);

// Back to a camera, on foot if that is how it moves now.
void pilot_restart(struct pilot *pilot, struct camera camera);

// The same, out of any overview. If it is to `settle`, the ground there decides its height, and a
// walker starts on the nearest dry land.
void pilot_travel(struct pilot *pilot, struct camera camera, bool settle);
void pilot_travel_over(struct pilot *pilot, vector ground);

// Whether the camera is free to orbit, so that the view cube works.
bool pilot_may_orbit(const struct pilot *pilot);

bool pilot_is_on_cube(const struct pilot *pilot, double x, double y);

// `drag` is DRAG_LOOK, DRAG_ORBIT or DRAG_ARCBALL. Those two start an orbit on the view cube or on
// the world, and elsewhere look.
void pilot_press(struct pilot *pilot, double x, double y, enum pilot_drag drag);
void pilot_release(struct pilot *pilot);

// To a pixel, while the world or the cube is held.
void pilot_drag(struct pilot *pilot, double x, double y);

// By pixels of the mouse's travel, to the right and down.
void pilot_look(struct pilot *pilot, double x, double y);

// Zooms an overview or an orbit, and otherwise sets the ship's speed.
void pilot_wheel(struct pilot *pilot, double steps);
