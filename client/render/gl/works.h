// Ribbons and pads, as shaders/works.vert reads them.
#pragma once

#include "client/render/gl/buffers.h"
#include "client/render/scene/scene.h"

extern const struct vertex_layout WORKS_LAYOUT;

// Replaces what `packed` held with four vertices for each works_quad.
void pack_works_vertices(struct key key, const struct buffer *quads, struct buffer *packed);
