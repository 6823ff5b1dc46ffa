#include "client/render/view.h"

struct view view_of_camera(const struct frame *frame, float near, float far, bool clip_control,
                           bool mirrored) {
    const struct camera *camera = &frame->camera;
    float aspect = (float)frame->width / (float)frame->height;
    float tall = tanf(glm_rad(camera->fov) / 2), wide = tall * aspect;
    struct view view = {
        .origin = {camera->at[0], mirrored ? -camera->at[1] : camera->at[1], camera->at[2]},
        .frustum = frustum_of_camera(camera, camera->at, aspect, near, far),
        .no_cull = frame->no_cull,
        .pixel_angle = 2 * tall / (float)frame->height,
        .thrift = 1,
        .level = ANY_LEVEL,
    };
    mat3 axes;
    camera_axes(camera, axes);
    if (mirrored) {
        for (int axis = 0; axis < 3; axis++)
            axes[axis][1] *= -1;
        for (int plane = 0; plane < FRUSTUM_PLANES; plane++)
            view.frustum.planes[plane][1] *= -1;
    }
    glm_mat4_identity(view.to_ray);
    glm_vec3_scale(axes[0], wide, view.to_ray[0]);
    glm_vec3_scale(axes[1], tall, view.to_ray[1]);
    glm_vec3_scale(axes[2], -1, view.to_ray[2]);

    float span = clip_control ? 1 : 2, slope = span * near / (far - near);
    mat4 projection = {
        {1 / wide}, {0, 1 / tall}, {0, 0, slope + span - 1, -1}, {0, 0, slope * far}};
    mat4 to_camera = GLM_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(axes, to_camera);
    glm_mat4_transpose(to_camera);
    glm_mat4_mul(projection, to_camera, view.to_clip);
    return view;
}

float view_far(const struct frame *frame, const struct camera *camera) {
    return hypotf((frame->watched && camera != frame->watched ? 4 : 1.2f) * frame->view_distance,
                  (float)fabs(camera->at[1]) + WORLD_TOP);
}

struct pass_uniforms view_uniforms(const struct view *view) {
    struct pass_uniforms uniforms = {.pixel_angle = view->pixel_angle,
                                     .eye_rest[1] = (float)view->origin[1]};
    for (int i = 0; i < 2; i++) {
        double metres = floor(view->origin[2 * i]);
        uniforms.eye_fixed[i] = (uint32_t)(int64_t)metres * FIXED_PER_METRE;
        uniforms.eye_rest[2 * i] = (float)(view->origin[2 * i] - metres);
    }
    glm_mat4_copy((vec4 *)view->to_clip, uniforms.to_clip);
    glm_mat4_copy((vec4 *)view->to_ray, uniforms.to_ray);
    glm_vec4_copy((float *)view->marking, uniforms.marking);
    return uniforms;
}

enum overlap view_overlap(const struct view *view, const struct box *box) {
    return view->no_cull ? OVERLAP_WHOLE : frustum_overlap(&view->frustum, box);
}

struct box sighting_place(const struct sighting *sighting, const struct box *box) {
    struct box placed;
    for (int axis = 0; axis < 3; axis++) {
        placed.min[axis] = box->min[axis] + sighting->origin[axis];
        placed.max[axis] = box->max[axis] + sighting->origin[axis];
    }
    return placed;
}

bool view_keeps(const struct view *view, const struct sighting *sighting, const struct box *box) {
    if (sighting->whole)
        return true;
    struct box placed = sighting_place(sighting, box);
    if (view->watched &&
        (frustum_overlap(view->watched, &placed) == OVERLAP_NONE) != view->unwatched)
        return false;
    return view_overlap(view, &placed) != OVERLAP_NONE;
}
