// A command's link to its world, a server's or a private one.
#pragma once

#include "client/app/options/pose.h"
#include "client/app/options/world_options.h"
#include "client/lib/sprawl.h"

enum { DEFAULT_TIMEOUT = 120 }; // seconds

struct connection {
    sprawl_client *client;
    sprawl_status status; // as last seen by the functions below
    double first_in_view; // by the clock, when they first saw status.in_view; 0 until then
};

// Files hold one world, and the same chunks each time. A window follows whatever it finds.
enum connection_use { FOR_FILES, FOR_A_WINDOW };

// Starts to connect. A view that is asked for now comes a round trip sooner than one that waits.
void connection_start(struct connection *connection, const struct world_options *world,
                      enum connection_use use);
// Waits up to `timeout` seconds for the world's id and spawn.
bool connection_await_world(struct connection *connection, double timeout, struct error *error);
// Both. Close the connection even if this fails.
bool connection_open(struct connection *connection, const struct world_options *world,
                     enum connection_use use, double timeout, struct error *error);
void connection_close(struct connection *connection);

// Refreshes the status. False if the connection has failed for good.
bool connection_check(struct connection *connection, struct error *error);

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
