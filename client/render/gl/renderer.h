// The back end that draws with OpenGL. Every call on such a renderer needs the same current
// context, for which render_load_gl has been called. Several renderers may share it.
#pragma once

#include "client/render/gl/driver.h"
#include "client/render/render.h"

// `source` may replace any texture, model or shader, and may be NULL.
struct renderer *gl_renderer_create(enum quality quality, const struct asset_source *source,
                                    struct error *error);
