// Puts any renderer's picture on the screen.
#pragma once

#include "client/render/gl/target.h"
#include "client/render/render.h"

// Copies it to a framebuffer, such as the window's, which is 0, and leaves that bound. One that was
// drawn on the CPU goes by way of `staging`, which the caller keeps from frame to frame.
void gl_present(const struct renderer *renderer, struct render_target *staging, GLuint framebuffer);

// The same with no picture, but a dark ground for an overlay that takes its place.
void gl_present_blank(GLuint framebuffer, int width, int height);
