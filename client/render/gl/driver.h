// The driver behind the current context, which is OpenGL 3.3 core or OpenGL ES 3.0.
#pragma once

#include "common/error.h"

// Ends a message about a driver.
#define SEE_CHECK " (see sprawl check)"

// Comes before all else. If the driver is too old, the error says what to do.
typedef void (*gl_function)(void);
bool render_load_gl(gl_function (*find)(const char *name), struct error *error);

const char *render_driver_name(void);
bool render_driver_is_software(void);

// False if the driver cannot draw a picture so large.
bool render_check_size(int width, int height, struct error *error);

// False if the driver has failed since the last call, as when it runs out of memory.
bool render_check(struct error *error);
