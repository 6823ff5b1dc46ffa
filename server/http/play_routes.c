// The routes of the browser client: its files, and the stream as a WebSocket.
#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "server/http/access.h"
#include "server/http/play.h"
#include "server/http/routes.h"

#define PLAY_PAGE "play.html"
#define PLAY_POLICY                                                                          \
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; " \
    "base-uri 'none'; frame-ancestors 'self'"

// The better first. Browsers offer Brotli only over TLS and on loopback.
static const struct content_coding {
    const char *name, *suffix;
} CODINGS[] = {{"br", ".br"}, {"gzip", ".gz"}};

// play.sh leaves out a compressed copy that would gain little.
static const char *choose_coding(const struct http_exchange *exchange,
                                 const struct embedded_file **file) {
    for (size_t i = 0; i < COUNT_OF(CODINGS); i++) {
        char name[FILENAME_MAX];
        snprintf(name, sizeof name, "%s%s", (*file)->name, CODINGS[i].suffix);
        const struct embedded_file *copy = embedded_find(embedded_play, name);
        if (copy && exchange_lists(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING, CODINGS[i].name)) {
            *file = copy;
            return CODINGS[i].name;
        }
    }
    return NULL;
}

static void reply_play_file(struct http_exchange *exchange, const struct embedded_file *file,
                            const char *cache_control) {
    const char *type = media_type(file->name);
    const char *coding = choose_coding(exchange, &file);
    reply_embedded(exchange, type, file, cache_control);
    exchange->reply.coding = coding;
    exchange->reply.vary = MHD_HTTP_HEADER_ACCEPT_ENCODING;
    exchange->reply.policy = PLAY_POLICY;
}

void get_play(struct http_exchange *exchange) {
    const struct embedded_file *page = embedded_find(embedded_play, PLAY_PAGE);
    if (page)
        reply_play_file(exchange, page, "no-cache");
    else
        reply_error(exchange, MHD_HTTP_NOT_FOUND,
                    "this server was built without the browser client; to get it, run `make web` "
                    "in Sprawl's source, and start the server again");
}

void get_play_file(struct http_exchange *exchange) {
    const struct embedded_file *file = embedded_find(embedded_play, exchange->rest);
    // The page is only at /play, where its relative links lead to the right places.
    if (!*exchange->rest || after_prefix(PLAY_PAGE, exchange->rest))
        exchange->reply = (struct http_reply){.status = MHD_HTTP_FOUND, .location = "../play"};
    else if (file)
        reply_play_file(exchange, file, CACHE_FOR_EVER);
    else
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "the browser client has no such file");
}

static bool asks_for_websocket(const struct http_exchange *exchange) {
    return strcmp(exchange->method, MHD_HTTP_METHOD_GET) == 0 &&
           strcmp(exchange->version, MHD_HTTP_VERSION_1_1) == 0 &&
           exchange_lists(exchange, MHD_HTTP_HEADER_CONNECTION, "upgrade") &&
           exchange_lists(exchange, MHD_HTTP_HEADER_UPGRADE, "websocket") &&
           exchange_lists(exchange, MHD_HTTP_HEADER_SEC_WEBSOCKET_VERSION, WEBSOCKET_VERSION);
}

void get_stream(struct http_exchange *exchange) {
    if (!access_allows_page(exchange))
        return;

    const char *key = exchange_header(exchange, MHD_HTTP_HEADER_SEC_WEBSOCKET_KEY);
    if (!asks_for_websocket(exchange))
        reply_error(exchange, MHD_HTTP_UPGRADE_REQUIRED,
                    "this route is a WebSocket of version " WEBSOCKET_VERSION
                    ", over HTTP/1.1; a proxy must pass on Upgrade and Connection");
    else if (!websocket_accept_key(key, &exchange->reply.accept))
        reply_error(exchange, MHD_HTTP_BAD_REQUEST, "Sec-WebSocket-Key must be 16 bytes in base64");
    else if (exchange->service->status.draining)
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is draining");
    else
        exchange->reply.status = MHD_HTTP_SWITCHING_PROTOCOLS;
}
