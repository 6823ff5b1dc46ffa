#include "client/render/view.h"

#include <assert.h>

// Shares of the view distance at which all is lost in the haze. An overview stands far outside.
static const float HAZE_END = 1.2f, OVERVIEW_END = 4;

static float view_far(const struct frame *frame, const struct camera *camera, float share) {
    return hypotf(share * frame->view_distance, (float)fabs(camera->at[1]) + WORLD_TOP);
}

static float aspect_of(const struct frame *frame) {
    return (float)frame->width / (float)frame->height;
}

static void mirror(struct view *view) {
    view->origin[1] *= -1;
    for (int axis = 0; axis < 3; axis++)
        view->to_ray[axis][1] *= -1;
    for (int plane = 0; plane < FRUSTUM_PLANES; plane++)
        view->frustum.planes[plane][1] *= -1;
    view->lod = LOD_MIRROR;
}

struct view view_of_camera(const struct frame *frame, enum quality quality,
                           enum view_purpose purpose) {
    assert(purpose <= VIEW_MIRROR && frame->width > 0 && frame->height > 0);
    const struct camera *camera = &frame->camera;
    float tall = tanf(glm_rad(camera->fov) / 2), wide = tall * aspect_of(frame);
    struct view view = {
        .purpose = purpose,
        .frame = frame,
        .origin = {camera->at[0], camera->at[1], camera->at[2]},
        .no_cull = frame->no_cull,
        .lod = quality == QUALITY_HIGH ? LOD_HIGH : LOD_LOW,
        .pixel_angle = 2 * tall / (float)frame->height,
        .detail_angle = (float)(1 / camera_detail_focal(camera->fov, frame->width, frame->height)),
        .near = frame->close_up ? CLOSE_UP_NEAR_METRES : NEAR_METRES,
        .far = view_far(frame, camera, frame->watched ? OVERVIEW_END : HAZE_END),
    };
    view.frustum = frustum_of_camera(camera, camera->at, aspect_of(frame), view.near, view.far);

    camera_axes(camera, view.to_ray);
    glm_vec3_scale(view.to_ray[0], wide, view.to_ray[0]);
    glm_vec3_scale(view.to_ray[1], tall, view.to_ray[1]);
    glm_vec3_negate(view.to_ray[2]);
    if (purpose == VIEW_MIRROR)
        mirror(&view);
    return view;
}

struct view view_up_to(struct view view, float far) {
    view.frustum.planes[GLM_FAR][3] = view.far = far;
    return view;
}

struct frustum view_watched_frustum(const struct view *view) {
    const struct frame *frame = view->frame;
    return frustum_of_camera(frame->watched, view->origin, aspect_of(frame), view->near,
                             view_far(frame, frame->watched, HAZE_END));
}
