// The routes about the running server.
#include <string.h>

#include "common/basics.h"
#include "server/http/json.h"
#include "server/http/routes.h"

// More would hold up the event loop for longer than a few milliseconds.
enum { CLIENTS_A_PAGE = 1000 };

static void add_percentiles(cJSON *object, const char *name, const struct histogram *histogram) {
    cJSON *percentiles = cJSON_AddObjectToObject(object, name);
    json_add_integer(percentiles, "p50", histogram_percentile(histogram, 50));
    json_add_integer(percentiles, "p99", histogram_percentile(histogram, 99));
}

static void add_seconds_since(cJSON *object, const char *name, uint64_t then_us) {
    json_add_integer(object, name, (monotonic_us() - then_us) / US_A_SECOND);
}

static void describe_chunks(cJSON *chunks, const struct status *status) {
    json_add_integer(chunks, "generated", status->generate_us.count);
    json_add_integer(chunks, "sent", status->chunks_sent);
    json_add_integer(chunks, "cancelled", status->chunks_cancelled);
    json_add_integer(chunks, "queued", status->chunks_queued);
    cJSON *by_level = cJSON_AddArrayToObject(chunks, "by_level");
    for (int level = 0; level <= MAX_LEVEL; level++)
        cJSON_AddItemToArray(by_level, json_integer(status->chunks_generated[level]));
    add_percentiles(chunks, "generate_us", &status->generate_us);
    add_percentiles(chunks, "latency_us", &status->latency_us);
}

void get_stats(struct http_exchange *exchange) {
    const struct options *options = &exchange->service->options;
    const struct status *status = &exchange->service->status;
    cJSON *stats = cJSON_CreateObject();
    json_add_id(stats, "world", exchange->service->world.id);
    add_seconds_since(stats, "uptime_s", status->started_us);
    cJSON_AddBoolToObject(stats, "draining", status->draining);
    describe_chunks(cJSON_AddObjectToObject(stats, "chunks"), status);

    cJSON *cache = cJSON_AddObjectToObject(stats, "cache");
    json_add_integer(cache, "hits", status->cache_hits);
    json_add_integer(cache, "misses", status->cache_misses);
    json_add_integer(cache, "evictions", status->cache_evictions);
    json_add_integer(cache, "bytes", status->cache_bytes);
    json_add_integer(cache, "limit_bytes", cache_limit_bytes(options));

    cJSON *clients = cJSON_AddObjectToObject(stats, "clients");
    json_add_integer(clients, "connected", status->client_count);
    json_add_integer(clients, "limit", options->max_clients);

    cJSON *net = cJSON_AddObjectToObject(stats, "net");
    cJSON_AddStringToObject(net, "stream", address_format(&options->listen).text);
    json_add_integer(net, "bytes_sent", status->bytes_sent);
    json_add_integer(net, "bytes_received", status->bytes_received);
    json_add_integer(net, "http_requests", status->http_requests);
    json_add_integer(net, "http_bytes_sent", status->http_bytes_sent);

    cJSON *refused = cJSON_AddObjectToObject(stats, "refused");
    for (enum refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++)
        json_add_integer(refused, refusal_name(refusal), status->refused[refusal]);
    reply_json(exchange, stats);
}

static cJSON *describe_client(const struct client_record *client) {
    cJSON *object = cJSON_CreateObject();
    json_add_id(object, "id", client->id);
    cJSON_AddStringToObject(object, "address", client->address);
    add_seconds_since(object, "connected_s", client->joined_us);
    json_add_point(object, "position", client->has_position ? client->position.at : NULL);
    json_add_integer(object, "yaw", client->position.yaw);
    json_add_integer(object, "chunks_sent", client->chunks_sent);
    json_add_integer(object, "bytes_sent", client->bytes_sent);
    json_add_integer(object, "bytes_received", client->bytes_received);
    json_add_integer(object, "open_requests", client->open_requests);
    return object;
}

void get_clients(struct http_exchange *exchange) {
    const struct status *status = &exchange->service->status;
    const char *text = exchange_argument(exchange, "offset");
    int offset = 0;
    struct error error;
    if (text &&
        !flag_read_integer(&(struct flag){.target = &offset, .max = INT32_MAX}, text, &error)) {
        reply_error(exchange, MHD_HTTP_BAD_REQUEST, "offset: %s", error.text);
        return;
    }

    cJSON *page = cJSON_CreateObject();
    json_add_integer(page, "total", status->client_count);
    cJSON *clients = cJSON_AddArrayToObject(page, "clients");
    const struct client_record *client = TAILQ_FIRST(&status->clients);
    for (int i = -offset; client && i < CLIENTS_A_PAGE; i++, client = TAILQ_NEXT(client, link))
        if (i >= 0)
            cJSON_AddItemToArray(clients, describe_client(client));
    reply_json(exchange, page);
}

void delete_client(struct http_exchange *exchange) {
    uint64_t id;
    struct client_record *client;
    if (id_parse(exchange->rest, &id))
        TAILQ_FOREACH (client, &exchange->service->status.clients, link)
            if (client->id == id) {
                reply_json(exchange, describe_client(client));
                client->remove(client);
                return;
            }
    reply_error(exchange, MHD_HTTP_NOT_FOUND, "no connected client has this id");
}

void get_dashboard(struct http_exchange *exchange) {
    // The page is only at the root, where its relative links lead to the right places.
    const struct embedded_file *page = embedded_find(embedded_dashboard, "index.html");
    bool is_root = strcmp(exchange->path, "/") == 0;
    const struct embedded_file *file =
        is_root ? page : embedded_find(embedded_dashboard, exchange->rest);
    if (file && (is_root || file != page))
        reply_embedded(exchange, media_type(file->name), file, "no-cache");
    else
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "the dashboard has no such file");
}
