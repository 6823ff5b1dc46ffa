// A GLFW window with an OpenGL 3.3 context.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "common/error.h"

struct window {
    GLFWwindow *handle;
    int x, y, width, height; // where it goes back to from fullscreen
};

// Before anything else here. The display is kept until exit, because Mesa leaks as it unloads.
bool window_reach_display(struct error *error);

// Makes its context current, and loads OpenGL.
bool window_open(struct window *window, int width, int height, struct error *error);

struct window_size {
    int width, height;      // pixels; 0 while nothing shows
    double pixels_per_unit; // of the pointer's coordinates
    float overlay_scale;
};

struct window_size window_size(const struct window *window);

void window_toggle_fullscreen(struct window *window);

// A held pointer is hidden, and moves without end.
void window_hold_pointer(const struct window *window, bool held);
bool window_holds_pointer(const struct window *window);
