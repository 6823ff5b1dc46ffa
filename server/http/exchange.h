// One request and its reply, as the routes see them.
#pragma once

#include <cjson/cJSON.h>
#include <microhttpd.h>

#include "server/service.h"

enum port { PORT_ADMIN, PORT_PUBLIC };

struct reply {
    unsigned status; // 0 while the exchange waits for the supply
    const char *type;
    const void *bytes;
    size_t size;
    void *allocation;          // freed once the reply is sent
    const char *cache_control; // NULL forbids storing it
    const char *allow;         // with a 405
    char etag[sizeof "\"0123456789abcdef\""];
};

struct exchange {
    struct service *service;
    enum port port;
    struct MHD_Connection *connection;
    const char *method, *path;
    const char *rest; // of the path, after the route's prefix
    struct customer *customer;
    struct ticket ticket;
    bool was_cached;
    struct reply reply;
};

// NULL if the request has none of that name.
const char *exchange_header(const struct exchange *exchange, const char *name);
const char *exchange_argument(const struct exchange *exchange, const char *name);

// NULL if it is not ready, or could not be made: then the route returns at once. It is called again
// when the product is ready, which lasts until the reply is sent.
const struct product *exchange_fetch(struct exchange *exchange, struct order order);

// Takes over the value.
void reply_json(struct exchange *exchange, cJSON *value);
// Never put the request's own text into the message: it need not even be UTF-8.
void reply_error(struct exchange *exchange, unsigned status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// An error that is counted in the metrics.
void reply_refusal(struct exchange *exchange, enum refusal refusal, unsigned status,
                   const char *message);
// The bytes outlast the exchange. Answers 304 if the client has them.
void reply_cacheable(struct exchange *exchange, const char *type, const void *bytes, size_t size,
                     uint64_t checksum, const char *cache_control);

// Hands the reply to libmicrohttpd.
enum MHD_Result exchange_send(struct exchange *exchange);
// Frees what the exchange holds, and readies it for the connection's next request.
void exchange_reset(struct exchange *exchange);
