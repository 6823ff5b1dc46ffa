#include "client/app/stream/connection.h"

#include "client/app/command.h"
#include "client/lib/bodies/placement.h"
#include "client/lib/clock.h"
#include "common/basics.h"

static const double QUIET_SECONDS = 5; // between remarks on a download

// Waits for news, unless `timeout` seconds have passed since `start`.
static bool wait_within(struct connection *connection, double start, double timeout,
                        struct error *error) {
    const sprawl_status *status = &connection->status;
    double left = start + timeout - clock_seconds();
    if (left <= 0)
        return FAIL(error, "the chunks did not all arrive within %g s: %s", timeout,
                    status->state == SPRAWL_RECONNECTING ? status->message
                                                         : "the server is slow or stuck");
    sprawl_wait(connection->client, left);
    return true;
}

void connection_start(struct connection *connection, const struct world_options *world,
                      enum connection_use use) {
    *connection = (struct connection){0};
    sprawl_options options;
    sprawl_default_options(&options);
    options.follow_new_world = use == FOR_A_WINDOW;
    options.repeatable = use == FOR_FILES;
    options.address = world->address;

    struct world_settings_list settings = world_options_settings(world);
    connection->client = world_is_private(world) ? sprawl_open_world(settings.words, &options)
                                                 : sprawl_connect(&options);
    if (!connection->client)
        fatal(OUT_OF_MEMORY ", threads or open files");
}

bool connection_await_world(struct connection *connection, double timeout, struct error *error) {
    uint64_t pack_left = 0;
    double remark_at = clock_seconds() + QUIET_SECONDS;
    for (double start = clock_seconds(); connection_check(connection, error);) {
        if (connection->status.world_id[0])
            return true;

        // A large pack may take any time, so long as it keeps coming.
        if (connection->status.pack_bytes_left < pack_left)
            start = clock_seconds();
        pack_left = connection->status.pack_bytes_left;
        if (pack_left && clock_seconds() > remark_at) {
            command_say("fetching this world's textures and models: %.1f MB to go",
                        (double)pack_left / 1e6);
            remark_at = clock_seconds() + QUIET_SECONDS;
        }

        if (!wait_within(connection, start, timeout, error))
            break;
    }
    return false;
}

bool connection_open(struct connection *connection, const struct world_options *world,
                     enum connection_use use, double timeout, struct error *error) {
    connection_start(connection, world, use);
    return connection_await_world(connection, timeout, error);
}

void connection_close(struct connection *connection) {
    sprawl_close(connection->client);
}

bool connection_check(struct connection *connection, struct error *error) {
    sprawl_get_status(connection->client, &connection->status);
    if (connection->status.in_view && !connection->first_in_view)
        connection->first_in_view = clock_seconds();
    return connection->status.state != SPRAWL_FAILED ||
           FAIL(error, "%s", connection->status.message);
}

bool connection_complete(struct connection *connection, double timeout, struct change_sink sink,
                         struct error *error) {
    for (double start = clock_seconds();;) {
        sprawl_change change;
        while (sprawl_poll(connection->client, &change))
            if (sink.take)
                sink.take(sink.context, &change);
        if (!connection_check(connection, error))
            return false;
        if (connection->status.complete)
            return true;
        if (!wait_within(connection, start, timeout, error))
            return false;
    }
}

bool connection_is_underground(struct connection *connection, const double at[3],
                               struct error *remark) {
    double ground;
    sprawl_ground_height(connection->client, at[0], at[2], &ground);
    bool buried = at[1] < ground && place_is_buried(connection->client, vector_of(at));
    if (buried)
        error_set(
            remark,
            "the camera at %.12g,%.12g,%.12g is underground: the surface there is at Y = %.0f",
            round(at[0]), round(at[1]), round(at[2]), ground);
    return buried;
}
