// A command's link to its world, through a private server where WORLD asks for one.
#pragma once

#include "client/app/system/private_server.h"
#include "client/lib/camera.h"
#include "client/lib/sprawl.h"

enum { DEFAULT_TIMEOUT = 120 }; // seconds

struct connection {
    struct private_server server;
    sprawl_client *client;
    sprawl_status status; // as last seen by the functions below
    double first_in_view; // by the clock, when they first saw status.in_view; 0 until then
};

// Files hold one world, and the same chunks each time. A window follows whatever it finds.
enum connection_use { FOR_FILES, FOR_A_WINDOW };

// Waits up to `timeout` seconds for the world's id and spawn. Close the connection even if this
// fails.
bool connection_open(struct connection *connection, const struct world_options *world,
                     enum connection_use use, double timeout, struct error *error);
void connection_close(struct connection *connection);

// Refreshes the status. False if the connection has failed for good.
bool connection_check(struct connection *connection, struct error *error);

void connection_follow(struct connection *connection, const struct camera *camera,
                       double view_distance);

// Makes detail follow the pixels of the camera's frame.
void connection_set_lens(struct connection *connection, const struct camera *camera, int width,
                         int height);

struct change_sink {
    void (*take)(void *context, const sprawl_change *change); // may be NULL
    void *context;
};

// Polls until all that is wanted has arrived, and fails if that takes over `timeout` seconds.
bool connection_complete(struct connection *connection, double timeout, struct change_sink sink,
                         struct error *error);

// Whether a camera of a complete view is inside solid ground, and if so a line that says so.
bool connection_is_underground(struct connection *connection, const double at[3],
                               struct error *remark);
