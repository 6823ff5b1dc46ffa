#include "client/app/view/viewer.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "client/app/overlay/frustum.h"
#include "client/app/view/controls.h"
#include "client/lib/compact.h"
#include "client/render/gl/driver.h"

static const double LONGEST_FRAME = 0.5; // seconds; after a stall the camera does not leap

static void log_line(struct viewer *viewer, const char *text) {
    buffer_put(&viewer->log, text, strlen(text) + 1);
}

void viewer_empty_log(struct viewer *viewer, void (*take)(const char *line)) {
    const char *log = (const char *)viewer->log.bytes;
    for (size_t at = 0; at < viewer->log.size; at += strlen(log + at) + 1)
        take(log + at);
    viewer->log.size = 0;
}

void viewer_report(struct viewer *viewer, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    log_line(viewer, text);
    overlay_notify(&viewer->overlay, "%c%s", toupper((unsigned char)text[0]), text + 1);
}

// Detail follows a narrow lens, but not the window's size, so that a larger one stays as quick.
static void ask_for_view(struct viewer *viewer) {
    const struct camera *eye = &viewer->pilot.camera;
    if (eye->fov < DEFAULT_FOV) {
        const struct viewer_surface *surface = &viewer->surface;
        int width =
            surface->height ? DEFAULT_HEIGHT * surface->width / surface->height : DEFAULT_WIDTH;
        sprawl_set_lens(viewer->client,
                        &(sprawl_lens){eye->fov, width, DEFAULT_HEIGHT, camera_look(eye).roll});
    }

    viewer->pilot.view_distance = view_distance_at(&viewer->view, eye->at[1]);
    camera_aim(eye, viewer->pilot.view_distance, viewer->client);
}

static void start_at(struct viewer *viewer, struct pose pose) {
    pose = pose_or_spawn(pose, &viewer->status);
    viewer->pilot = pilot_at(pose_camera(&pose, viewer->view.fov),
                             view_distance_at(&viewer->view, pose.at[1]), viewer->client);
}

void viewer_init(struct viewer *viewer, sprawl_client *client, const struct view_options *view,
                 bool on_foot) {
    *viewer = (struct viewer){.client = client, .view = *view};
    sprawl_get_status(client, &viewer->status);
    assert(viewer->status.world_id[0]);

    start_at(viewer, view->pose);
    if (on_foot) {
        pilot_walk(&viewer->pilot);
        viewer->pilot.ship.levelling = false; // --look stands
    }
    if (view->overview)
        pilot_toggle_overview(&viewer->pilot);
    ask_for_view(viewer);
}

// It shows the chunks that show now.
static struct renderer *make_renderer(const struct viewer *viewer, enum quality quality,
                                      struct error *error) {
    const struct viewer_graphics *graphics = &viewer->graphics;
    struct renderer *renderer = graphics->create_renderer(graphics->context, quality, error);
    if (renderer)
        uploads_repeat(&viewer->uploads, renderer);
    return renderer;
}

static bool renew_renderer(struct viewer *viewer, struct error *error) {
    struct renderer *renderer = make_renderer(viewer, viewer->view.quality, error);
    if (!renderer)
        return false;

    if (viewer->uploads.renderer)
        renderer_destroy(viewer->uploads.renderer);
    viewer->uploads.renderer = renderer;
    viewer->quality = viewer->view.quality;
    viewer->pack_hash = world_pack_hash(compact_pack(viewer->client));
    viewer->driver_checked = false;
    return true;
}

// Call it after each poll or status, and before drawing. Another world may have other assets.
static bool follow_pack(struct viewer *viewer, struct error *error) {
    if (viewer->pack_hash == world_pack_hash(compact_pack(viewer->client)))
        return true;
    viewer_stop(viewer);
    return renew_renderer(viewer, error);
}

bool viewer_start(struct viewer *viewer, struct viewer_graphics graphics, struct error *error) {
    viewer->graphics = graphics;
    if (!renew_renderer(viewer, error))
        return false;

    uploads_catch_up(&viewer->uploads, viewer->client); // all of it goes into the first picture
    return follow_pack(viewer, error);
}

