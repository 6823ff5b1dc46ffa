// The library's queries, on any scene. sprawl.h describes them.
#pragma once

#include "client/lib/scene.h"

static inline bool label_is_ground(enum label label) {
    return label == LABEL_TERRAIN || label == LABEL_GRASS || label == LABEL_PAVEMENT ||
           label == LABEL_ROAD;
}

sprawl_answer query_ray(struct query_scene *scene, const double from[3], const double direction[3],
                        double reach, sprawl_hit *hit);
sprawl_answer query_sweep(struct query_scene *scene, const double centre[3],
                          const double half_size[3], const double motion[3], sprawl_hit *hit);
sprawl_answer query_ground(struct query_scene *scene, double x, double z, double *y);
sprawl_answer query_object(struct query_scene *scene, uint64_t id, sprawl_object *object);
