// Quads of voxels, buildings and flares, as shaders read them.
#pragma once

#include "client/render/gl/buffers.h"
#include "client/render/gl/glsl.h"
#include "client/render/scene/scene.h"

enum { QUAD_PLACE_BITS = 16 };

extern const struct glsl_bits QUAD_FIELDS[];
extern const struct glsl_field BUILDING_FIELDS[];
extern const struct vertex_layout BUILDING_LAYOUT, FLARE_LAYOUT;

// Each replaces what `packed` held. A quad is one texel of four words, a building's record is
// several, and a flare is four vertices. Quads change places within their groups, and the number
// returned is that of the streets, which end FACE_POS_Y.
uint32_t pack_quads(struct key key, const struct buffer *quads, uint32_t first_face,
                    struct buffer *packed);
void pack_building_records(const struct chunk *chunk, struct buffer *packed);
void pack_flares(struct key key, const struct buffer *flares, struct buffer *packed);

// Makes each vertex name the first texel of its building's record, in place of the building.
void link_building_vertices(struct buffer *vertices, uint32_t first_texel);
