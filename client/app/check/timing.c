#include "client/app/check/timing.h"

#include "client/app/load/percentile.h"
#include "client/lib/clock.h"
#include "client/lib/space.h"
#include "client/render/gl/opengl.h"

enum { MAX_FRAMES = 500 };

// In a warm-up the driver compiles and allocates, and a GPU raises its clock.
static const double WARM_UP_SHARE = 0.25;
// A camera at rest would never renew its shadows. This is 15 m/s at 60 frames a second.
static const double STEP_METRES = 0.25;

static struct frame_timing fly(struct capturer *capturer, struct frame *frame, double seconds) {
    double times[MAX_FRAMES], spent = 0;
    vector step = camera_to_world(&frame->camera, VECTOR(0, 0, -STEP_METRES));
    size_t count = 0;
    do {
        camera_move_to(&frame->camera, vector_add(vector_of(frame->camera.at), step));
        double start = clock_seconds();
        renderer_draw(capturer->uploads.renderer, frame);
        if (capturer->offscreen)
            glFinish();
        spent += times[count++] = clock_seconds() - start;
    } while (spent < seconds && count < MAX_FRAMES);
    return (struct frame_timing){percentile(times, count, 50), count};
}

struct frame_timing timing_run(struct capturer *capturer, struct frame frame, double seconds) {
    fly(capturer, &frame, WARM_UP_SHARE * seconds);
    return fly(capturer, &frame, seconds);
}
