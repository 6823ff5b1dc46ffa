#include "client/app/capture/studio.h"

#include <pthread.h>

#include "client/app/cameras/overview.h"
#include "client/app/capture/formats.h"
#include "client/app/command.h"
#include "client/app/overlay/frustum.h"
#include "client/app/system/clock.h"
#include "client/render/gl/offscreen.h"
#include "common/basics.h"

bool studio_open(struct studio *studio, const struct world_options *world,
                 const struct view_options *view, double timeout, struct error *error) {
    *studio = (struct studio){.view = view, .timeout = timeout, .opened = clock_seconds()};
    if (!asset_folder_open(&studio->assets, view->assets, error))
        return false;
    studio->assets_hash = asset_folder_hash(&studio->assets);
    return connection_open(&studio->connection, world, FOR_FILES, timeout, error);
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
struct scene {
    struct frame frame;
    struct camera viewer;
    struct placed_model ship;
};

static void compose(const struct studio *studio, const struct pose *pose, struct scene *scene) {
    const struct view_options *view = studio->view;
    scene->viewer = camera_of(studio, pose);
    scene->frame = view_options_frame(view, &scene->viewer);
    scene->frame.hour = (float)pose->hour;
    if (view->overview) {
        struct overview overview = overview_of(&scene->viewer, view->view_distance);
        overview_compose(&overview, &scene->viewer, &scene->ship, &scene->frame);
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
    studio->offscreen = offscreen_create(view->width, view->height, error);
    if (!studio->offscreen)
        return false;
    studio->uploads.renderer = renderer_create(view->quality, &studio->assets.source, error);
    if (!studio->uploads.renderer)
        return false;
    if (view->overview)
        studio->hud = hud_create(&studio->assets.source, error);
    asset_folder_report_unused(&studio->assets);
    return studio->hud || !view->overview;
}

struct gathering {
    struct studio *studio;
    bool complete;
    struct error error;
};

static void *gather_on_thread(void *context) {
    struct gathering *gathering = context;
    gathering->complete = gather(gathering->studio, &gathering->error);
    return NULL;
}

// The first view takes about as long to arrive as OpenGL and the assets take to load.
static bool gather_while_starting(struct studio *studio, struct error *error) {
    struct gathering gathering = {.studio = studio};
    pthread_t thread;
    if (pthread_create(&thread, NULL, gather_on_thread, &gathering) != 0)
        return FAIL(error, "cannot start a thread");
    bool started = start_drawing(studio, error);
    pthread_join(thread, NULL);
    return started && (gathering.complete || FAIL(error, "%s", gathering.error.text));
}

static void ask_for(struct studio *studio, const struct pose *pose) {
    struct camera camera = camera_of(studio, pose);
    connection_set_lens(&studio->connection, &camera, studio->view->width, studio->view->height);
    connection_follow(&studio->connection, &camera, studio->view->view_distance);
}

static void draw(struct studio *studio, const struct pose *pose, struct shot *shot) {
    struct renderer *renderer = studio->uploads.renderer;
    struct scene scene;
    compose(studio, pose, &scene);
    const struct frame *frame = &scene.frame;
    shot->width = frame->width;
    shot->height = frame->height;

    uint8_t *colour = shot_pixels(shot, SHOT_COLOR);
    if (colour) {
        studio->stats = renderer_draw(renderer, frame, offscreen_framebuffer(studio->offscreen));
        if (frame->watched)
            frustum_draw_alone(studio->hud, frame);
        offscreen_read(studio->offscreen, colour);
    }
    struct layers layers = {shot_pixels(shot, SHOT_DEPTH), shot_pixels(shot, SHOT_LABELS),
                            shot_pixels(shot, SHOT_INSTANCES)};
    if (layers.depth || layers.labels || layers.instances)
        renderer_read_layers(renderer, frame, &layers);
}

bool studio_shoot(struct studio *studio, const struct pose *pose, const struct pose *next,
                  struct shot *shot, struct error *error) {
    ask_for(studio, pose);
    if (!(studio->offscreen ? gather(studio, error) : gather_while_starting(studio, error)))
        return false;
    struct error remark;
    if (connection_is_underground(&studio->connection, camera_of(studio, pose).at, &remark))
        command_say("%s", remark.text);
    if (next)
        ask_for(studio, next);
    uploads_flush(&studio->uploads);
    draw(studio, pose, shot);
    studio_describe(studio, pose, &shot->contents[SHOT_CAMERA]);
    return render_check(error);
}

void studio_describe(const struct studio *studio, const struct pose *pose, struct buffer *file) {
    struct scene scene;
    compose(studio, pose, &scene);
    struct provenance provenance = {studio->connection.status.world_id,
                                    studio->offscreen ? render_driver_name() : "",
                                    studio->view->quality, studio->assets_hash};
    format_camera(&scene.frame, &provenance, file);
}
