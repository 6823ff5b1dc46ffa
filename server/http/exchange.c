#include "server/http/exchange.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"

const char *after_prefix(const char *prefix, const char *text) {
    size_t size = strlen(prefix);
    return text && strncasecmp(text, prefix, size) == 0 ? text + size : NULL;
}

const char *exchange_header(const struct http_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_argument(const struct http_exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
}

static bool has_body(const struct http_exchange *exchange) {
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return (length && length[strspn(length, "0")]) ||
           exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

void exchange_begin(struct http_exchange *exchange, const char *method, const char *target) {
    const char *authority = after_prefix("http://", target);
    exchange->authority = authority ? authority : after_prefix("https://", target);
    const char *path = exchange->authority ? strchr(exchange->authority, '/') : target;
    exchange->path = path ? path : "/";
    exchange->method = method;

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
    char *text = or_abort(cJSON_PrintUnformatted(value));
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

static void add_headers(const struct http_exchange *exchange, struct MHD_Response *response) {
    const struct http_reply *reply = &exchange->reply;
    bool public = exchange->port == PORT_PUBLIC;
    bool is_preflight = public && strcmp(exchange->method, "OPTIONS") == 0;
    const char *headers[][2] = {
        {"Content-Type", reply->type},
        {"Cache-Control", reply->cache_control ? reply->cache_control : "no-store"},
        {"ETag", *reply->etag ? reply->etag : NULL},
        {"Allow", reply->allow},
        {"WWW-Authenticate", reply->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {"X-Content-Type-Options", "nosniff"},
        {"Access-Control-Allow-Origin", public ? "*" : NULL},
        {"Access-Control-Expose-Headers", public ? "ETag, Retry-After" : NULL},
        {"Access-Control-Allow-Methods", is_preflight ? reply->allow : NULL},
        {"Access-Control-Allow-Headers", is_preflight ? "*" : NULL},
        {"Access-Control-Max-Age", is_preflight ? "86400" : NULL},
        {"Content-Security-Policy",
         public ? NULL : "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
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

enum MHD_Result exchange_send(struct http_exchange *exchange) {
    const struct http_reply *reply = &exchange->reply;
    struct status *status = &exchange->service->status;
    status->http_requests++;
    status->http_bytes_sent += exchange_body_size(exchange);

    struct MHD_Response *response = or_abort(
        MHD_create_response_from_buffer(reply->size, (void *)reply->bytes, MHD_RESPMEM_PERSISTENT));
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
