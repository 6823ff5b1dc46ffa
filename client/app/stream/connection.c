#include "client/app/stream/connection.h"

#include "client/app/options/pose.h"
#include "client/app/system/clock.h"
#include "client/lib/bodies/placement.h"
#include "common/basics.h"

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

bool connection_open(struct connection *connection, const struct world_options *world,
                     enum connection_use use, double timeout, struct error *error) {
    *connection = (struct connection){0};
    sprawl_options options;
    sprawl_default_options(&options);
    options.follow_new_world = use == FOR_A_WINDOW;
    options.repeatable = use == FOR_FILES;

    if (world_is_private(world)) {
        if (!private_server_start(&connection->server, world, error))
            return false;
        options.address = connection->server.address;
    } else if (world->address) {
        options.address = world->address;
    }

    connection->client = or_abort(sprawl_connect(&options));
    for (double start = clock_seconds(); connection_check(connection, error);) {
        if (connection->status.world_id[0])
            return true;
        if (!wait_within(connection, start, timeout, error))
            break;
    }
    return false;
}

void connection_close(struct connection *connection) {
    if (connection->client)
        sprawl_close(connection->client);
    private_server_stop(&connection->server);
}

bool connection_check(struct connection *connection, struct error *error) {
    sprawl_get_status(connection->client, &connection->status);
    if (connection->status.in_view && !connection->first_in_view)
        connection->first_in_view = clock_seconds();
    return connection->status.state != SPRAWL_FAILED ||
           FAIL(error, "%s", connection->status.message);
}

void connection_follow(struct connection *connection, const struct camera *camera,
                       double view_distance) {
    sprawl_camera streamed = streaming_camera(camera, view_distance);
    sprawl_set_camera(connection->client, &streamed);
}

void connection_set_lens(struct connection *connection, const struct camera *camera, int width,
                         int height) {
    sprawl_set_lens(connection->client,
                    &(sprawl_lens){camera->fov, width, height, camera_look(camera).roll});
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
