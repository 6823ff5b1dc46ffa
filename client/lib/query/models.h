// The models as probes need them, each made when it is first asked for.
#pragma once

#include "client/lib/query/bvh.h"
#include "common/assets/world_pack.h"

// Starts zeroed, which stands for the built-in ones.
struct models {
    struct world_pack *pack;
    struct buffer replacements; // by name, whatever the world
    struct model_mesh meshes[MAX_MODELS];
    struct bvh *triangles[MAX_MODELS];
};

// NULL if memory ran out.
const struct model_mesh *models_get(struct models *models, int model);
// Copies the shapes. False, with the old ones kept, if memory ran out.
bool models_replace(struct models *models, const struct assets *assets);
void models_use_pack(struct models *models, struct world_pack *pack);
void models_free(struct models *models);

// The triangles of a prop that lie near the probe's way, with their positions alone. The probe is
// in the prop's chunk, and models_get has given the model.
void models_shape_prop(const struct models *models, const struct chunk *chunk,
                       const struct prop *prop, const struct probe *probe,
                       struct polygon_sink sink);
