// The browser's shell round the viewer. The page brings the clock, the transport and the files.
#include <string.h>

#include "client/app/view/describe.h"
#include "client/lib/clock.h"
#include "client/lib/compact.h"
#include "client/render/gl/opengl.h"
#include "client/render/gl/renderer.h"
#include "client/web/export.h"
#include "client/web/viewer/events.h"
#include "client/web/viewer/governor.h"
#include "client/web/viewer/page.h"
#include "client/web/viewer/webgl.h"
#include "common/basics.h"

// As page/main.js knows them.
enum web_progress { NO_PICTURE, PART_OF_THE_VIEW, WHOLE_VIEW };

EXPORT bool web_init(void);
EXPORT bool web_set_option(const char *name, const char *value);
EXPORT void web_use_pack(const uint8_t *bytes, size_t size);
EXPORT sprawl_client *web_open(const char *server_name);
EXPORT enum web_progress web_frame(double seconds, int width, int height, double pixel_ratio,
                                   bool by_touch, bool pointer_held);
EXPORT void web_context_lost(void);
EXPORT void web_context_restored(void);
EXPORT void web_describe_view(void);
EXPORT void web_notify(const char *text);

static struct web_shell {
    struct view_options view;
    bool on_foot;

    struct buffer pack_bytes;
    struct pack pack;
    struct assets *assets;
    uint64_t assets_hash; // of the pack that they were read from
    sprawl_client *client;
    struct hud *hud;      // NULL while the viewer is not drawing
    struct viewer viewer; // with no client until the world is known
    struct governor governor;
} shell;

static bool check(bool done, const struct error *error) {
    if (!done)
        page_fail(error->text);
    return done;
}

// A context may go in the middle of any call. The page hears of that, and waits for another.
static bool check_drawing(bool done, const struct error *error) {
    return (done || !webgl_is_lost()) && check(done, error);
}

bool web_init(void) {
    fatal_set_handler(page_fail);
    view_options_init(&shell.view);
    struct error error;
    return check(webgl_open(&error), &error);
}

// False if the view has no such option. A switch may have an empty value.
bool web_set_option(const char *name, const char *value) {
    const struct flag own[] = {{"walk", .read = flag_read_switch, .target = &shell.on_foot}, {0}};
    const struct flag *flag =
        flags_find((const struct flag *[]){shell.view.flags, own, NULL}, name);
    if (!flag)
        return false;

    struct error error;
    check(flag->read(flag, flag->value || *value ? value : "true", &error) ||
              FAIL(&error, "the address has %s=%.100s: %s", name, value, error.text),
          &error);
    return true;
}

static void stop_drawing(void) {
    if (shell.hud) {
        viewer_stop(&shell.viewer);
        hud_destroy(shell.hud);
    }
    shell.hud = NULL;
}

// The page's pack stands in for the one that other builds hold.
struct pack pack_built_in(void) {
    return shell.pack;
}

void web_use_pack(const uint8_t *bytes, size_t size) {
    if (shell.client && !compact_pack(shell.client))
        stop_drawing();
    buffer_free(&shell.pack_bytes);
    memcpy(or_exit(buffer_extend(&shell.pack_bytes, size)), bytes, size);

    struct error error;
    check(pack_open(shell.pack_bytes.bytes, size, &shell.pack, &error), &error);
}

sprawl_client *web_open(const char *server_name) {
    sprawl_options options;
    sprawl_default_options(&options);
    options.address = server_name;
    options.follow_new_world = true;

    shell.client = or_exit(sprawl_create(&options));
    pose_aim(&shell.view.pose, view_distance_at(&shell.view, shell.view.pose.at[1]), shell.client);
    return shell.client;
}

static struct renderer *create_renderer(void *context, enum quality quality, struct error *error) {
    (void)context;
    struct pack pack = world_pack_view(compact_pack(shell.client));
    if (!shell.assets || shell.assets_hash != pack.hash) {
        assets_free(shell.assets);
        shell.assets = pack_read(&pack, error);
        shell.assets_hash = pack.hash;
    }
    return shell.assets ? gl_renderer_create(quality, shell.assets, NULL, error) : NULL;
}

