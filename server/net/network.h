// IP addresses and prefixes, with no I/O. IPv4 is held as IPv4-mapped IPv6, so that a caller is the
// same whichever kind of socket it came through.
#pragma once

#include <netinet/in.h>
#include <stddef.h>

#include "common/error.h"

#define LIST_SEPARATORS ", \t\r\n"

enum { MAX_NETWORKS = 32 };

struct network {
    struct in6_addr prefix; // the other bits are 0
    int bits;
};

struct network_list {
    struct network networks[MAX_NETWORKS];
    int count;
};

// From 4 or 16 bytes in network order.
struct in6_addr ip_from_bytes(const void *bytes, size_t size);

// What counts as one address when things are shared: in IPv6 the /64, which is any one host's.
struct network network_of_host(struct in6_addr ip);

// Takes "10.0.0.2, fd00::/8" and the like, or "off".
bool network_list_parse(const char *text, struct network_list *list, struct error *error);
bool network_list_holds(const struct network_list *list, struct in6_addr ip);
