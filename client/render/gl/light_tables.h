// The lighting of a frame, on its way to the shaders.
#pragma once

#include "client/render/gl/textures.h"
#include "client/render/gl/uniforms.h"

// Brings `lighting` up to date, and with it the textures of its tables. Returns its uniforms.
struct frame_uniforms light_tables_update(struct lighting *lighting, struct textures *textures,
                                          const struct render_scene *scene,
                                          const struct draw_list *list);
