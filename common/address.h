// Network addresses as people type them.
#pragma once

#include <stdint.h>

#include "common/error.h"

struct address {
    char host[256]; // a name, or an IPv4 or IPv6 address without brackets
    uint16_t port;
};

// Takes HOST, HOST:PORT, [IPV6], [IPV6]:PORT or a bare IPV6. Looks no name up.
bool address_parse(const char *text, uint16_t default_port, struct address *address,
                   struct error *error);

struct address_text {
    char text[sizeof(struct address) + sizeof "[]:65535"];
};

// HOST:PORT, as address_parse takes it: printf("%s", address_format(&address).text)
struct address_text address_format(const struct address *address);
