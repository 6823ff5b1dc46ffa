#include "common/basics.h"
#include "server/local_server.h"
#include "server/supply/producer.h"

// Its clock stands still, since its client may be paused for any time.
enum { NOW_US = 0 };

static void wake(struct session *session) {
    CONTAINER_OF(session, struct local_server, session)->is_awake = true;
}

struct local_server *local_server_open(const char *const *settings, struct error *error) {
    struct local_server *server = calloc(1, sizeof *server);
    if (!server) {
        error_set(error, OUT_OF_MEMORY);
        return NULL;
    }

    struct service *service = &server->service;
    struct recipe *recipe = options_read_local(&service->options, settings, error)
                                ? recipe_load(&service->options.recipe, error)
                                : NULL;
    if (!recipe || !service_open(service, recipe, error)) {
        service_close(service);
        free(server);
        return NULL;
    }

    session_begin(&server->session, service, wake, 0, "this process", NOW_US);
    return server;
}

void local_server_close(struct local_server *server) {
    if (!server)
        return;
    session_end(&server->session);
    producer_destroy(server->producer);
    service_close(&server->service);
    free(server->threads);
    free(server);
}

void local_server_receive(struct local_server *server, const uint8_t *bytes, size_t size) {
    struct error error;
    if (!server->has_spawn && !service_find_spawn(&server->service, &error))
        local_server_fail(server, error.text);
    server->has_spawn = true;

    if (!server->has_failed)
        session_receive(&server->session, bytes, size, NOW_US);
}

bool local_server_respond(struct local_server *server, struct buffer *output, struct error *error) {
    size_t size_before = output->size;
    while (!server->has_failed && server->is_awake && output->size == size_before) {
        server->is_awake = false;
        session_respond(&server->session, output, NOW_US);
        if (output->failed)
            local_server_fail(server, OUT_OF_MEMORY);
    }
    return !server->has_failed || FAIL(error, "%s", server->error.text);
}

bool local_server_work(struct local_server *server) {
    struct service *service = &server->service;
    struct product *product = server->has_failed ? NULL : supply_take(service->supply, false);
    if (!product)
        return false;

    if (!server->producer)
        server->producer = producer_create(&service->world, (struct document_maker){0});
    if (server->producer && producer_make(server->producer, product)) {
        supply_finish(service->supply, product);
        supply_deliver(service->supply);
    } else {
        local_server_fail(server, OUT_OF_MEMORY);
    }
    return true;
}
