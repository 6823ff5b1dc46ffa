// The workers of a local server. A program that never starts them links no libuv.
#include "common/basics.h"
#include "server/local_server.h"
#include "server/supply/workers.h"

struct local_threads {
    struct workers workers;
    struct local_server *server;
    void (*may_respond)(void *context);
    void *context;
};

static void on_delivered(struct workers *workers) {
    struct local_threads *threads = CONTAINER_OF(workers, struct local_threads, workers);
    if (workers->out_of_memory)
        local_server_fail(threads->server, OUT_OF_MEMORY);
    threads->may_respond(threads->context);
}

void local_server_start_threads(struct local_server *server, uv_loop_t *loop,
                                void (*may_respond)(void *context), void *context) {
    struct service *service = &server->service;
    struct local_threads *threads = server->threads = malloc(sizeof *threads);
    if (!threads) {
        local_server_fail(server, OUT_OF_MEMORY);
        return;
    }

    *threads = (struct local_threads){
        {.supply = service->supply, .world = &service->world, .delivered = on_delivered},
        server,
        may_respond,
        context};
    struct error error;
    if (!workers_start(&threads->workers, loop, service->options.threads, &error))
        local_server_fail(server, error.text);
}

void local_server_stop_threads(struct local_server *server) {
    if (server->threads)
        workers_stop(&server->threads->workers);
}
