#include "client/lib/frustum.h"

struct frustum frustum_of_camera(const struct camera *camera, const double origin[3], float aspect,
                                 float near, float far) {
    float tall = tanf(glm_rad(camera->fov) / 2), wide = tall * aspect;
    vec4 own[FRUSTUM_PLANES] = {
        {1, 0, -wide, 0},  {-1, 0, -wide, 0}, {0, 1, -tall, 0},
        {0, -1, -tall, 0}, {0, 0, -1, -near}, {0, 0, 1, far},
    };
    mat3 axes;
    camera_axes(camera, axes);
    vec3 eye;
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = (float)(camera->at[axis] - origin[axis]);

    struct frustum frustum;
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        glm_mat3_mulv(axes, own[i], frustum.planes[i]);
        frustum.planes[i][3] = own[i][3] - glm_vec3_dot(frustum.planes[i], eye);
    }
    return frustum;
}

struct frustum frustum_of_matrix(mat4 to_clip) {
    struct frustum frustum;
    glm_frustum_planes(to_clip, frustum.planes);
    return frustum;
}

// Of a box's corners only two matter to a plane: the deepest inside it and the farthest out.
enum overlap frustum_overlap(const struct frustum *frustum, const struct box *box) {
    enum overlap overlap = OVERLAP_WHOLE;
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        const float *plane = frustum->planes[i];
        float most = plane[3], least = plane[3];
        for (int axis = 0; axis < 3; axis++) {
            float low = plane[axis] * box->min[axis], high = plane[axis] * box->max[axis];
            most += glm_max(low, high);
            least += glm_min(low, high);
        }
        if (most < 0)
            return OVERLAP_NONE;
        if (least < 0)
            overlap = OVERLAP_PART;
    }
    return overlap;
}

float box_distance(const struct box *box) {
    vec3 nearest;
    for (int axis = 0; axis < 3; axis++)
        nearest[axis] = glm_clamp(0, box->min[axis], box->max[axis]);
    return glm_vec3_norm(nearest);
}
