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

// A target in absolute form overrides the Host header. Empty if there is neither.
static struct address_text host_of(const struct http_exchange *exchange) {
    struct address_text host = {""};
    const char *text =
        exchange->authority ? exchange->authority : exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    if (text)
        snprintf(host.text, sizeof host.text, "%.*s", (int)strcspn(text, "/"), text);
    return host;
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
    const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    if (origin) {
        const char *origin_host = after_prefix("http://", origin);
        return !origin_host || strcasecmp(origin_host, host) != 0;
    }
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
    if (figures_are_open && comes_from_another_site(exchange, host, audience))
        return refuse(exchange, MHD_HTTP_FORBIDDEN,
                      "the admin port does not answer another site's page");

    if (audience == FOR_OPERATOR || (audience == FOR_MONITORING && !figures_are_open))
        return refuse(exchange, MHD_HTTP_UNAUTHORIZED,
                      "this route needs the admin token, as Authorization: Bearer TOKEN");
    return true;
}
