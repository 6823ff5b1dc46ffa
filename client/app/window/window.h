// A GLFW window with an OpenGL 3.3 context, and what happens in it as the viewer's input.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "client/app/view/input.h"
#include "common/buffer.h"
#include "common/error.h"

// Starts zeroed, and must not move while it is open.
struct desktop_window {
    GLFWwindow *handle;
    int x, y, width, height; // where it goes back to from fullscreen
    bool knows_layout;       // of the keyboard

    struct buffer events; // of input_event
    double pointer[2];    // in the window's units
    struct key_names key_names;
};

// Before anything else here. The display is kept until exit, because Mesa leaks as it unloads.
bool window_reach_display(struct error *error);

// Makes its context current, and loads OpenGL.
bool window_open(struct desktop_window *window, int width, int height, struct error *error);
void window_close(struct desktop_window *window);

// Gathers events until the clock reads `until`. The result lasts until the next call.
struct viewer_input window_take_input(struct desktop_window *window, double until);

void window_toggle_fullscreen(struct desktop_window *window);
void window_hold_pointer(struct desktop_window *window, bool held);

// For when no window is open. On Wayland, one shows for a moment.
void window_name_keys(struct key_names *names);
