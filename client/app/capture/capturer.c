#include "client/app/capture/capturer.h"

#include <assert.h>
#include <stdio.h>
#include <uv.h>

#include "client/app/cameras/overview.h"
#include "client/app/capture/formats.h"
#include "client/app/command.h"
#include "client/app/options/backend.h"
#include "client/app/overlay/frustum.h"
#include "client/app/system/exhaustion.h"
#include "client/lib/clock.h"
#include "client/lib/compact.h"
#include "client/render/cpu/renderer.h"
#include "client/render/gl/offscreen.h"
#include "client/render/gl/renderer.h"
#include "common/basics.h"
#include "common/vector_path.h"

static void ask_for(struct capturer *capturer, const struct pose *pose) {
    const struct view_options *view = capturer->view;
    sprawl_lens lens = {view->fov, view->width, view->height, pose->look.roll};
    sprawl_set_lens(capturer->connection.client, &lens);
    double height = pose_or_spawn(*pose, &capturer->connection.status).at[1];
    pose_aim(pose, view_distance_at(view, height), capturer->connection.client);
}

bool capturer_open(struct capturer *capturer, const struct world_options *world,
                   const struct view_options *view, const struct pose *first, double timeout,
                   struct error *error) {
    *capturer = (struct capturer){.view = view, .timeout = timeout, .opened = clock_seconds()};
    if (!asset_folder_open(&capturer->assets, view->assets, error) ||
        !backend_check(view, &capturer->assets, error))
        return false;

    connection_start(&capturer->connection, world, FOR_FILES);
    if (first)
        ask_for(capturer, first);
    return connection_await_world(&capturer->connection, timeout, error) &&
           asset_folder_follow(&capturer->assets, compact_pack(capturer->connection.client), error);
}

void capturer_close(struct capturer *capturer) {
    uploads_close(&capturer->uploads);
    offscreen_destroy(capturer->offscreen);
    connection_close(&capturer->connection);
    asset_folder_close(&capturer->assets);
}

static struct camera camera_of(const struct capturer *capturer, const struct pose *pose) {
    struct pose whole = pose_or_spawn(*pose, &capturer->connection.status);
    return pose_camera(&whole, capturer->view->fov);
}

// A frame, and what it points at.
struct composition {
    struct frame frame;
    struct camera viewer;
    struct placed_model ship;
};

static void compose(const struct capturer *capturer, const struct pose *pose,
                    struct composition *composition) {
    const struct view_options *view = capturer->view;
    composition->viewer = camera_of(capturer, pose);
    composition->frame = view_options_frame(view, &composition->viewer);
    composition->frame.hour = (float)pose->hour;
    composition->frame.close_up = true;
    if (view->overview) {
        struct overview overview =
            overview_of(&composition->viewer, composition->frame.view_distance);
        overview_compose(&overview, &composition->viewer, &composition->ship, &composition->frame);
    }
}

static void take_change(void *context, const sprawl_change *change) {
    struct capturer *capturer = context;
    if (!capturer->first_chunk)
        capturer->first_chunk = clock_seconds();
    uploads_take(&capturer->uploads, change);
}

static bool gather(struct capturer *capturer, struct error *error) {
    bool complete = connection_complete(&capturer->connection, capturer->timeout,
                                        (struct change_sink){take_change, capturer}, error);
    if (!capturer->complete)
        capturer->complete = clock_seconds();
    return complete;
}

static bool start_on_cpu(struct capturer *capturer) {
    offscreen_destroy(capturer->offscreen);
    capturer->offscreen = NULL;
    capturer->uploads.renderer = backend_create_cpu(&capturer->assets);
    cpu_renderer_mesh_on_sight(capturer->uploads.renderer);
    capturer->quality = QUALITY_LOW;
    capturer->backend = "cpu";
    snprintf(capturer->driver, sizeof capturer->driver, "cpu (%s)",
             vector_path_name(vector_path_best()));
    return true;
}

static bool start_on_gl(struct capturer *capturer, struct error *error) {
    const struct view_options *view = capturer->view;
    if (!render_check_size(view->width, view->height, error))
        return false;
    capturer->uploads.renderer =
        gl_renderer_create(view->quality, capturer->assets.assets, &capturer->assets.source, error);
    capturer->quality = view->quality;
    capturer->backend = "gl";
    snprintf(capturer->driver, sizeof capturer->driver, "%s", render_driver_name());
    return capturer->uploads.renderer;
}

