// The back end that draws with OpenGL. Every call on such a renderer needs the same current
// context, for which render_load_gl has been called. Several renderers may share it.
//
// renderer_draw leaves the picture bound as the framebuffer, so that a HUD can be drawn over it.
#pragma once

#include "client/render/gl/driver.h"
#include "client/render/render.h"

// `source` may replace any texture, model or shader, and may be NULL.
struct renderer *gl_renderer_create(enum quality quality, const struct asset_source *source,
                                    struct error *error);

// Copies the picture to another framebuffer, such as the window's, which is 0, and leaves that
// bound.
void gl_renderer_present(const struct renderer *renderer, unsigned framebuffer);
