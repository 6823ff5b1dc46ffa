// The back end that draws with OpenGL. Every call on such a renderer needs the same current
// context, for which render_load_gl has been called. Several renderers may share it.
#pragma once

#include "client/render/gl/driver.h"
#include "client/render/render.h"

// The assets are borrowed. `shaders` may replace any shader, and may be NULL.
struct renderer *gl_renderer_create(enum quality quality, const struct assets *assets,
                                    const struct asset_source *shaders, struct error *error);
