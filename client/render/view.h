// One way of looking at the scene: the camera's, its mirror image in the water, or the sun's.
#pragma once

#include "client/lib/frustum.h"
#include "client/render/lod.h"
#include "client/render/render.h"

enum view_purpose { VIEW_PICTURE, VIEW_LAYERS, VIEW_MIRROR, VIEW_SHADOW, VIEW_GROUND_MAP };

// Along the optical axis. What is nearer is cut off.
static const float NEAR_METRES = 0.1f, CLOSE_UP_NEAR_METRES = 1e-4f;

struct view {
    enum view_purpose purpose;
    const struct frame *frame;
    double origin[3]; // everything else is relative to this
    struct frustum frustum;
    vec3 eye; // faces that look away from here are skipped; the sun's is far off
    bool no_cull;

    struct lod lod;
    float pixel_metres, pixel_angle; // a pixel is pixel_metres + pixel_angle * distance wide
    float detail_angle;              // the same for judging detail, which a wide lens stretches

    // Of a camera's view:
    mat3 to_ray;     // from (x, y, 1) on the screen, -1 to 1 and Y up, to a ray of depth 1
    float near, far; // the depths that it keeps
};

// For a picture, its layers, or its mirror image, which looks up from under the sea's surface.
struct view view_of_camera(const struct frame *frame, enum quality quality,
                           enum view_purpose purpose);

// A camera's view that ends sooner.
struct view view_up_to(struct view view, float far);

// What the watched camera of an overview keeps.
struct frustum view_watched_frustum(const struct view *view);

static inline float view_pixel_at(const struct view *view, float distance) {
    return view->pixel_metres + view->detail_angle * distance;
}