void viewer_stop(struct viewer *viewer) {
    if (viewer->uploads.renderer)
        renderer_destroy(viewer->uploads.renderer);
    viewer->uploads.renderer = NULL;
    tiles_free(&viewer->map.tiles);
    if (viewer->staging.framebuffer)
        target_free(&viewer->staging);
}

void viewer_free(struct viewer *viewer) {
    viewer_stop(viewer);
    uploads_close(&viewer->uploads);
    buffer_free(&viewer->log);
}

static bool watch_connection(struct viewer *viewer, struct error *error) {
    const sprawl_status before = viewer->status, *now = &viewer->status;
    sprawl_get_status(viewer->client, &viewer->status);
    viewer->pilot.view_is_complete = now->complete;
    if (now->state == SPRAWL_FAILED)
        return FAIL(error, "%s", now->message);

    if (now->new_worlds != before.new_worlds) {
        viewer_report(viewer, "the server has another world now (%s): starting afresh",
                      now->world_id);
        start_at(viewer, POSE_NOT_GIVEN);
        map_close(&viewer->map, viewer->client);
        tiles_free(&viewer->map.tiles);
    } else if (now->state != before.state && now->state == SPRAWL_RECONNECTING) {
        char text[sizeof now->message + sizeof "; reconnecting"];
        snprintf(text, sizeof text, "%s; reconnecting", now->message);
        log_line(viewer, text); // the overlay has a banner for it
    } else if (now->state != before.state && before.state == SPRAWL_RECONNECTING) {
        viewer_report(viewer, "connected again");
    }
    return true;
}

// With no keys to list, the overlay fits a phone at its full size.
float viewer_overlay_scale(const struct viewer *viewer) {
    if (viewer->host == HOST_TOUCH_PAGE)
        return viewer->surface.scale;
    return overlay_scale(viewer->surface.width, viewer->surface.height, viewer->surface.scale);
}

static bool cube_works(const struct viewer *viewer) {
    return pilot_may_orbit(&viewer->pilot) && !viewer->requests.hold_pointer &&
           !viewer->overlay.hidden && !viewer->overlay.help;
}

static void lay_out(struct viewer *viewer) {
    int width = viewer->surface.width;
    viewer->pilot.screen = (struct pilot_screen){.width = width, .height = viewer->surface.height};
    float scale = viewer_overlay_scale(viewer);
    if (cube_works(viewer))
        viewer->pilot.screen.cube = overlay_cube(width, scale);
    if (width > 0)
        viewer->map.viewport.size =
            (struct hud_point){(float)width / scale, (float)viewer->surface.height / scale};
}

static void take_input(struct viewer *viewer, const struct viewer_input *input, double seconds) {
    lay_out(viewer);
    for (size_t i = 0; i < input->event_count; i++) {
        controls_take_event(viewer, &input->events[i]);
        lay_out(viewer);
    }

    vector from = vector_of(viewer->pilot.camera.at);
    controls_apply(viewer, seconds);
    if (viewer->pilot.lifted)
        viewer_report(viewer, "%.12g,%.12g,%.12g is underground or indoors: lifted to free space",
                      round(from.x), round(from.y), round(from.z));
    viewer->pilot.lifted = false;
}

// A frame, and what it points at.
struct viewer_scene {
    struct frame frame;
    struct placed_model ship;
    struct camera lamp;
};

static void compose(const struct viewer *viewer, bool with_ship, struct viewer_scene *scene) {
    const struct pilot *pilot = &viewer->pilot;
    struct frame *frame = &scene->frame;
    *frame = view_options_frame(&viewer->view, &pilot->camera);
    frame->width = viewer->surface.width;
    frame->height = viewer->surface.height;
    frame->seconds = viewer->seconds;

    scene->ship = ship_model(&pilot->camera);
    scene->lamp = ship_lamp(&pilot->camera);
    if (frame->headlight && pilot->mode == MODE_FLYING)
        frame->headlight = &scene->lamp;
    frame->movers = &scene->ship;
    frame->mover_count = with_ship && pilot->mode == MODE_FLYING;
    if (pilot->in_overview)
        overview_compose(&pilot->overview, &pilot->camera, &scene->ship, frame);
}

