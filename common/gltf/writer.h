// The glTF writer's parts: nodes.c asks meshes.c for meshes, and that asks materials.c.
#pragma once

#include "common/batches.h"
#include "common/gltf/document.h"
#include "common/gltf/kit.h"

enum { FINISHES = FINISH_GREEN + 1, NOT_YET = -1 };

// How a material is coated: not at all, as a lens that is lit or dark, or in one of the paints.
enum { COAT_NONE, COAT_LIT, COAT_DARK, COAT_PAINT, COATS = COAT_PAINT + PAINT_COLOURS };

// Accessors.
struct vertex_data {
    int position, normal, uv, colour;
};

// Indices of what the file holds once and uses often.
struct made_once {
    int sampler;
    int textures[MATERIAL_COUNT][PICTURES];
    int materials[MATERIAL_COUNT][COATS];
    struct vertex_data model_vertices[MODEL_COUNT];
    int model_indices[MODEL_COUNT][FINISHES];
    int model_meshes[MODEL_COUNT][PAINT_COLOURS];
};

struct gltf {
    struct gltf_kit *kit;
    struct gltf_options options;
    struct document document;
    struct made_once made;     // NOT_YET until then
    struct buffer chunk_nodes; // of int
    struct gltf_totals totals;
};

// Each returns an index.
int gltf_material(struct gltf *gltf, enum material material, int coat);
int gltf_model_mesh(struct gltf *gltf, enum model model, int paint);

// There is at least one batch. `pivot` becomes the mesh's (0, 0, 0).
int gltf_add_mesh(struct gltf *gltf, const char *name, const struct batches *batches,
                  const float pivot[3]);
