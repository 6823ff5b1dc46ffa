#include "server/server.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "server/http/http.h"
#include "server/net/sockets.h"
#include "server/stream/stream.h"
#include "server/supply/documents.h"
#include "server/supply/workers.h"

enum { TICK_MS = 250, DRAINING_TICK_MS = 10 };

struct server {
    struct service service;
    struct reactor reactor;
    uv_timer_t tick;
    uv_async_t stop;
    atomic_int stop_count;
    uint64_t drain_until_us;
    struct workers workers;
    struct lazy_assets assets;
    struct stream_server *stream;
    struct http_server *admin, *public; // the latter may be off
};

static int listen_for(const char *option, struct address *address, struct error *error) {
    int listener = socket_listen(address, error);
    if (listener < 0)
        error_set(error, "%s; choose another address with --%s", error->text, option);
    return listener;
}

static void make_token_if_unset(struct service *service) {
    struct options *options = &service->options;
    service->made_token = !*options->admin_token;
    if (service->made_token)
        snprintf(options->admin_token, sizeof options->admin_token, ID_FORMAT ID_FORMAT,
                 id_random(), id_random());
}

// The public port opens where the stream is, unless it was set to off or to another address.
// Returns whether its number is only the default.
static bool open_to_lan(struct options *options) {
    if (host_is_loopback(options->listen.host))
        options->listen = (struct address){"0.0.0.0", options->listen.port};

    bool is_unset = !*options->http.host && options->http.port;
    if (is_unset || host_is_loopback(options->http.host))
        memcpy(options->http.host, options->listen.host, sizeof options->http.host);
    return is_unset;
}

static bool open_ports(struct server *server, struct error *error) {
    struct service *service = &server->service;
    struct options *options = &service->options;
    bool any_public_port_will_do = options->lan && open_to_lan(options);

    int listener = listen_for("listen", &options->listen, error);
    if (listener < 0)
        return false;
    server->stream = stream_open(&server->reactor, listener);

    listener = listen_for("admin", &options->admin, error);
    if (listener < 0)
        return false;
    server->admin = http_open(&server->reactor, listener, PORT_ADMIN, server->stream, error);
    if (!server->admin || !*options->http.host)
        return server->admin != NULL;

    listener = listen_for("http", &options->http, error);
    if (listener < 0 && any_public_port_will_do) {
        options->http.port = 0;
        listener = listen_for("http", &options->http, error);
    }
    if (listener < 0)
        return false;
    server->public = http_open(&server->reactor, listener, PORT_PUBLIC, server->stream, error);
    return server->public != NULL;
}

static bool has_drained(const struct server *server) {
    return stream_is_idle(server->stream) && http_is_idle(server->admin) &&
           (!server->public || http_is_idle(server->public));
}

static void on_tick(uv_timer_t *tick) {
    struct server *server = CONTAINER_OF(tick, struct server, tick);
    uint64_t now_us = monotonic_us();
    reactor_tick(&server->reactor);
    stream_tick(server->stream, now_us);
    http_tick(server->admin, now_us);
    if (server->public)
        http_tick(server->public, now_us);

    if (server->service.status.draining &&
        (has_drained(server) || now_us >= server->drain_until_us || server->stop_count > 1))
        uv_stop(&server->reactor.loop);
}

static void on_stop(uv_async_t *stop) {
    struct server *server = CONTAINER_OF(stop, struct server, stop);
    struct status *status = &server->service.status;
    if (status->draining)
        return;
    status->draining = true;
    log_make_room(&status->log);
    log_event(&status->log, "draining %" PRIu64 " clients", status->client_count);
    server->drain_until_us = monotonic_us() + seconds_to_us(server->service.options.drain_seconds);
    uv_timer_start(&server->tick, on_tick, 0, DRAINING_TICK_MS);
}

static void on_delivered(struct workers *workers) {
    if (workers->out_of_memory)
        fatal(OUT_OF_MEMORY);
}

static bool start_workers(struct server *server, struct error *error) {
    struct service *service = &server->service;
    server->workers = (struct workers){.supply = service->supply,
                                       .world = &service->world,
                                       .documents = document_maker_with(&server->assets),
                                       .delivered = on_delivered};
    return workers_start(&server->workers, &server->reactor.loop, service->options.threads, error);
}

struct server *server_create(const struct options *options, struct recipe *recipe,
                             struct error *error) {
    struct server *server = or_exit(calloc(1, sizeof *server));
    struct service *service = &server->service;
    service->options = *options;
    make_token_if_unset(service);
    if (!service_open(service, recipe, error) || !reactor_open(&server->reactor, service, error)) {
        service_close(service);
        free(server);
        return NULL;
    }

    service->status.log.print = options->quiet ? NULL : log_to_standard_error;
    lazy_assets_init(&server->assets, &service->pack);
    uv_timer_init(&server->reactor.loop, &server->tick);
    uv_async_init(&server->reactor.loop, &server->stop, on_stop);

    if (service_find_spawn(service, error) && open_ports(server, error) &&
        start_workers(server, error))
        return server;
    server_destroy(server);
    return NULL;
}

void server_run(struct server *server) {
    struct service *service = &server->service;
    const struct options *options = &service->options;
    log_event(&service->status.log,
              "serving world " ID_FORMAT " (%s, seed \"%.200s\") with %d %s workers",
              service->world.id, service->recipe->name, options->seed, options->threads,
              vector_path_name(vector_path_best()));
    uv_timer_start(&server->tick, on_tick, TICK_MS, TICK_MS);
    uv_run(&server->reactor.loop, UV_RUN_DEFAULT);
    log_make_room(&service->status.log);
    log_event(&service->status.log, "stopped after sending %" PRIu64 " chunks",
              service->status.chunks_sent);
}

void server_stop(struct server *server) {
    server->stop_count++;
    uv_async_send(&server->stop);
}

void server_destroy(struct server *server) {
    if (server->workers.supply)
        workers_stop(&server->workers);
    if (server->stream)
        stream_close(server->stream);
    if (server->admin)
        http_close(server->admin);
    if (server->public)
        http_close(server->public);
    uv_close((uv_handle_t *)&server->tick, NULL);
    uv_close((uv_handle_t *)&server->stop, NULL);
    reactor_close(&server->reactor);

    service_close(&server->service);
    lazy_assets_free(&server->assets);
    free(server->stream);
    free(server->admin);
    free(server->public);
    free(server);
}

const struct service *server_service(const struct server *server) {
    return &server->service;
}
