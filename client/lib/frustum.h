// A convex volume of six planes, for culling. Positions are relative to a point of the caller's
// choice, usually the camera, so that floats are enough anywhere in the world.
#pragma once

#include "client/lib/camera.h"

enum { FRUSTUM_PLANES = 6 };

// A point p is inside a plane where dot(plane.xyz, p) + plane.w >= 0.
struct frustum {
    vec4 planes[FRUSTUM_PLANES];
};

struct box {
    vec3 min, max;
};

static inline struct box box_moved(struct box box, const vec3 by) {
    glm_vec3_add(box.min, (float *)by, box.min);
    glm_vec3_add(box.max, (float *)by, box.max);
    return box;
}

// What a camera sees from `near` to `far` metres along its axis, relative to `origin`.
struct frustum frustum_of_camera(const struct camera *camera, const double origin[3], float aspect,
                                 float near, float far);

// What a projection with depths from -1 to 1 keeps.
struct frustum frustum_of_matrix(mat4 to_clip);

enum overlap { OVERLAP_NONE, OVERLAP_PART, OVERLAP_WHOLE };

// Never NONE for a box that touches the volume; PART for a few that only come near an edge.
enum overlap frustum_overlap(const struct frustum *frustum, const struct box *box);

// From the origin to the box's nearest point.
float box_distance(const struct box *box);
