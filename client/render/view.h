// One way of looking at the scene: the camera's, its mirror image in the water, or the sun's.
#pragma once

#include "client/lib/frustum.h"
#include "client/render/render.h"
#include "client/render/uniforms.h"

enum { ANY_LEVEL = -1, NO_LEVEL = -2 };

struct view {
    mat4 to_clip, to_ray;
    double origin[3]; // everything else is relative to this
    struct frustum frustum;
    vec3 eye; // faces that look away from here are skipped; the sun's is far off
    bool no_cull;

    // A pixel is pixel_metres + pixel_angle * distance wide. Things are left out or simplified by
    // how many pixels they cover: `thrift` times more in low quality than in high.
    float pixel_metres, pixel_angle, thrift;
    unsigned variant;
    bool uncounted; // its chunks and buildings do not count as drawn

    // A picture may be shared out between the CPU and the driver, each with a view of its own.
    bool skips_land, skips_meshes;
    struct buffer *pieces; // lists what is selected for the CPU; NULL for the driver

    // These pick a part of the scene to draw under a marking.
    const struct frustum *watched;
    bool unwatched; // what `watched` culls, rather than what it keeps
    int level;
    vec4 marking;
};

// A depth range of a camera's view. Depth is reversed: it is 1 at `near`, and at `far` it is 0
// with clip control and -1 without. `mirrored` looks up from under the sea's surface.
struct view view_of_camera(const struct frame *frame, float near, float far, bool clip_control,
                           bool mirrored);

// Beyond this depth everything is lost in the haze.
float view_far(const struct frame *frame, const struct camera *camera);

struct pass_uniforms view_uniforms(const struct view *view);

// Whether it gives up things that can be seen, as low quality does.
static inline bool view_is_thrifty(const struct view *view) {
    return view->thrift > 2;
}

static inline float view_pixel_at(const struct view *view, float distance) {
    return view->pixel_metres + view->pixel_angle * distance;
}

// A chunk as one view finds it.
struct sighting {
    const struct chunk *chunk;
    const struct resident *resident;
    vec3 origin;
    struct box box;
    float distance;
    bool whole; // all of it is to be drawn, so its parts need no culling
};

// From relative to a chunk's origin to relative to the view's.
struct box sighting_place(const struct sighting *sighting, const struct box *box);

// Whether to draw a part of a sighted chunk. The box is relative to the chunk's origin.
bool view_keeps(const struct view *view, const struct sighting *sighting, const struct box *box);

// The same for a whole chunk, with the box relative to the view's.
enum overlap view_overlap(const struct view *view, const struct box *box);
