// The whole viewer, flying forward at a display's pace: what the browser client is held against.
#include <unistd.h>

#include "client/app/stream/connection.h"
#include "client/app/view/viewer.h"
#include "client/lib/clock.h"
#include "client/render/gl/offscreen.h"
#include "client/render/gl/renderer.h"
#include "tests/bench/bench.h"

enum { FPS = 60, SETTLING_FRAMES = FPS, MEASURED_FRAMES = 4 * FPS };

static struct renderer *create_renderer(void *assets, enum quality quality, struct error *error) {
    return gl_renderer_create(quality, assets, NULL, error);
}

static bool make_frames(struct viewer *viewer, struct viewer_input input, int count,
                        struct error *error) {
    for (int frame = 0; frame < count; frame++, input.event_count = 0) {
        if (!viewer_frame(viewer, &input, error))
            return false;
        usleep(1000000 / FPS);
    }
    return true;
}

// By the CPU time of all threads, since a page plans and decodes on the one that draws.
static bool fly(struct viewer *viewer, struct bench *bench) {
    static const struct key_names unnamed;
    struct render_target screen = {0};
    target_resize(&screen, (struct target_format){.colour = GL_RGBA8}, DEFAULT_WIDTH,
                  DEFAULT_HEIGHT);
    struct viewer_input input = {1.0 / FPS,
                                 {screen.width, screen.height, 1, screen.framebuffer},
                                 &(struct input_event){EVENT_KEY_DOWN, .action = ACTION_FORWARD},
                                 .key_names = &unnamed};
    bool done = true;
    while (done && !viewer->status.complete)
        done = make_frames(viewer, input, SETTLING_FRAMES, &bench->error);

    input.event_count = 1;
    double start = microseconds(CLOCK_PROCESS_CPUTIME_ID);
    done = done && make_frames(viewer, input, MEASURED_FRAMES, &bench->error);
    record(bench->results, "cpu_ms",
           (microseconds(CLOCK_PROCESS_CPUTIME_ID) - start) / 1000 / MEASURED_FRAMES);
    target_free(&screen);
    return done;
}

bool measure_viewer(struct bench *bench) {
    struct error *error = &bench->error;
    struct connection connection;
    bool done = connection_open(&connection, &bench->world, FOR_A_WINDOW, DEFAULT_TIMEOUT, error);
    struct assets *assets = done ? assets_built_in(error) : NULL;
    struct offscreen *offscreen = assets ? offscreen_create(bench->view.gpu, error) : NULL;
    struct hud *hud = offscreen ? hud_create(NULL, error) : NULL;

    struct viewer viewer = {0};
    if (hud)
        viewer_init(&viewer, connection.client, &bench->view, false);
    struct viewer_graphics graphics = {create_renderer, assets, hud, clock_seconds};
    done = hud && viewer_start(&viewer, graphics, error) && fly(&viewer, bench);

    viewer_free(&viewer);
    hud_destroy(hud);
    offscreen_destroy(offscreen);
    assets_free(assets);
    connection_close(&connection);
    return done;
}
