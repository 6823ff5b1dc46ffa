// What the library's ray casts say that a pixel shows, and whether the layers say the same.
#pragma once

#include "client/lib/space.h"
#include "client/lib/sprawl.h"
#include "client/render/render.h"

struct ray_sample {
    vector at, normal;
    double depth; // this and the rest are as in the layers
    enum label label;
    uint64_t instance;
};

// `ray` passes through the pixel's centre, and is one metre deep.
struct ray_sample ray_sample_cast(sprawl_client *client, vector from, vector ray);

// Whether the surface faces the light, but something stands between them.
bool ray_sample_is_shadowed(sprawl_client *client, const struct ray_sample *sample,
                            vector to_light);

struct layer_faults {
    bool depth, label, instance;
};

// Depth may be off by a centimetre, and by `slack` of itself.
struct layer_faults ray_sample_compare(const struct ray_sample *sample, const struct layers *layers,
                                       size_t pixel, double slack);
