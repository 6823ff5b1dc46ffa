// Textures and models, decoded. They come from a pack, or from a user's files by assets/import.h.
#pragma once

#include "common/buffer.h"
#include "common/catalogue.h"
#include "common/error.h"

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
    struct catalogue catalogue;
    struct image textures[MAX_TEXTURES]; // all square; empty where unused
    float average[MAX_MATERIALS][3];     // linear light, for surfaces too far to show texture
    struct image effects[EFFECT_COUNT];
    struct model_mesh models[MAX_MODELS];
    struct model_mesh far_models[MAX_MODELS]; // stand-ins of few triangles; empty for most
};

static inline const struct image *material_texture(const struct assets *assets, int material) {
    return &assets->textures[assets->catalogue.materials[material].texture];
}

// This fails only if memory runs out.
struct assets *assets_built_in(struct error *error);

// Takes from `look` whatever differs there from `plain`. False if memory ran out: free them then.
bool assets_overlay(struct assets *assets, const struct assets *look, const struct assets *plain);

// Where a user's files come from. `read` appends the file called `name`, such as "blocks.png",
// and leaves `contents` without bytes where the user has none.
struct asset_source {
    bool (*read)(void *context, const char *name, struct buffer *contents, struct error *error);
    void *context;
    void (*warn)(void *context, const char *text); // of what loads, but not as meant; or NULL
};

void asset_source_warn(const struct asset_source *source, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Sets `average` from the textures.
void assets_average(struct assets *assets);
void assets_free(struct assets *assets);

// Sets `min` and `max` from the vertices.
void model_mesh_measure(struct model_mesh *mesh);
// An empty mesh has an empty copy. False, with nothing to free, if memory ran out.
bool model_mesh_copy(const struct model_mesh *mesh, struct model_mesh *copy);
void model_mesh_free(struct model_mesh *mesh);
