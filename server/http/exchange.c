#include "server/http/exchange.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/basics.h"

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

const char *exchange_argument(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, name);
}

const struct product *exchange_fetch(struct exchange *exchange, struct order order) {
    struct service *service = exchange->service;
    struct ticket *ticket = &exchange->ticket;
    if (!ticket->product) {
        supply_order(service->supply, exchange->customer, ticket, order);
        exchange->was_cached = ticket->ready;
        status_count_lookup(&service->status, ticket->ready);
    }
    if (ticket->ready && ticket->product->failed)
        reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR, "%s", ticket->product->bytes);
    return ticket->ready && !ticket->product->failed ? ticket->product : NULL;
}

void reply_json(struct exchange *exchange, cJSON *value) {
    char *text = or_abort(cJSON_PrintUnformatted(value));
    cJSON_Delete(value);
    size_t size = strlen(text);
    text[size++] = '\n';
    free(exchange->reply.allocation);
    exchange->reply = (struct reply){.status = MHD_HTTP_OK,
                                     .type = "application/json",
                                     .bytes = text,
                                     .size = size,
                                     .allocation = text};
}

void reply_error(struct exchange *exchange, unsigned status, const char *format, ...) {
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

void reply_refusal(struct exchange *exchange, enum refusal refusal, unsigned status,
                   const char *message) {
    exchange->service->status.refused[refusal]++;
    supply_withdraw(exchange->service->supply, &exchange->ticket);
    reply_error(exchange, status, "%s", message);
}

void reply_cacheable(struct exchange *exchange, const char *type, const void *bytes, size_t size,
                     uint64_t checksum, const char *cache_control) {
    struct reply *reply = &exchange->reply;
    *reply = (struct reply){.status = MHD_HTTP_OK,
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

static void add_headers(const struct exchange *exchange, struct MHD_Response *response) {
    const struct reply *reply = &exchange->reply;
    bool public = exchange->port == PORT_PUBLIC;
    const char *headers[][2] = {
        {"Content-Type", reply->type},
        {"Cache-Control", reply->cache_control ? reply->cache_control : "no-store"},
        {"ETag", *reply->etag ? reply->etag : NULL},
        {"Allow", reply->allow},
        {"WWW-Authenticate", reply->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", reply->status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
        {"X-Content-Type-Options", "nosniff"},
        {"Access-Control-Allow-Origin", public ? "*" : NULL},
        {"Content-Security-Policy",
         public ? NULL : "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
}

enum MHD_Result exchange_send(struct exchange *exchange) {
    const struct reply *reply = &exchange->reply;
    struct status *status = &exchange->service->status;
    status->http_requests++;
    if (reply->status != MHD_HTTP_NOT_MODIFIED && strcmp(exchange->method, "HEAD") != 0)
        status->http_bytes_sent += reply->size;

    struct MHD_Response *response = or_abort(
        MHD_create_response_from_buffer(reply->size, (void *)reply->bytes, MHD_RESPMEM_PERSISTENT));
    add_headers(exchange, response);
    enum MHD_Result result = MHD_queue_response(exchange->connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

void exchange_reset(struct exchange *exchange) {
    supply_withdraw(exchange->service->supply, &exchange->ticket);
    free(exchange->reply.allocation);
    exchange->reply = (struct reply){0};
}
