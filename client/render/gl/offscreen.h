// An OpenGL 3.3 core context with no display, and a framebuffer to draw into.
#pragma once

#include <stdint.h>

#include "common/error.h"

// Uses a GPU where there is one. The context becomes current, and OpenGL is loaded for it.
struct offscreen *offscreen_create(int width, int height, struct error *error);
void offscreen_destroy(struct offscreen *offscreen);

unsigned offscreen_framebuffer(const struct offscreen *offscreen);

// Three bytes a pixel, top row first.
void offscreen_read(const struct offscreen *offscreen, uint8_t *rgb);
