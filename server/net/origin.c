#include "server/net/origin.h"

#include <string.h>
#include <strings.h>

#include "server/net/network.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

static bool parse_host(const char *text, bool is_https, struct address *address) {
    return address_parse(text, is_https ? HTTPS_PORT : HTTP_PORT, address, &(struct error){0});
}

static bool is_same_address(const struct address *a, const struct address *b) {
    return a->port == b->port && strcasecmp(a->host, b->host) == 0;
}

bool origin_parse(const char *text, size_t size, struct web_origin *origin) {
    char scheme[sizeof "https://" + sizeof(struct address_text)] = "";
    if (size == 0 || size >= sizeof scheme)
        return false;
    memcpy(scheme, text, size - (text[size - 1] == '/'));

    char *separator = strstr(scheme, "://");
    if (!separator)
        return false;
    *separator = '\0';
    origin->is_https = strcasecmp(scheme, "https") == 0;
    return (origin->is_https || strcasecmp(scheme, "http") == 0) &&
           parse_host(separator + strlen("://"), origin->is_https, &origin->address);
}

bool origin_has_host(const struct web_origin *origin, const char *host) {
    struct address address;
    return parse_host(host, origin->is_https, &address) &&
           is_same_address(&address, &origin->address);
}

bool origin_list_parse(const char *text, struct web_origin_list *list, struct error *error) {
    list->count = 0;
    list->holds_all = strcmp(text, "*") == 0;
    if (list->holds_all || strcasecmp(text, "off") == 0)
        return true;

    for (size_t size; *(text += strspn(text, LIST_SEPARATORS)); text += size) {
        size = strcspn(text, LIST_SEPARATORS);
        if (list->count == MAX_ORIGINS || !origin_parse(text, size, &list->origins[list->count++]))
            return FAIL(error,
                        "expected * or up to %d origins with no path, such as "
                        "https://a.example,http://localhost:8000",
                        MAX_ORIGINS);
    }
    return true;
}

bool origin_list_names(const struct web_origin_list *list, const struct web_origin *origin) {
    for (int i = 0; i < list->count; i++)
        if (list->origins[i].is_https == origin->is_https &&
            is_same_address(&list->origins[i].address, &origin->address))
            return true;
    return false;
}
