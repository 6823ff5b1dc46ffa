// The glTF writer's parts: nodes.c asks meshes.c for meshes, and that asks materials.c.
#pragma once

#include "common/batches.h"
#include "common/gltf/asset_cache.h"
#include "common/gltf/document.h"

enum { FINISHES = FINISH_GREEN + 1, NO_INDEX = -1, GLTF_NAME_BYTES = 64 };

// A material's variants: plain, a signal's lens that is lit or dark, and one for each paint.
enum {
    VARIANT_PLAIN,
    VARIANT_LIT,
    VARIANT_DARK,
    VARIANT_PAINT,
    VARIANTS = VARIANT_PAINT + PAINT_COLOURS
};

// Indices of accessors.
struct gltf_attributes {
    int position, normal, uv, colour;
};

// Indices of what the file holds once and uses often.
struct gltf_shared_items {
    int sampler;
    int textures[MAX_MATERIALS][TEXTURE_SLOTS];
    int materials[MAX_MATERIALS][VARIANTS];
    struct gltf_attributes model_attributes[MAX_MODELS];
    int model_indices[MAX_MODELS][FINISHES];
    int model_meshes[MAX_MODELS][PAINT_COLOURS];
};

struct gltf_image {
    enum material material;
    enum texture_slot slot;
};

struct gltf {
    struct gltf_asset_cache *cache;
    struct gltf_options options;
    struct gltf_document document;
    struct gltf_shared_items shared;                         // NO_INDEX until first used
    struct gltf_image images[MAX_MATERIALS * TEXTURE_SLOTS]; // one for each texture
    cJSON *chunk_nodes;
    // By a prop's yaw and scale. Printing these anew for each node would take most of the time.
    cJSON *rotations[UINT8_MAX + 1], *scales[UINT8_MAX + 1];
    struct gltf_totals totals;
};

static inline const struct catalogue *gltf_catalogue(const struct gltf *gltf) {
    return &gltf->cache->assets->catalogue;
}

// Of all the textures, once no mesh is to follow.
void gltf_add_images(struct gltf *gltf);

// Each returns an index.
int gltf_material(struct gltf *gltf, enum material material, int variant);
int gltf_model_mesh(struct gltf *gltf, int model, int paint);

// There is at least one batch. `pivot` becomes the mesh's (0, 0, 0).
int gltf_add_mesh(struct gltf *gltf, const char *name, const struct batches *batches,
                  const float pivot[3]);
