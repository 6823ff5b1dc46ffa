// The outline of what an overview's watched camera sees.
#pragma once

#include "client/render/gl/hud.h"
#include "client/render/render.h"

void frustum_draw(struct hud *hud, const struct frame *frame);

// Where there is no other overlay: begins and ends the hud too.
void frustum_draw_alone(struct hud *hud, const struct frame *frame);
