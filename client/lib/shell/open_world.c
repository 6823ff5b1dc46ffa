// A client of a private world, with the default shell, and workers that make its chunks.
#include "client/lib/private_world.h"
#include "client/lib/shell/thread.h"

static void run_world(void *world) {
    while (private_world_step(world))
        continue;
}

static void start_world(void *state, uv_loop_t *loop) {
    struct private_world *world = state;
    if (world->server)
        local_server_start_threads(world->server, loop, run_world, world);
    run_world(world);
}

static void stop_world(void *state) {
    struct private_world *world = state;
    if (world->server)
        local_server_stop_threads(world->server);
}

sprawl_client *sprawl_open_world(const char *const *settings, const sprawl_options *options) {
    sprawl_client *client = sprawl_create(options);
    if (!client)
        return NULL;
    struct loop_transport transport = {private_world_create(client, settings), start_world,
                                       run_world, stop_world, private_world_destroy};
    return thread_shell_start(client, transport);
}
