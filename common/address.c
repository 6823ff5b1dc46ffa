#include "common/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_:%" DIGITS

static bool parse_port(const char *text, uint16_t *port) {
    unsigned long number = strtoul(text, NULL, 10);
    *port = (uint16_t)number;
    return *text && text[strspn(text, DIGITS)] == '\0' && number <= UINT16_MAX;
}

bool address_parse(const char *text, uint16_t default_port, struct address *address,
                   struct error *error) {
    bool bracketed = text[0] == '[';
    bool has_one_colon = strchr(text, ':') == strrchr(text, ':');
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : has_one_colon ? ":" : "");
    bool closed = host[length] == ']';
    const char *rest = host + length + closed;

    if (length == 0 || length >= sizeof address->host || strspn(host, HOST_CHARACTERS) < length ||
        bracketed != closed || (*rest && *rest != ':'))
        return FAIL(error, "'%.300s' is not HOST or HOST:PORT, such as 127.0.0.1:%u", text,
                    default_port);

    *address = (struct address){.port = default_port};
    memcpy(address->host, host, length);
    return !*rest || parse_port(rest + 1, &address->port) ||
           FAIL(error, "the port in '%.300s' is not a number from 0 to 65535", text);
}

struct address_text address_format(const struct address *address) {
    struct address_text result;
    snprintf(result.text, sizeof result.text, strchr(address->host, ':') ? "[%s]:%u" : "%s:%u",
             address->host, address->port);
    return result;
}
