#include "server/http/exchange.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "common/basics.h"

const char *after_prefix(const char *prefix, const char *text) {
    size_t size = strlen(prefix);
    return text && strncasecmp(text, prefix, size) == 0 ? text + size : NULL;
}

const char *media_type(const char *name) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".wasm", "application/wasm"},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(TYPES); i++)
        if (strcmp(extension, TYPES[i][0]) == 0)
            return TYPES[i][1];
    return "application/octet-stream";
}

const char *exchange_header(const struct http_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_argument(const struct http_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
}

struct token_search {
    const char *name, *token;
    bool found;
};

static enum MHD_Result search_header(void *context, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    struct token_search *search = context;
    search->found |= strcasecmp(name, search->name) == 0 && header_lists(value, search->token);
    return MHD_YES;
}

bool exchange_lists(const struct http_exchange *exchange, const char *name, const char *token) {
    struct token_search search = {name, token, false};
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, search_header, &search);
    return search.found;
}

const struct sockaddr_in6 *exchange_source(const struct http_exchange *exchange) {
    return (const void *)MHD_get_connection_info(exchange->connection,
                                                 MHD_CONNECTION_INFO_CLIENT_ADDRESS)
        ->client_addr;
}

static bool has_body(const struct http_exchange *exchange) {
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return (length && length[strspn(length, "0")]) ||
           exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

void exchange_begin(struct http_exchange *exchange, const char *method, const char *target,
                    const char *version) {
    const char *authority = after_prefix("http://", target);
    exchange->authority = authority ? authority : after_prefix("https://", target);
    const char *path = exchange->authority ? strchr(exchange->authority, '/') : target;
    exchange->path = path ? path : "/";
    exchange->method = method;
    exchange->version = version;

    if (has_body(exchange))
        reply_refusal(exchange, REFUSED_HTTP_BODY, MHD_HTTP_CONTENT_TOO_LARGE,
                      "no route takes a request body");
}

const struct product *exchange_fetch(struct http_exchange *exchange, struct order order) {
    struct service *service = exchange->service;
    struct ticket *ticket = &exchange->ticket;
    if (!ticket->product) {
        if (!supply_order(service->supply, exchange->customer, ticket, order))
            fatal(OUT_OF_MEMORY);
        exchange->was_cached = ticket->ready;
        status_count_lookup(&service->status, ticket->ready);
    }
    if (ticket->ready && ticket->product->failed)
        reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR, "%s", ticket->product->bytes);
    return ticket->ready && !ticket->product->failed ? ticket->product : NULL;
}

void reply_json(struct http_exchange *exchange, cJSON *value) {
    char *text = or_exit(cJSON_PrintUnformatted(value));
    cJSON_Delete(value);
    size_t size = strlen(text);
    text[size++] = '\n';
    free(exchange->reply.allocation);
    exchange->reply = (struct http_reply){.status = MHD_HTTP_OK,
                                          .type = "application/json",
                                          .bytes = text,
                                          .size = size,
                                          .allocation = text};
}

void reply_error(struct http_exchange *exchange, unsigned status, const char *format, ...) {
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&error, format, arguments);
    va_end(arguments);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "error", error.text);
    reply_json(exchange, body);
    exchange->reply.status = status;
}

void reply_refusal(struct http_exchange *exchange, enum refusal refusal, unsigned status,
                   const char *message) {
    exchange->service->status.refused[refusal]++;
    supply_withdraw(exchange->service->supply, &exchange->ticket);
    reply_error(exchange, status, "%s", message);
}

void reply_cacheable(struct http_exchange *exchange, const char *type, const void *bytes,
                     size_t size, uint64_t checksum, const char *cache_control) {
    struct http_reply *reply = &exchange->reply;
    *reply = (struct http_reply){.status = MHD_HTTP_OK,
                                 .type = type,
                                 .bytes = bytes,
                                 .size = size,
                                 .cache_control = cache_control};
    snprintf(reply->etag, sizeof reply->etag, "\"" ID_FORMAT "\"", checksum);
    // libmicrohttpd leaves the body out of a 304, and gives its length as the standard asks.
    const char *held = exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH);
    if (held && (strstr(held, reply->etag) || strcmp(held, "*") == 0))
        reply->status = MHD_HTTP_NOT_MODIFIED;
}

void reply_embedded(struct http_exchange *exchange, const char *type,
                    const struct embedded_file *file, const char *cache_control) {
    reply_cacheable(exchange, type, file->bytes, file->size, XXH3_64bits(file->bytes, file->size),
                    cache_control);
    exchange->reply.is_built_in = true;
}

static void add_headers(const struct http_exchange *exchange, struct MHD_Response *response) {
    const struct http_reply *reply = &exchange->reply;
    bool public = exchange->port == PORT_PUBLIC;
    bool is_preflight = public && strcmp(exchange->method, "OPTIONS") == 0;
    bool upgrades = reply->status == MHD_HTTP_SWITCHING_PROTOCOLS;
    bool must_upgrade = reply->status == MHD_HTTP_UPGRADE_REQUIRED;
    const char *port_policy =
        public ? NULL : "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

    const char *headers[][2] = {
        {"Content-Type", reply->type},
        {"Cache-Control", reply->cache_control ? reply->cache_control : "no-store"},
        {"ETag", *reply->etag ? reply->etag : NULL},
        {"Content-Encoding", reply->coding},
        {"Vary", reply->vary},
        {"Location", reply->location},
        {"Allow", reply->allow},
        {"Upgrade", upgrades || must_upgrade ? "websocket" : NULL},
        {"Sec-WebSocket-Accept", upgrades ? reply->accept.text : NULL},
        {"Sec-WebSocket-Version", must_upgrade ? WEBSOCKET_VERSION : NULL},
        {"WWW-Authenticate", reply->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {"X-Content-Type-Options", "nosniff"},
        {"Access-Control-Allow-Origin", public ? "*" : NULL},
        {"Access-Control-Expose-Headers", public ? "ETag, Retry-After" : NULL},
        {"Access-Control-Allow-Methods", is_preflight ? reply->allow : NULL},
        {"Access-Control-Allow-Headers", is_preflight ? "*" : NULL},
        {"Access-Control-Max-Age", is_preflight ? "86400" : NULL},
        {"Content-Security-Policy", reply->policy ? reply->policy : port_policy},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
}

size_t exchange_body_size(const struct http_exchange *exchange) {
    const struct http_reply *reply = &exchange->reply;
    bool is_sent = reply->status != MHD_HTTP_NOT_MODIFIED && strcmp(exchange->method, "HEAD") != 0;
    return is_sent ? reply->size : 0;
}

enum MHD_Result exchange_send(struct http_exchange *exchange, MHD_UpgradeHandler on_upgraded) {
    const struct http_reply *reply = &exchange->reply;
    struct status *status = &exchange->service->status;
    status->http_requests++;
    status->http_bytes_sent += exchange_body_size(exchange);

    struct MHD_Response *response =
        or_exit(reply->status == MHD_HTTP_SWITCHING_PROTOCOLS
                    ? MHD_create_response_for_upgrade(on_upgraded, NULL)
                    : MHD_create_response_from_buffer(reply->size, (void *)reply->bytes,
                                                      MHD_RESPMEM_PERSISTENT));
    add_headers(exchange, response);
    enum MHD_Result result = MHD_queue_response(exchange->connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

void exchange_reset(struct http_exchange *exchange) {
    supply_withdraw(exchange->service->supply, &exchange->ticket);
    free(exchange->reply.allocation);
    exchange->reply = (struct http_reply){0};
}
