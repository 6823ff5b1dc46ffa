// The pixel rule, for a camera with a lens: a cell, and so whatever a level leaves out, covers as
// many pixels as under the default rule in a frame of 1280x720 at 70 degrees.
#include "client/lib/camera.h"
#include "client/lib/selection/tree.h"
#include "common/basics.h"

static const sprawl_lens DEFAULT_RULE_LENS = {.fov = 70, .width = 1280, .height = 720};

static const double DETAIL_STEP = 0.95; // by which detail shrinks until the chunks are few enough

enum { MAX_FRUSTUM_CHUNKS = 2000 }; // roughly, however long the lens and large the frame

// The worst case is a frustum that grazes flat ground. It holds a wedge of level 0, and each
// coarser level adds a ring with three quarters as many chunks.
static double estimate_chunks(double detail_metres, double radians, double view_distance) {
    double length = MIN(detail_metres, view_distance) / CHUNK_CELLS;
    double wedge = length * (radians * length / 2 + 2); // with a chunk of margin on each side
    return wedge * (1 + 0.75 * MAX(log2(view_distance / detail_metres), 0));
}

static double detail_focal(const sprawl_lens *lens) {
    return camera_detail_focal(lens->fov, lens->width, lens->height);
}

static void fit_lens(struct viewpoint *view, const sprawl_lens *lens) {
    view->roll = lens->roll;
    view->half_height = tan(lens->fov * M_PI / 360);
    view->half_width = view->half_height * lens->width / lens->height;

    double widest = 2 * atan(MAX(view->half_width, view->half_height));
    double detail = DETAIL_METRES * (detail_focal(lens) / detail_focal(&DEFAULT_RULE_LENS));
    detail = MIN(detail, MAX_VIEW_METRES);
    while (estimate_chunks(detail, widest, view->distance) > MAX_FRUSTUM_CHUNKS)
        detail *= DETAIL_STEP;
    view->detail_metres = detail;
}

struct viewpoint selection_viewpoint(const struct selection *selection,
                                     const sprawl_camera *camera) {
    struct viewpoint view = {
        .at = {camera->at[0], camera->at[1], camera->at[2]},
        .yaw = camera->yaw,
        .pitch = camera->pitch,
        .distance = camera->view_distance,
        .detail_metres = DETAIL_METRES,
    };
    if (selection->lens.width)
        fit_lens(&view, &selection->lens);
    return view;
}
