// A context with no display: OpenGL 3.3 core, or where a device has no more, OpenGL ES 3.0.
#pragma once

#include "common/error.h"

// Devices are numbered from 0, in EGL's order. ANY_GPU is the first GPU that works, or else the
// software renderer. REAL_GPU is never the latter.
enum { ANY_GPU = -1, REAL_GPU = -2, MAX_GPUS = 64 };

struct gl_device {
    char name[128], vendor[64];
    bool software;
    const char *drm_file; // such as "/dev/dri/card0", or NULL
};

int offscreen_device_count(void);

// Fails if there is no such device, or if it cannot draw. Afterwards no context is current.
bool offscreen_describe_device(int gpu, struct gl_device *device, struct error *error);

// Whether LIBGL_ALWAYS_SOFTWARE keeps ANY_GPU from the GPUs.
bool offscreen_software_is_forced(void);

// The context becomes current, and OpenGL is loaded for it.
struct offscreen *offscreen_create(int gpu, struct error *error);
void offscreen_destroy(struct offscreen *offscreen);
