// WebGL 2 as the renderer's driver.
#pragma once

#include "common/error.h"

// Takes the canvas's context and loads OpenGL. Call it again when that has been lost and restored.
bool webgl_open(struct error *error);

// This is so a little before the page is told.
bool webgl_is_lost(void);

// In pixels. The driver may have room for fewer, and then they become those that it has.
void webgl_resize(int *width, int *height);
