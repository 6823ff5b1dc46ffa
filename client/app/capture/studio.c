#include "client/app/capture/studio.h"

#include <assert.h>
#include <uv.h>

#include "client/app/cameras/overview.h"
#include "client/app/capture/formats.h"
#include "client/app/command.h"
#include "client/app/overlay/frustum.h"
#include "client/app/system/clock.h"
#include "client/app/system/exhaustion.h"
#include "client/render/gl/offscreen.h"
#include "client/render/gl/renderer.h"
#include "common/basics.h"

static void ask_for(struct studio *studio, const struct pose *pose) {
    const struct view_options *view = studio->view;
    sprawl_lens lens = {view->fov, view->width, view->height, pose->look.roll};
    sprawl_set_lens(studio->connection.client, studio->format == FIRST_FORMAT ? NULL : &lens);
    connection_aim(&studio->connection, pose, view->view_distance);
}

bool studio_open(struct studio *studio, const struct world_options *world,
                 const struct view_options *view, const struct pose *first, double timeout,
                 struct error *error) {
    *studio = (struct studio){
        .view = view, .timeout = timeout, .format = LATEST_FORMAT, .opened = clock_seconds()};
    if (!asset_folder_open(&studio->assets, view->assets, error))
        return false;

    connection_start(&studio->connection, world, FOR_FILES);
    if (first)
        ask_for(studio, first);
    return connection_await_world(&studio->connection, timeout, error);
}

void studio_close(struct studio *studio) {
    uploads_close(&studio->uploads);
    hud_destroy(studio->hud);
    offscreen_destroy(studio->offscreen);
    connection_close(&studio->connection);
    asset_folder_close(&studio->assets);
}

static struct camera camera_of(const struct studio *studio, const struct pose *pose) {
    struct pose whole = pose_or_spawn(*pose, &studio->connection.status);
    return pose_camera(&whole, studio->view->fov);
}

// A frame, and what it points at.
struct composition {
    struct frame frame;
    struct camera viewer;
    struct placed_model ship;
};

static void compose(const struct studio *studio, const struct pose *pose,
                    struct composition *composition) {
    const struct view_options *view = studio->view;
    composition->viewer = camera_of(studio, pose);
    composition->frame = view_options_frame(view, &composition->viewer);
    composition->frame.hour = (float)pose->hour;
    composition->frame.close_up = true;
    if (view->overview) {
        struct overview overview = overview_of(&composition->viewer, view->view_distance);
        overview_compose(&overview, &composition->viewer, &composition->ship, &composition->frame);
    }
}

static void take_change(void *context, const sprawl_change *change) {
    struct studio *studio = context;
    if (!studio->first_chunk)
        studio->first_chunk = clock_seconds();
    uploads_take(&studio->uploads, change);
}

static bool gather(struct studio *studio, struct error *error) {
    bool complete = connection_complete(&studio->connection, studio->timeout,
                                        (struct change_sink){take_change, studio}, error);
    if (!studio->complete)
        studio->complete = clock_seconds();
    return complete;
}

static bool start_drawing(struct studio *studio, struct error *error) {
    const struct view_options *view = studio->view;
    studio->offscreen = offscreen_create(view->gpu, error);
    if (!studio->offscreen || !render_check_size(view->width, view->height, error))
        return false;
    studio->uploads.renderer = gl_renderer_create(view->quality, &studio->assets.source, error);
    if (!studio->uploads.renderer)
        return false;
    studio->backend = "gl";
    if (view->overview)
        studio->hud = hud_create(&studio->assets.source, error);
    return studio->hud || !view->overview;
}

struct gather_job {
    struct studio *studio;
    bool complete;
    struct error error;
};

static void run_gather_job(void *context) {
    struct gather_job *job = context;
    job->complete = gather(job->studio, &job->error);
}

// The first view takes about as long to arrive as the renderer and the assets take to load.
bool studio_start(struct studio *studio, const struct pose *first, struct error *error) {
    ask_for(studio, first);
    struct gather_job job = {.studio = studio};
    uv_thread_t thread;
    if (uv_thread_create(&thread, run_gather_job, &job) != 0)
        return FAIL(error, "cannot start a thread: out of memory or threads");

    bool started = start_drawing(studio, error) || exhaustion_explain(error);
    uv_thread_join(&thread);
    return started && (job.complete || FAIL(error, "%s", job.error.text));
}

void studio_prepare_shot(const struct studio *studio, struct shot *shot) {
    shot->width = studio->view->width;
    shot->height = studio->view->height;
    shot->format = studio->format;
}

static void draw(struct studio *studio, const struct pose *pose, struct shot *shot) {
    struct renderer *renderer = studio->uploads.renderer;
    struct composition composition;
    compose(studio, pose, &composition);
    const struct frame *frame = &composition.frame;
    studio_prepare_shot(studio, shot);

    uint8_t *colour = shot_pixels(shot, SHOT_COLOR);
    if (colour) {
        studio->stats = renderer_draw(renderer, frame);
        if (frame->watched)
            frustum_draw_alone(studio->hud, frame);
        renderer_read_picture(renderer, colour);
    }
    struct layers layers = {shot_pixels(shot, SHOT_DEPTH), shot_pixels(shot, SHOT_LABELS),
                            shot_pixels(shot, SHOT_INSTANCES)};
    if (layers.depth || layers.labels || layers.instances)
        renderer_read_layers(renderer, frame, &layers);
}

bool studio_shoot(struct studio *studio, const struct pose *pose, const struct pose *next,
                  struct shot *shot, struct error *error) {
    if (!studio->backend && !studio_start(studio, pose, error))
        return false;
    ask_for(studio, pose);
    if (!gather(studio, error))
        return false;

    struct error remark;
    if (connection_is_underground(&studio->connection, camera_of(studio, pose).at, &remark))
        command_say("%s", remark.text);
    if (next)
        ask_for(studio, next);

    uploads_flush(&studio->uploads);
    draw(studio, pose, shot);
    format_json(studio_describe(studio, pose), &shot->contents[SHOT_CAMERA]);
    return render_check(error) || exhaustion_explain(error);
}

cJSON *studio_describe(const struct studio *studio, const struct pose *pose) {
    assert(studio->backend);
    struct composition composition;
    compose(studio, pose, &composition);
    struct provenance provenance = {studio->format,        studio->connection.status.world_id,
                                    studio->backend,       render_driver_name(),
                                    studio->view->quality, studio->assets.hash};
    return camera_file_create(&composition.frame, &provenance);
}
