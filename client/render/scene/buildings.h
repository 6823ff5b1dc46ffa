// Buildings, as quads. Each is culled by itself.
#pragma once

#include "client/render/gl/draws.h"
#include "client/render/view.h"

struct buildings {
    bool high;
    struct arena quads, records;
    GLuint vertex_array, record_texture;
    struct draws draws;
    struct buffer new_quads, new_records;
};

struct building_mesh {
    struct span quads, records;
    struct buffer placed; // tallest first, so that those which show from afar come together
};

void buildings_create(struct buildings *buildings, GLuint quad_indices, bool high);
void buildings_destroy(struct buildings *buildings);

struct building_mesh buildings_upload(struct buildings *buildings, const struct chunk *chunk);
void buildings_release(struct buildings *buildings, struct building_mesh *mesh);

// Returns how many it added to the draws.
uint32_t buildings_select(struct buildings *buildings, const struct building_mesh *mesh,
                          const struct view *view, const struct sighting *sighting);
