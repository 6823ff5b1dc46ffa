// Textures and models, decoded. They come from a pack, or from a user's files by assets/import.h.
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "common/material.h"

enum {
    MAX_TEXTURE_PIXELS = 512, // along either side
    MAX_IMAGE_PIXELS = 8192,
    MAX_MODEL_VERTICES = UINT16_MAX,
    MAX_MODEL_TRIANGLES = 2 * MAX_MODEL_VERTICES,
    MAX_MODEL_NUMBER = 1000000, // either side of zero
};

// sRGB with alpha, top row first. In a material alpha is not opacity: less than 255 marks glass,
// which mirrors the sky by day and may be lit at night.
struct image {
    int width, height;
    uint8_t *rgba;
};

// Chosen in an OBJ file by `usemtl paint`, `glow`, `red`, `amber` or `green`.
enum finish {
    FINISH_PLAIN,
    FINISH_PAINT,
    FINISH_GLOW,
    FINISH_RED,
    FINISH_AMBER,
    FINISH_GREEN,
    FINISH_COUNT,
};

struct model_vertex {
    float position[3], normal[3];
    float uv[2]; // v runs down the image
    uint32_t finish;
};

// Counter-clockwise triangles.
struct model_mesh {
    struct model_vertex *vertices;
    uint16_t *indices;
    uint32_t vertex_count, index_count;
    float min[3], max[3];
};

// The pictures that are no material.
enum effect {
    EFFECT_CLOUDS,
    EFFECT_STARS,
    EFFECT_MOON,
    EFFECT_WAVES,
    EFFECT_WINDOWS,
    EFFECT_COUNT,
};

extern const char *const effect_names[EFFECT_COUNT];

struct assets {
    struct image textures[MATERIAL_COUNT]; // all square and of one size; empty where unused
    float average[MATERIAL_COUNT][3];      // linear light, for surfaces too far to show texture
    struct image effects[EFFECT_COUNT];
    struct model_mesh models[MODEL_COUNT];
    struct model_mesh far_models[MODEL_COUNT]; // stand-ins of few triangles; empty for most
};

static inline const char *model_file_name(enum model model) {
    return material_info[MATERIAL_MODEL + model].name;
}

// These fail only if memory runs out. The second is for those who need just a shape.
struct assets *assets_built_in(struct error *error);
bool assets_built_in_model(enum model model, struct model_mesh *mesh, struct error *error);

// Where a user's files come from. `read` appends the file called `name`, such as "blocks.png",
// and leaves `contents` without bytes where the user has none.
struct asset_source {
    bool (*read)(void *context, const char *name, struct buffer *contents, struct error *error);
    void *context;
};

void assets_free(struct assets *assets);

// Sets `min` and `max` from the vertices.
void model_mesh_measure(struct model_mesh *mesh);
void model_mesh_free(struct model_mesh *mesh);