// False until the world is known.
static bool start_viewer(bool by_touch) {
    sprawl_status status;
    sprawl_get_status(shell.client, &status);
    if (status.state == SPRAWL_FAILED)
        page_fail(status.message);
    if (status.state != SPRAWL_CONNECTED)
        return false;

    if (!shell.view.quality_given && (by_touch || render_driver_is_software()))
        shell.view.quality = QUALITY_LOW;
    viewer_init(&shell.viewer, shell.client, &shell.view, shell.on_foot);
    return true;
}

static bool start_drawing(struct error *error) {
    shell.hud = hud_create(NULL, error);
    struct viewer_graphics graphics = {create_renderer, NULL, shell.hud, clock_seconds};
    return shell.hud && viewer_start(&shell.viewer, graphics, error);
}

static void take_photo(struct viewer *viewer) {
    int width = viewer->surface.width, height = viewer->surface.height;
    uint8_t *rgb = or_exit(calloc(height, 3 * (size_t)width));
    struct error error;
    if (viewer_photograph(viewer, rgb, &error))
        page_save_photo(rgb, width, height);
    else
        viewer_report(viewer, "%s", error.text);
    free(rgb);
}

static void serve_requests(struct viewer *viewer, bool pointer_held) {
    if (viewer->requests.hold_pointer != pointer_held)
        page_hold_pointer(viewer->requests.hold_pointer);
    if (viewer->requests.take_photo)
        take_photo(viewer);
    if (viewer->requests.toggle_fullscreen)
        page_toggle_fullscreen();
    if (viewer->requests.print_view)
        page_share_view();
    page_show_tools(!viewer->overlay.hidden && !viewer->overlay.help && !viewer->map.is_open);
    viewer_empty_log(viewer, page_log);
}

// A quality that the user chose is drawn in every pixel, however long that takes.
static struct viewer_surface fit_surface(int width, int height, double pixel_ratio) {
    double share =
        shell.viewer.view.quality_given ? 1 : governor_resolution(&shell.governor, pixel_ratio);
    share = fmin(share, (double)gl_driver.most_texels / MAX(width, height));

    struct viewer_surface surface = {(int)lround(width * share), (int)lround(height * share),
                                     .scale = (float)(pixel_ratio * share)};
    webgl_resize(&surface.width, &surface.height);
    return surface;
}

// The canvas covers `width` by `height` of the screen's pixels.
enum web_progress web_frame(double seconds, int width, int height, double pixel_ratio,
                            bool by_touch, bool pointer_held) {
    struct viewer *viewer = &shell.viewer;
    struct error error;
    if (webgl_is_lost() || (!viewer->client && !start_viewer(by_touch)) ||
        (!shell.hud && !check_drawing(start_drawing(&error), &error)))
        return NO_PICTURE;

    if (viewer->status.in_view && !viewer->view.quality_given)
        governor_watch(&shell.governor, seconds, pixel_ratio, &viewer->view.quality);
    struct viewer_surface surface = fit_surface(width, height, pixel_ratio);
    struct viewer_input input = events_take(surface.scale);
    input.seconds = seconds;
    input.surface = surface;
    input.host = by_touch ? HOST_TOUCH_PAGE : HOST_PAGE;
    input.pointer_held = pointer_held;
    if (!check_drawing(viewer_frame(viewer, &input, &error), &error))
        return NO_PICTURE;

    serve_requests(viewer, pointer_held);
    if (viewer->status.complete)
        return WHOLE_VIEW;
    return viewer->stats.chunks_drawn ? PART_OF_THE_VIEW : NO_PICTURE;
}

// No frame may follow until it is restored.
void web_context_lost(void) {
    stop_drawing();
}

void web_context_restored(void) {
    struct error error;
    check(webgl_open(&error), &error);
}

static void pass_option(void *context, const char *name, const char *value) {
    (void)context;
    page_take_option(name, value);
}

void web_describe_view(void) {
    viewer_describe(&shell.viewer, (struct option_sink){.take = pass_option});
}

void web_notify(const char *text) {
    overlay_notify(&shell.viewer.overlay, "%s", text);
}
