// Polygons gathered into indexed triangle meshes of one material each, as engines take them.
#pragma once

#include "common/buffer.h"
#include "common/shapes.h"

// The index 65535 is never used: to some engines it means the end of a strip.
enum { MAX_BATCH_VERTICES = UINT16_MAX };

struct batch_vertex {
    float position[3], normal[3], uv[2];
    float tint[3]; // a linear factor for the texture: 1 unless it is tinted or painted
};

struct batch {
    enum material material;
    bool painted;           // in part, at least
    struct buffer vertices; // of struct batch_vertex
    struct buffer indices;  // of uint16_t, three to a counter-clockwise triangle
};

// Starts zeroed but for `chunk`, whose climate gives the tints. Its owner calls batches_free.
struct batches {
    const struct chunk *chunk;
    struct buffer list;              // of struct batch; a full one is followed by another
    uint32_t filling[MAX_MATERIALS]; // each material's last place in the list, plus one
    float tint[3];
    int tint_climate; // which that is for, plus one
    bool failed;      // memory ran out
};

// For shape_building, shape_skirt and the like.
struct polygon_sink batches_sink(struct batches *batches);

// Adds the chunk's quads, water included, its ribbons and pads, and its grid. The grid has the
// triangles that shape_grid_square gives for `step`, but they share vertices with smooth normals.
void batches_add_land(struct batches *batches, int step);

void batches_free(struct batches *batches);

static inline uint32_t batch_count(const struct batches *batches) {
    return (uint32_t)(batches->list.size / sizeof(struct batch));
}

static inline struct batch *batch_at(const struct batches *batches, uint32_t index) {
    return (struct batch *)batches->list.bytes + index;
}

static inline uint32_t batch_vertex_count(const struct batch *batch) {
    return (uint32_t)(batch->vertices.size / sizeof(struct batch_vertex));
}

static inline uint32_t batch_index_count(const struct batch *batch) {
    return (uint32_t)(batch->indices.size / sizeof(uint16_t));
}
