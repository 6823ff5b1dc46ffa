#include "client/app/stream/connection.h"

#include "client/app/system/clock.h"
#include "common/basics.h"

bool connection_open(struct connection *connection, const struct world_options *world,
                     enum connection_use use, struct error *error) {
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
    while (connection_check(connection, error)) {
        if (connection->status.world_id[0])
            return true;
        sprawl_wait(connection->client, 1);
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
    return connection->status.state != SPRAWL_FAILED ||
           FAIL(error, "%s", connection->status.message);
}

void connection_follow(struct connection *connection, const struct camera *camera,
                       double view_distance) {
    struct look look = camera_look(camera);
    sprawl_set_camera(connection->client,
                      &(sprawl_camera){.at = {camera->at[0], camera->at[1], camera->at[2]},
                                       .yaw = look.yaw,
                                       .pitch = look.pitch,
                                       .view_distance = view_distance});
}

bool connection_complete(struct connection *connection, double timeout, struct change_sink sink,
                         struct error *error) {
    const sprawl_status *status = &connection->status;
    double deadline = clock_seconds() + timeout;
    for (;;) {
        sprawl_change change;
        while (sprawl_poll(connection->client, &change))
            if (sink.take)
                sink.take(sink.context, &change);
        if (!connection_check(connection, error))
            return false;
        if (status->complete)
            return true;
        double left = deadline - clock_seconds();
        if (left <= 0)
            return FAIL(error, "the chunks did not all arrive within %g s: %s", timeout,
                        status->state == SPRAWL_RECONNECTING ? status->message
                                                             : "the server is slow or stuck");
        sprawl_wait(connection->client, left);
    }
}
