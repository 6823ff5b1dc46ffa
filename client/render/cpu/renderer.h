// The back end that draws on the CPU, with no OpenGL, in low quality and a plain look of its own.
// A view is a few hundred thousand polygons of a few pixels each, so it first finds which of them
// owns each pixel, and then shades that pixel once: see tile.h.
#pragma once

#include "client/render/render.h"
#include "common/vector_path.h"

enum { MOST_RENDER_THREADS = 16 };

// The caller's is one of the `threads`, so 1 starts none. Their number changes no pixel.
// The assets are borrowed.
struct renderer *cpu_renderer_create(const struct assets *assets, enum vector_path path,
                                     int threads);

// For still pictures: it spares the work on chunks that none shows, but a camera that turned would
// stutter. This back end can, since nothing out of sight casts a shadow or shows in its water.
void cpu_renderer_mesh_on_sight(struct renderer *renderer);
