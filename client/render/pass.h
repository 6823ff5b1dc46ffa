// Draws the scene once from the frame's camera, into the bound framebuffer.
#pragma once

#include "client/render/renderer.h"

// The variant tells what for: the picture, its mirror image or the layers.
struct frame_stats pass_draw(struct renderer *renderer, const struct frame *frame,
                             unsigned variant);

// Whether the camera may see water.
bool pass_has_water(struct renderer *renderer, const struct frame *frame);
