#include "server/http/routes.h"

#include <string.h>

#include "common/basics.h"
#include "server/http/access.h"

static const struct http_route {
    const char *methods;
    const char *path; // a final '*' stands for anything
    enum route_audience audience;
    route_handler *handler;
} ROUTES[] = {
    {"GET, HEAD", "/healthz", FOR_EVERYONE, get_health},
    {"GET, HEAD", "/v1/world", FOR_EVERYONE, get_world},
    {"GET, HEAD", "/v1/chunks/*", FOR_EVERYONE, get_chunk},
    {"GET, HEAD", "/v1/packs/*", FOR_EVERYONE, get_pack},
    {"GET, HEAD", "/v1/locate", FOR_EVERYONE, get_location},
    {"GET, HEAD", "/v1/places", FOR_EVERYONE, get_places},
    {"GET, HEAD", "/v1/stream", FOR_PLAYERS, get_stream},
    {"GET, HEAD", "/play", FOR_PLAYERS, get_play},
    {"GET, HEAD", "/play/*", FOR_PLAYERS, get_play_file},
    {"GET, HEAD", "/v1/stats", FOR_MONITORING, get_stats},
    {"GET, HEAD", "/v1/stats/chunks/*", FOR_MONITORING, get_chunk_stats},
    {"GET, HEAD", "/v1/clients", FOR_OPERATOR, get_clients},
    {"DELETE", "/v1/clients/*", FOR_OPERATOR, delete_client},
    {"GET, HEAD", "/metrics", FOR_MONITORING, get_metrics},
    {"GET, HEAD", "/", FOR_ADMIN_PORT, get_dashboard},
    {"GET, HEAD", "/dashboard/*", FOR_ADMIN_PORT, get_dashboard},
};

static const struct http_route *find_route(struct http_exchange *exchange) {
    for (const struct http_route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++) {
        size_t fixed = strcspn(route->path, "*");
        if (strncmp(exchange->path, route->path, fixed) == 0 &&
            (route->path[fixed] || !exchange->path[fixed]) &&
            (route->audience <= FOR_PLAYERS || exchange->port == PORT_ADMIN)) {
            exchange->rest = exchange->path + fixed;
            return route;
        }
    }
    return NULL;
}

static bool takes_method(const struct http_route *route, const char *method) {
    bool reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    return strcmp(route->methods, reads ? "GET, HEAD" : method) == 0;
}

void route(struct http_exchange *exchange) {
    const struct http_route *found = find_route(exchange);
    if (!access_allows(exchange, found ? found->audience : FOR_EVERYONE))
        return;
    if (!found) {
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "this port has no such route");
    } else if (strcmp(exchange->method, "OPTIONS") == 0) {
        exchange->reply =
            (struct http_reply){.status = MHD_HTTP_NO_CONTENT, .allow = found->methods};
    } else if (!takes_method(found, exchange->method)) {
        reply_error(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "this route takes %s", found->methods);
        exchange->reply.allow = found->methods;
    } else {
        found->handler(exchange);
    }
}
