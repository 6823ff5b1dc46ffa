#include "client/app/view/controls.h"

#include <assert.h>

#include "client/app/view/actions.h"
#include "client/app/view/map_controls.h"

static const double HOURS_BY_KEY = 3, HOURS_BY_ITSELF = 0.1;  // a second
static const double HEADLIGHT_OFF = 6.5, HEADLIGHT_ON = 17.5; // hours

static void press_button(struct viewer *viewer, const struct input_event *event) {
    if (viewer->pilot.drag != DRAG_NONE)
        return;
    enum pilot_drag drag = viewer->keys_down[ACTION_BOOST] ? DRAG_ARCBALL : DRAG_ORBIT;
    bool grabs = event->button == BUTTON_FINGER
                     ? pilot_is_on_cube(&viewer->pilot, event->x, event->y)
                     : event->button == BUTTON_PRIMARY;
    bool looks = !grabs || viewer->requests.hold_pointer;
    viewer->button = event->button;
    pilot_press(&viewer->pilot, event->x, event->y, looks ? DRAG_LOOK : drag);
}

static void move_pointer(struct viewer *viewer, const struct input_event *event) {
    struct pilot *pilot = &viewer->pilot;
    if (pilot->drag != DRAG_NONE && pilot->drag != DRAG_LOOK)
        pilot_drag(pilot, event->x, event->y);
    else if (pilot->drag == DRAG_LOOK || viewer->requests.hold_pointer)
        pilot_look(pilot, event->travel_x, event->travel_y);
}

static void turn_wheel(struct viewer *viewer, double steps) {
    double speed = viewer->pilot.ship.speed;
    pilot_wheel(&viewer->pilot, steps);
    if (viewer->pilot.ship.speed != speed)
        action_show_speed(viewer);
}

void controls_take_event(struct viewer *viewer, const struct input_event *event) {
    if (map_controls_take_pointer(viewer, event))
        return;

    enum action action = event->action;
    assert(action < ACTION_COUNT);
    switch (event->kind) {
    case EVENT_KEY_DOWN:
        viewer->keys_down[action]++;
        viewer->tapped[action] = true;
        action_perform(viewer, action);
        break;
    case EVENT_KEY_REPEAT:
        if (action == ACTION_SLOWER || action == ACTION_FASTER)
            action_perform(viewer, action);
        break;
    case EVENT_KEY_UP:
        viewer->keys_down[action] = MAX(viewer->keys_down[action] - 1, 0);
        break;
    case EVENT_BUTTON_DOWN:
        press_button(viewer, event);
        break;
    case EVENT_BUTTON_UP:
        if (event->button == viewer->button)
            pilot_release(&viewer->pilot);
        break;
    case EVENT_POINTER_MOVE:
        move_pointer(viewer, event);
        break;
    case EVENT_WHEEL:
        turn_wheel(viewer, event->steps);
        break;
    case EVENT_STICK:
        viewer->stick = VECTOR(event->tilt_x, 0, event->tilt_y);
        break;
    }
}

static bool is_down(const struct viewer *viewer, enum action action) {
    return viewer->keys_down[action] || viewer->tapped[action];
}

static double axis(const struct viewer *viewer, enum action negative, enum action positive) {
    return is_down(viewer, positive) - is_down(viewer, negative);
}

static void pass_time(struct viewer *viewer, double seconds) {
    double rate = HOURS_BY_KEY * axis(viewer, ACTION_EARLIER, ACTION_LATER) +
                  HOURS_BY_ITSELF * viewer->clock_runs;
    double *hour = &viewer->view.pose.hour;
    *hour = fmod(*hour + rate * seconds + DAY_HOURS, DAY_HOURS);

    // By day it would hardly show, and it is not free.
    if (!viewer->view.headlight_given)
        viewer->view.headlight = *hour < HEADLIGHT_OFF || *hour > HEADLIGHT_ON;
}

void controls_apply(struct viewer *viewer, double seconds) {
    struct controls controls = {
        .move =
            VECTOR(axis(viewer, ACTION_LEFT, ACTION_RIGHT), axis(viewer, ACTION_DOWN, ACTION_UP),
                   axis(viewer, ACTION_FORWARD, ACTION_BACK)),
        .turn = VECTOR(axis(viewer, ACTION_PITCH_DOWN, ACTION_PITCH_UP),
                       axis(viewer, ACTION_YAW_RIGHT, ACTION_YAW_LEFT),
                       axis(viewer, ACTION_ROLL_RIGHT, ACTION_ROLL_LEFT)),
        .boost = is_down(viewer, ACTION_BOOST),
        .jump = is_down(viewer, ACTION_JUMP),
    };
    controls.move = vector_add(controls.move, viewer->stick);
    if (controls.jump)
        controls.move.y = 1;

    if (viewer->map.is_open)
        map_controls_apply(viewer, &controls, seconds);
    else
        pilot_advance(&viewer->pilot, &controls, seconds);
    pass_time(viewer, seconds);
    memset(viewer->tapped, 0, sizeof viewer->tapped);
}
