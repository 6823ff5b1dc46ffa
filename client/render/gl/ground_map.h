// A picture from above of the splats around the focus. However many lights there are, a pixel
// reads it once.
#pragma once

#include "client/render/gl/pass.h"
#include "client/render/gl/target.h"
#include "client/render/light/splats.h"

enum {
    GROUND_MAP_SCALE = 160,   // metres at which it is squeezed to a half
    GROUND_MAP_BRIGHTEST = 8, // the light that a full texel stands for
};

extern const struct vertex_layout SPLAT_LAYOUT;

struct ground_map {
    int texels;
    struct render_target target;
    GLuint vertex_array, stream;
    struct ground_splats splats;
};

void ground_map_create(struct ground_map *map, bool high);
void ground_map_destroy(struct ground_map *map);

// For a camera's draw list. Returns the draw calls.
uint32_t ground_map_update(struct ground_map *map, struct gl_geometry *geometry,
                           const struct render_scene *scene, const struct draw_list *list);
