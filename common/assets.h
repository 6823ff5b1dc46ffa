// Textures and models: the built-in ones, or a user's in their place.
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "common/material.h"

// sRGB with alpha, top row first. In a material alpha is not opacity: less than 255 marks glass,
// which mirrors the sky by day and may be lit at night.
struct image {
    int width, height;
    uint8_t *rgba;
};

// Chosen in an OBJ file by `usemtl paint`, `glow`, `red`, `amber` or `green`.
enum finish { FINISH_PLAIN, FINISH_PAINT, FINISH_GLOW, FINISH_RED, FINISH_AMBER, FINISH_GREEN };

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

struct assets {
    struct image textures[MATERIAL_COUNT]; // all square and of one size; empty where unused
    float average[MATERIAL_COUNT][3];      // linear light, for surfaces too far to show texture
    struct model_mesh models[MODEL_COUNT];
    struct model_mesh far_models[MODEL_COUNT]; // stand-ins of few triangles; empty for most
};

// Where a user's files come from. `read` appends the file called `name`, such as "blocks.png",
// and leaves `contents` without bytes where the user has none.
struct asset_source {
    bool (*read)(void *context, const char *name, struct buffer *contents, struct error *error);
    void *context;
};

// With no `source`, all is built in. An error names the file and the cause.
struct assets *assets_load(const struct asset_source *source, struct error *error);
void assets_free(struct assets *assets);

// One model without its texture, for those who need only its shape.
bool assets_load_model(const struct asset_source *source, enum model model, struct model_mesh *mesh,
                       struct error *error);
void model_mesh_free(struct model_mesh *mesh);

// One picture that is no material, such as the sky's. The caller frees image->rgba.
bool assets_load_image(const struct asset_source *source, const char *name, struct image *image,
                       struct error *error);
