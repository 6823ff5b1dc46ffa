// Which device draws in a window. GLFW cannot choose one, but drivers heed the environment.
#pragma once

#include "client/render/gl/offscreen.h"

// Call it before GLFW or any thread starts.
bool window_device_request(int gpu, struct error *error);

// False if the current context is on another device, since the display could not use that one.
bool window_device_check(struct error *error);
