#include "client/app/command.h"
#include "client/app/view/viewer.h"
#include "client/render/gl/window_device.h"

static bool start_drawing(struct viewer *viewer, struct error *error) {
    struct view_options *view = &viewer->view;
    if (!window_open(&viewer->window, view->width, view->height, error) ||
        !window_device_check(error))
        return false;
    if (!view->quality_given && render_driver_is_software())
        view->quality = QUALITY_LOW;
    viewer->uploads.renderer = renderer_create(view->quality, &viewer->assets.source, error);
    viewer->hud = viewer->uploads.renderer ? hud_create(&viewer->assets.source, error) : NULL;
    if (!viewer->hud)
        return false;
    input_attach(viewer);
    return true;
}

// The camera is set before the window opens, so that chunks arrive while OpenGL starts.
static bool start(struct viewer *viewer, bool walk, struct error *error) {
    const struct view_options *view = &viewer->view;
    struct connection *connection = &viewer->connection;
    if (!asset_folder_open(&viewer->assets, view->assets, error) ||
        !connection_open(connection, &viewer->world, FOR_A_WINDOW, DEFAULT_TIMEOUT, error))
        return false;
    struct pose pose = pose_or_spawn(view->pose, &connection->status);
    viewer->pilot =
        pilot_at(pose_camera(&pose, view->fov), view->view_distance, connection->client);
    connection_follow(connection, &viewer->pilot.camera, view->view_distance);
    if (walk) {
        pilot_walk(&viewer->pilot);
        viewer->pilot.ship.levelling = false; // --look stands
    }
    if (view->overview)
        pilot_toggle_overview(&viewer->pilot);
    return start_drawing(viewer, error);
}

static bool show(struct viewer *viewer, bool walk, struct error *error) {
    writer_start(&viewer->screenshots);
    bool done = start(viewer, walk, error) && viewer_run(viewer, error);
    done = writer_finish(&viewer->screenshots, error) && done;
    hud_destroy(viewer->hud);
    uploads_close(&viewer->uploads);
    glfwDestroyWindow(viewer->window.handle);
    connection_close(&viewer->connection);
    asset_folder_close(&viewer->assets);
    return done;
}

static int run(char **arguments) {
    struct viewer viewer = {.max_fps = INFINITY};
    world_options_init(&viewer.world);
    view_options_init(&viewer.view);
    bool walk = false, keys = false;
    const struct flag own[] = {
        {"walk", NULL, "start on foot", flag_read_switch, .target = &walk},
        {"max-fps", "N", "draw less often than the display could", flag_read_number,
         &viewer.max_fps, 2, 1000},
        {"keys", NULL, "list the keys, as this keyboard names them", flag_read_switch,
         .target = &keys},
        {0},
    };
    command_parse(&view_command,
                  (const struct flag *[]){viewer.world.flags, viewer.view.flags, own, NULL},
                  arguments);

    struct error error;
    bool done = window_device_request(viewer.view.gpu, &error) && window_reach_display(&error) &&
                (keys || show(&viewer, walk, &error));
    if (done && keys)
        help_print();
    return command_status(done, &error);
}

const struct command view_command = {
    "view",
    "Fly, walk and orbit in a window; H shows the keys",
    "Usage: sprawl [view] [WORLD] [VIEW]\n",
    run,
};
