#include "client/lib/private_world.h"

#include "client/lib/clock.h"
#include "common/basics.h"

// Nothing is lost within a process, and it may be paused for any time. So the link's clock stands
// still, and it neither pings nor times out.
enum { NOW_MS = 0 };

struct private_world *private_world_create(sprawl_client *client, const char *const *settings) {
    struct private_world *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    world->link = &client->link;
    world->link->server = (struct address_text){"the private world"};

    struct error error;
    world->server = local_server_open(settings, &error);
    if (!world->server)
        link_fail(world->link, error.text);
    return world;
}

void private_world_destroy(void *state) {
    struct private_world *world = state;
    if (!world)
        return;
    local_server_close(world->server);
    buffer_free(&world->answers);
    free(world);
}

bool private_world_step(struct private_world *world) {
    struct link *link = world->link;
    for (sprawl_action action; (action = link_next(link, NOW_MS)) != SPRAWL_WAIT;) {
        if (action == SPRAWL_OPEN)
            link_opened(link, NOW_MS);
        else if (action == SPRAWL_SEND)
            local_server_receive(world->server, link->sending.bytes, link->sending.size);
        else
            link_fail(link, link->error.text); // connecting again would not help
    }
    if (link->state == SPRAWL_FAILED)
        return false;

    struct error error;
    world->answers.size = 0;
    if (!local_server_respond(world->server, &world->answers, &error))
        link_fail(link, error.text);
    else if (world->answers.size)
        link_receive(link, world->answers.bytes, world->answers.size, NOW_MS);
    return world->answers.size > 0;
}

static void work_for(void *state, double seconds) {
    struct private_world *world = state;
    double until = clock_seconds() + seconds;
    while (private_world_step(world) ||
           (world->link->state != SPRAWL_FAILED && local_server_work(world->server)))
        if (!(clock_seconds() < until))
            break;
}

sprawl_client *sprawl_open_world_without_threads(const char *const *settings,
                                                 const sprawl_options *options) {
    sprawl_client *client = sprawl_create(options);
    struct private_world *world = client ? private_world_create(client, settings) : NULL;
    if (!world) {
        sprawl_close(client);
        return NULL;
    }
    client->shell = (struct client_shell){world, .wait = work_for, .close = private_world_destroy};
    return client;
}