// With no frame, over the map.
static void draw_overlay(struct viewer *viewer, const struct frame *frame) {
    struct hud *hud = viewer->graphics.hud;
    hud_begin(hud, viewer->surface.width, viewer->surface.height, viewer_overlay_scale(viewer));
    if (!frame)
        map_draw(&viewer->map, &viewer->pilot.camera, hud);
    overlay_draw(&viewer->overlay, hud,
                 &(struct overlay_readings){&viewer->pilot, frame, &viewer->stats, &viewer->status,
                                            viewer->key_names, viewer->host});
    hud_end(hud);
}

static void draw_map(struct viewer *viewer, double seconds) {
    struct tile_source source = {viewer->client, renderer_assets(viewer->uploads.renderer),
                                 viewer->graphics.stopwatch};
    tiles_advance(&viewer->map.tiles, &viewer->map.viewport, source, seconds);
    gl_present_blank(viewer->surface.framebuffer, viewer->surface.width, viewer->surface.height);
    draw_overlay(viewer, NULL);
}

static void draw(struct viewer *viewer) {
    struct viewer_scene scene;
    compose(viewer, !viewer->overlay.hidden, &scene);
    const struct frame *frame = &scene.frame;
    viewer->stats = renderer_draw(viewer->uploads.renderer, frame);
    gl_present(viewer->uploads.renderer, &viewer->staging, viewer->surface.framebuffer);

    draw_overlay(viewer, frame);

    // Once only, since asking the driver makes it finish its queue.
    struct error error;
    if (viewer->status.complete && !viewer->driver_checked && !render_check(&error))
        viewer_report(viewer, "%s", error.text);
    viewer->driver_checked |= viewer->status.complete;
}

bool viewer_frame(struct viewer *viewer, const struct viewer_input *input, struct error *error) {
    assert(viewer->uploads.renderer && input->seconds >= 0);
    double seconds = fmin(input->seconds, LONGEST_FRAME);
    viewer->seconds += input->seconds;
    viewer->surface = input->surface;
    viewer->key_names = input->key_names;
    viewer->host = input->host;
    viewer->requests = (struct viewer_requests){.hold_pointer = input->pointer_held};

    if (viewer->view.quality != viewer->quality && !renew_renderer(viewer, error)) {
        viewer_report(viewer, "%s", error->text);
        viewer->view.quality = viewer->quality;
    }
    uploads_pace(&viewer->uploads, viewer->client, seconds, viewer->graphics.stopwatch);
    if (!watch_connection(viewer, error) || !follow_pack(viewer, error))
        return false;

    take_input(viewer, input, seconds);
    ask_for_view(viewer);
    overlay_advance(&viewer->overlay, &viewer->pilot, input->seconds);

    bool shows = input->surface.width > 0 && input->surface.height > 0;
    if (shows && viewer->map.is_open) {
        draw_map(viewer, seconds);
    } else if (shows) {
        draw(viewer);
        viewer->requests.take_photo = viewer->photo_wanted;
        viewer->photo_wanted = false;
    }
    return true;
}

bool viewer_photograph(struct viewer *viewer, uint8_t *rgb, struct error *error) {
    struct renderer *renderer = viewer->photo_quality == viewer->quality
                                    ? viewer->uploads.renderer
                                    : make_renderer(viewer, viewer->photo_quality, error);
    if (!renderer)
        return false;

    struct viewer_scene scene;
    compose(viewer, false, &scene);
    const struct frame *frame = &scene.frame;
    renderer_draw(renderer, frame);
    renderer_read_picture(renderer, rgb);
    if (frame->watched)
        frustum_paint(frame, rgb);

    if (renderer != viewer->uploads.renderer)
        renderer_destroy(renderer);
    return render_check(error);
}
