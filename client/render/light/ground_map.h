// A picture from above of the light that lamps, signals and spotlights shed on the ground around
// the camera, and of the shade at the foot of things. However many there are, a pixel reads it
// once.
#pragma once

#include "client/render/gl/target.h"
#include "client/render/scene/scene.h"

struct ground_map {
    int texels;
    struct target target;
    GLuint vertex_array, splat_buffer;
    struct buffer splats;
    double centre[3];
    uint64_t chunks;    // stands for those that it was drawn from
    struct buffer copy; // of the texels; empty until asked for
};

void ground_map_create(struct ground_map *map, bool high);
void ground_map_destroy(struct ground_map *map);

// Where the map will lie for this frame. Shaders must have that before ground_map_update.
void ground_map_place(const struct frame *frame, struct frame_uniforms *uniforms);

// Returns the draw calls.
uint32_t ground_map_update(struct ground_map *map, struct scene *scene, const struct frame *frame);

// The map as it stands, in rows of 16-bit RGBA. They last until it is next updated.
const void *ground_map_texels(struct ground_map *map);
