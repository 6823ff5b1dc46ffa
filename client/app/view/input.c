#include "client/app/view/viewer.h"

static void on_key(GLFWwindow *handle, int key, int scancode, int change, int modifiers) {
    (void)scancode;
    struct viewer *viewer = glfwGetWindowUserPointer(handle);
    struct input *input = &viewer->input;
    enum action action = action_of_key(key);
    bool for_the_desktop = modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER | GLFW_MOD_CONTROL);
    if (change == GLFW_RELEASE) {
        input->keys_down[action] = MAX(input->keys_down[action] - 1, 0);
    } else if (change == GLFW_PRESS && !for_the_desktop) {
        input->keys_down[action]++;
        input->pressed[action] = true;
        action_perform(viewer, action);
    } else if (change == GLFW_REPEAT && (action == ACTION_SLOWER || action == ACTION_FASTER)) {
        action_perform(viewer, action);
    }
}

static vector pointer_in_pixels(const struct viewer *viewer) {
    return vector_scale(viewer->input.pointer, window_size(&viewer->window).pixels_per_unit);
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    struct viewer *viewer = glfwGetWindowUserPointer(handle);
    struct input *input = &viewer->input;
    vector travel = vector_subtract(VECTOR(x, y, 0), input->pointer);
    input->pointer = VECTOR(x, y, 0);
    if (viewer->pilot.drag == DRAG_NONE && !window_holds_pointer(&viewer->window))
        return;
    if (viewer->pilot.drag == DRAG_NONE || viewer->pilot.drag == DRAG_LOOK) {
        pilot_look(&viewer->pilot, travel.x, travel.y);
    } else {
        vector pixel = pointer_in_pixels(viewer);
        pilot_drag(&viewer->pilot, pixel.x, pixel.y);
    }
}

static void on_button(GLFWwindow *handle, int button, int change, int modifiers) {
    (void)modifiers;
    struct viewer *viewer = glfwGetWindowUserPointer(handle);
    struct input *input = &viewer->input;
    if (change == GLFW_PRESS && viewer->pilot.drag == DRAG_NONE) {
        vector pixel = pointer_in_pixels(viewer);
        input->button = button;
        pilot_press(&viewer->pilot, pixel.x, pixel.y,
                    button == GLFW_MOUSE_BUTTON_LEFT && !window_holds_pointer(&viewer->window)
                        ? DRAG_ORBIT
                        : DRAG_LOOK);
    } else if (change == GLFW_RELEASE && button == input->button) {
        pilot_release(&viewer->pilot);
    }
}

static void on_wheel(GLFWwindow *handle, double sideways, double steps) {
    (void)sideways;
    struct viewer *viewer = glfwGetWindowUserPointer(handle);
    double speed = viewer->pilot.ship.speed;
    pilot_wheel(&viewer->pilot, steps);
    if (viewer->pilot.ship.speed != speed)
        overlay_notify(&viewer->overlay, "Speed %.0f m/s", viewer->pilot.ship.speed);
}

void input_attach(struct viewer *viewer) {
    GLFWwindow *handle = viewer->window.handle;
    glfwSetWindowUserPointer(handle, viewer);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCursorPosCallback(handle, on_pointer);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwGetCursorPos(handle, &viewer->input.pointer.x, &viewer->input.pointer.y);
}

static bool is_down(const struct input *input, enum action action) {
    return input->keys_down[action] || input->pressed[action];
}

static double axis(const struct input *input, enum action negative, enum action positive) {
    return is_down(input, positive) - is_down(input, negative);
}

static void pass_time(struct viewer *viewer, double seconds) {
    const double by_key = 3, by_itself = 0.1; // hours a second
    double rate = by_key * axis(&viewer->input, ACTION_EARLIER, ACTION_LATER) +
                  by_itself * viewer->clock_runs;
    double *hour = &viewer->view.pose.hour;
    *hour = fmod(*hour + rate * seconds + 24, 24);
    // By day it would hardly show, and it is not free.
    if (!viewer->view.headlight_given)
        viewer->view.headlight = *hour < 6.5 || *hour > 17.5;
}

void input_apply(struct viewer *viewer, double seconds) {
    struct input *input = &viewer->input;
    struct controls controls = {
        .move = VECTOR(axis(input, ACTION_LEFT, ACTION_RIGHT), axis(input, ACTION_DOWN, ACTION_UP),
                       axis(input, ACTION_FORWARD, ACTION_BACK)),
        .turn = VECTOR(axis(input, ACTION_PITCH_DOWN, ACTION_PITCH_UP),
                       axis(input, ACTION_YAW_RIGHT, ACTION_YAW_LEFT),
                       axis(input, ACTION_ROLL_RIGHT, ACTION_ROLL_LEFT)),
        .boost = is_down(input, ACTION_BOOST),
        .jump = is_down(input, ACTION_JUMP),
    };
    if (controls.jump)
        controls.move.y = 1;
    pilot_advance(&viewer->pilot, &controls, seconds);
    pass_time(viewer, seconds);
    memset(input->pressed, 0, sizeof input->pressed);
}
