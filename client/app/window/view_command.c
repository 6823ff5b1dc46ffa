// The native shell round the viewer: a window, a clock, a terminal and files.
#include "client/app/command.h"
#include "client/app/options/backend.h"
#include "client/app/stream/connection.h"
#include "client/app/system/asset_folder.h"
#include "client/app/view/keyboard.h"
#include "client/app/window/reopen.h"
#include "client/app/window/screenshot.h"
#include "client/app/window/window.h"
#include "client/lib/clock.h"
#include "client/lib/compact.h"
#include "client/render/gl/renderer.h"
#include "client/render/gl/window_device.h"

static const double HIDDEN_FPS = 4;

struct native_shell {
    struct world_options world;
    struct view_options view;
    bool on_foot;
    double max_fps;

    struct asset_folder assets;
    struct connection connection;
    struct desktop_window window;
    struct hud *hud;
    struct viewer viewer;
    struct writer screenshots;
    unsigned screenshots_taken;
};

static struct renderer *create_renderer(void *context, enum quality quality, struct error *error) {
    struct native_shell *shell = context;
    if (!asset_folder_follow(&shell->assets, compact_pack(shell->connection.client), error))
        return NULL;
    if (backend_may_be_cpu(&shell->view, &shell->assets, quality) &&
        (shell->view.renderer == RENDERER_CPU || render_driver_is_software()))
        return backend_create_cpu(&shell->assets);
    return gl_renderer_create(quality, shell->assets.assets, &shell->assets.source, error);
}

static bool start_drawing(struct native_shell *shell, struct error *error) {
    struct view_options *view = &shell->viewer.view;
    if (!window_open(&shell->window, view->width, view->height, error) ||
        !window_device_check(error))
        return false;
    if (!view->quality_given && render_driver_is_software())
        view->quality = QUALITY_LOW;

    shell->hud = hud_create(&shell->assets.source, error);
    struct viewer_graphics graphics = {create_renderer, shell, shell->hud, clock_seconds};
    return shell->hud && viewer_start(&shell->viewer, graphics, error);
}

static bool start(struct native_shell *shell, struct error *error) {
    if (!asset_folder_open(&shell->assets, shell->view.assets, error) ||
        !backend_check(&shell->view, &shell->assets, error))
        return false;

    connection_start(&shell->connection, &shell->world, FOR_A_WINDOW);
    pose_aim(&shell->view.pose, view_distance_at(&shell->view, shell->view.pose.at[1]),
             shell->connection.client);
    if (!connection_await_world(&shell->connection, DEFAULT_TIMEOUT, error))
        return false;

    viewer_init(&shell->viewer, shell->connection.client, &shell->view, shell->on_foot);
    return start_drawing(shell, error);
}

static void say(const char *line) {
    command_say("%s", line);
}

static void serve_requests(struct native_shell *shell) {
    struct viewer *viewer = &shell->viewer;
    window_hold_pointer(&shell->window, viewer->requests.hold_pointer);
    if (viewer->requests.take_photo)
        screenshot_take(viewer, &shell->screenshots, &shell->screenshots_taken);
    if (viewer->requests.toggle_fullscreen)
        window_toggle_fullscreen(&shell->window);
    if (viewer->requests.print_view) {
        reopen_print(viewer, &shell->world, stdout);
        overlay_notify(&viewer->overlay, "This view's command is in the terminal");
    }

    struct error error;
    if (!writer_check(&shell->screenshots, &error))
        viewer_report(viewer, "%s", error.text);

    viewer_empty_log(viewer, say);
}

static bool make_frames(struct native_shell *shell, struct error *error) {
    double last = clock_seconds(), fps = INFINITY;
    while (!shell->viewer.requests.quit && !glfwWindowShouldClose(shell->window.handle)) {
        struct viewer_input input = window_take_input(&shell->window, last + 1 / fps);
        double now = clock_seconds();
        input.seconds = now - last;
        last = now;
        if (!viewer_frame(&shell->viewer, &input, error))
            return false;

        bool shows = input.surface.width > 0 && input.surface.height > 0;
        fps = shows ? shell->max_fps : HIDDEN_FPS;
        if (shows)
            glfwSwapBuffers(shell->window.handle);
        serve_requests(shell);
    }
    return true;
}

static bool show(struct native_shell *shell, struct error *error) {
    bool done = start(shell, error) && make_frames(shell, error);
    done = writer_finish(&shell->screenshots, error) && done;

    hud_destroy(shell->hud);
    viewer_free(&shell->viewer);
    window_close(&shell->window);
    connection_close(&shell->connection);
    asset_folder_close(&shell->assets);
    return done;
}

static bool list_keys(struct error *error) {
    struct key_names names;
    window_name_keys(&names);
    keyboard_print_help(&names);
    return command_flush(error);
}

static int run(char **arguments) {
    struct native_shell shell = {.max_fps = INFINITY};
    world_options_init(&shell.world);
    view_options_init(&shell.view);
    bool keys = false;
    const struct flag own[] = {
        {"walk", NULL, "start on foot", flag_read_switch, .target = &shell.on_foot},
        {"max-fps", "N", "draw less often than the display could", flag_read_number, &shell.max_fps,
         2, 1000},
        {"keys", NULL, "list the keys, as this keyboard names them", flag_read_switch,
         .target = &keys},
        {0},
    };
    command_parse(&view_command,
                  (const struct flag *[]){shell.world.flags, shell.view.flags, own, NULL},
                  arguments);

    struct error error;
    bool done = window_device_request(shell.view.gpu, &error) && window_reach_display(&error) &&
                (keys ? list_keys(&error) : show(&shell, &error));
    return command_status(done, &error);
}

const struct command view_command = {
    "view",
    "Fly, walk and orbit in a window; H shows the keys",
    "Usage: sprawl [view] [WORLD] [VIEW]\n",
    run,
};
