#include "client/app/check/rays.h"

#include "client/lib/compact.h"

static const double CENTIMETRE = 0.01;

struct ray_sample ray_sample_cast(sprawl_client *client, vector from, vector ray) {
    sprawl_hit hit;
    if (sprawl_cast_ray(client, from.axis, ray.axis, INFINITY, &hit) != SPRAWL_HIT)
        return (struct ray_sample){.label = LABEL_SKY};
    return (struct ray_sample){vector_of(hit.at), vector_of(hit.normal),
                               hit.distance / vector_length(ray),
                               compact_material(client, hit.material)->label, hit.instance};
}

bool ray_sample_is_shadowed(sprawl_client *client, const struct ray_sample *sample,
                            vector to_light) {
    vector from = vector_add(sample->at, vector_scale(sample->normal, CENTIMETRE));
    return vector_dot(sample->normal, to_light) > 0 &&
           ray_sample_cast(client, from, to_light).label != LABEL_SKY;
}

struct layer_faults ray_sample_compare(const struct ray_sample *sample, const struct layers *layers,
                                       size_t pixel, double slack) {
    double depth = layers->depth[pixel];
    bool is_close = fabs(depth - sample->depth) < CENTIMETRE + slack * sample->depth;
    bool is_in_front = !is_close && depth > 0 && depth < sample->depth;
    if (is_in_front && layers->labels[pixel] == LABEL_GRASS)
        return (struct layer_faults){0}; // a tuft, which rays pass through

    return (struct layer_faults){!is_close, layers->labels[pixel] != sample->label,
                                 layers->instances[pixel] != sample->instance};
}
