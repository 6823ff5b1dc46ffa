// The outline of what an overview's watched camera sees.
#pragma once

#include "client/render/gl/hud.h"
#include "client/render/render.h"

void frustum_draw(struct hud *hud, const struct frame *frame);

// The same with no OpenGL, into the frame's picture as renderer_read_picture gives it.
void frustum_paint(const struct frame *frame, uint8_t *rgb);