// Where the CPU would stand in for a software driver, that driver is not even loaded.
static bool start_drawing(struct capturer *capturer, struct error *error) {
    const struct view_options *view = capturer->view;
    if (view->renderer == RENDERER_CPU)
        return start_on_cpu(capturer);

    bool suits_cpu = backend_may_be_cpu(view, &capturer->assets, view->quality);
    bool any_device = view->gpu == ANY_GPU;
    capturer->offscreen = offscreen_create(any_device && suits_cpu ? REAL_GPU : view->gpu, error);
    if (capturer->offscreen)
        return suits_cpu && render_driver_is_software() ? start_on_cpu(capturer)
                                                        : start_on_gl(capturer, error);

    enum quality least = view->quality_given ? view->quality : QUALITY_LOW;
    if (!any_device || !backend_may_be_cpu(view, &capturer->assets, least))
        return false;
    if (!suits_cpu && exhaustion_is_near())
        return false; // the driver may be there, with no room to load
    if (!suits_cpu)
        command_say("drawing on the CPU, in low quality, since %s", error->text);
    return start_on_cpu(capturer);
}

struct gather_job {
    struct capturer *capturer;
    bool complete;
    struct error error;
};

static void run_gather_job(void *context) {
    struct gather_job *job = context;
    job->complete = gather(job->capturer, &job->error);
}

// The first view takes about as long to arrive as the renderer and the assets take to load.
bool capturer_start(struct capturer *capturer, const struct pose *first, struct error *error) {
    ask_for(capturer, first);
    struct gather_job job = {.capturer = capturer};
    uv_thread_t thread;
    if (uv_thread_create(&thread, run_gather_job, &job) != 0)
        return FAIL(error, "cannot start a thread: out of memory or threads");

    bool started = start_drawing(capturer, error);
    uv_thread_join(&thread);
    return started && (job.complete || FAIL(error, "%s", job.error.text));
}

void capturer_prepare_shot(const struct capturer *capturer, struct shot *shot) {
    shot->width = capturer->view->width;
    shot->height = capturer->view->height;
}

static void draw(struct capturer *capturer, const struct pose *pose, struct shot *shot) {
    struct renderer *renderer = capturer->uploads.renderer;
    struct composition composition;
    compose(capturer, pose, &composition);
    const struct frame *frame = &composition.frame;
    capturer_prepare_shot(capturer, shot);

    uint8_t *colour = shot_pixels(shot, SHOT_COLOR);
    if (colour) {
        capturer->stats = renderer_draw(renderer, frame);
        renderer_read_picture(renderer, colour);
        if (frame->watched)
            frustum_paint(frame, colour);
    }
    struct layers layers = {shot_pixels(shot, SHOT_DEPTH), shot_pixels(shot, SHOT_LABELS),
                            shot_pixels(shot, SHOT_INSTANCES)};
    if (layers.depth || layers.labels || layers.instances)
        renderer_read_layers(renderer, frame, &layers);
}

bool capturer_shoot(struct capturer *capturer, const struct pose *pose, const struct pose *next,
                    struct shot *shot, struct error *error) {
    if (!capturer->backend && !capturer_start(capturer, pose, error))
        return false;
    ask_for(capturer, pose);
    if (!gather(capturer, error))
        return false;

    struct error remark;
    if (connection_is_underground(&capturer->connection, camera_of(capturer, pose).at, &remark))
        command_say("%s", remark.text);
    if (next)
        ask_for(capturer, next);

    uploads_flush(&capturer->uploads);
    draw(capturer, pose, shot);
    format_json(capturer_describe(capturer, pose), &shot->contents[SHOT_CAMERA]);
    return !capturer->offscreen || render_check(error);
}

cJSON *capturer_describe(const struct capturer *capturer, const struct pose *pose) {
    assert(capturer->backend);
    struct composition composition;
    compose(capturer, pose, &composition);
    const sprawl_status *status = &capturer->connection.status;
    struct provenance provenance = {status->world_id,
                                    status->recipe,
                                    capturer->backend,
                                    capturer->driver,
                                    capturer->quality,
                                    capturer->assets.hash,
                                    capturer->view->view_distance > 0};
    return camera_file_create(&composition.frame, &provenance);
}
