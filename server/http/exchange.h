// One request and its reply, as the routes see them.
#pragma once

#include <cjson/cJSON.h>
#include <microhttpd.h>

#include "common/embedded.h"
#include "server/http/handshake.h"
#include "server/net/peers.h"
#include "server/service.h"

#define CACHE_FOR_EVER "public, max-age=31536000, immutable"

struct http_reply {
    unsigned status; // 0 while the exchange waits for the supply
    const char *type;
    const void *bytes;
    size_t size;
    bool is_built_in;          // the bytes last as long as the server, and take no memory
    void *allocation;          // freed once the reply is sent
    const char *cache_control; // NULL forbids storing it
    const char *allow;         // with a 405, or for OPTIONS
    const char *coding, *vary, *location;
    const char *policy; // in place of the port's Content-Security-Policy
    char etag[sizeof "\"0123456789abcdef\""];
    struct websocket_accept accept; // with a 101
};

struct http_exchange {
    struct service *service;
    enum http_port port;
    struct MHD_Connection *connection;
    const char *method, *path, *version;
    const char *authority; // of a target in absolute form, or NULL; it ends at a '/' or a zero
    const char *rest;      // of the path, after the route's prefix
    struct customer *customer;
    struct ticket ticket;
    bool was_cached;
    struct http_reply reply;
};

// What follows the prefix, in any letter case, or NULL. The text may be NULL.
const char *after_prefix(const char *prefix, const char *text);

// By the name's extension.
const char *media_type(const char *name);

// Once the headers have come. Sets the reply if it must not wait for the rest.
void exchange_begin(struct http_exchange *exchange, const char *method, const char *target,
                    const char *version);

// NULL if the request has none of that name.
const char *exchange_header(const struct http_exchange *exchange, const char *name);
const char *exchange_argument(const struct http_exchange *exchange, const char *name);

// Whether any of the headers of that name lists the token.
bool exchange_lists(const struct http_exchange *exchange, const char *name, const char *token);

// The caller's address, as a proxy gave it if one did.
const struct sockaddr_in6 *exchange_source(const struct http_exchange *exchange);

// NULL if it is not ready, or could not be made: then the route returns at once. It is called again
// when the product is ready, which lasts until the reply is sent.
const struct product *exchange_fetch(struct http_exchange *exchange, struct order order);

// Takes over the value.
void reply_json(struct http_exchange *exchange, cJSON *value);
// Never put the request's own text into the message: it need not even be UTF-8.
void reply_error(struct http_exchange *exchange, unsigned status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// An error that is counted in the metrics.
void reply_refusal(struct http_exchange *exchange, enum refusal refusal, unsigned status,
                   const char *message);
// The bytes outlast the exchange. Answers 304 if the client has them.
void reply_cacheable(struct http_exchange *exchange, const char *type, const void *bytes,
                     size_t size, uint64_t checksum, const char *cache_control);
void reply_embedded(struct http_exchange *exchange, const char *type,
                    const struct embedded_file *file, const char *cache_control);

// What will be sent after the reply's headers.
size_t exchange_body_size(const struct http_exchange *exchange);
// Hands the reply to libmicrohttpd, which calls `on_upgraded` once it has sent a 101.
enum MHD_Result exchange_send(struct http_exchange *exchange, MHD_UpgradeHandler on_upgraded);
// Frees what the exchange holds, and readies it for the connection's next request.
void exchange_reset(struct http_exchange *exchange);
