#include "server/http/access.h"

#include <stdio.h>
#include <string.h>

#include "server/net/sockets.h"

// Takes the same time wherever the first difference lies.
static bool is_secret(const char *guess, const char *secret) {
    size_t size = strlen(secret);
    if (strlen(guess) != size)
        return false;
    volatile unsigned char difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= (unsigned char)(guess[i] ^ secret[i]);
    return difference == 0;
}

static bool bears_token(const struct http_exchange *exchange, const char *token) {
    const char *given =
        after_prefix("Bearer ", exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION));
    return given && is_secret(given + strspn(given, " "), token);
}

// Empty if the text is NULL.
static struct address_text host_before(const char *ends, const char *text) {
    struct address_text host = {""};
    if (text)
        snprintf(host.text, sizeof host.text, "%.*s", (int)strcspn(text, ends), text);
    return host;
}

// A target in absolute form overrides the Host header.
static struct address_text host_of(const struct http_exchange *exchange) {
    return host_before("/", exchange->authority ? exchange->authority
                                                : exchange_header(exchange, MHD_HTTP_HEADER_HOST));
}

// Another name means that some site has pointed its own at 127.0.0.1. Any port will do, for
// tunnels.
static bool names_loopback(const char *host) {
    struct address address;
    return !*host ||
           (address_parse(host, 0, &address, &(struct error){0}) && host_is_loopback(address.host));
}

static bool comes_from_another_site(const struct http_exchange *exchange, const char *host,
                                    enum route_audience audience) {
    const char *text = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    struct web_origin origin;
    if (text)
        return !origin_parse(text, strlen(text), &origin) || origin.is_https ||
               !origin_has_host(&origin, host);

    // Images and links carry no Origin. A link to the dashboard is harmless.
    const char *site = exchange_header(exchange, "Sec-Fetch-Site");
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 &&
           audience != FOR_ADMIN_PORT;
}

static bool refuse(struct http_exchange *exchange, unsigned status, const char *message) {
    reply_refusal(exchange, REFUSED_HTTP_ACCESS, status, message);
    return false;
}

bool access_allows(struct http_exchange *exchange, enum route_audience audience) {
    const struct service *service = exchange->service;
    if (exchange->port == PORT_PUBLIC || bears_token(exchange, service->options.admin_token))
        return true;

    bool figures_are_open = service->made_token && host_is_loopback(service->options.admin.host);
    struct address_text named = host_of(exchange);
    const char *host = named.text;
    if (figures_are_open && !names_loopback(host))
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "without SPRAWL_ADMIN_TOKEN, Host must be localhost or a loopback address");
    if (figures_are_open && audience != FOR_PLAYERS &&
        comes_from_another_site(exchange, host, audience))
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "the admin port does not answer another site's page");

    if (audience == FOR_OPERATOR || (audience == FOR_MONITORING && !figures_are_open))
        return refuse(exchange, MHD_HTTP_UNAUTHORIZED,
                      "this route needs the admin token, as Authorization: Bearer TOKEN");
    return true;
}

// A page cannot add headers to a WebSocket's handshake, so whoever sent these is a proxy.
static bool came_through_proxy(const struct http_exchange *exchange) {
    struct address source = socket_address((const struct sockaddr *)exchange_source(exchange));
    return !host_is_loopback(source.host) || exchange_header(exchange, "X-Forwarded-For") ||
           exchange_header(exchange, "X-Forwarded-Host") || exchange_header(exchange, "Forwarded");
}

// A site that points its own name at 127.0.0.1 has the same Origin and Host, as our own page has.
// It cannot do that over TLS, which only a proxy speaks.
static bool is_rebound(const struct http_exchange *exchange, const struct web_origin *origin) {
    const struct options *options = &exchange->service->options;
    const struct address *port = exchange->port == PORT_ADMIN ? &options->admin : &options->http;
    const char *name = origin->address.host;
    return host_is_loopback(port->host) && !origin->is_https && !host_is_loopback(name) &&
           !host_is_numeric(name) && !came_through_proxy(exchange);
}

static bool is_our_page(const struct http_exchange *exchange, const struct web_origin *origin) {
    const char *forwarded = exchange_header(exchange, "X-Forwarded-Host");
    return (origin_has_host(origin, host_of(exchange).text) ||
            origin_has_host(origin, host_before(",", forwarded).text)) &&
           !is_rebound(exchange, origin);
}

bool access_allows_page(struct http_exchange *exchange) {
    const struct web_origin_list *allowed = &exchange->service->options.origins;
    const char *text = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN); // only browsers send it
    struct web_origin origin;
    if (!text || allowed->holds_all ||
        (origin_parse(text, strlen(text), &origin) &&
         (origin_list_names(allowed, &origin) || is_our_page(exchange, &origin))))
        return true;

    // A browser keeps the reply from the page, so the operator must hear of it.
    log_event(&exchange->service->status.log, "refused a page of %.100s: it is not in --origins",
              text);
    return refuse(exchange, MHD_HTTP_FORBIDDEN,
                  "another site's page may open the stream only if --origins names it");
}
