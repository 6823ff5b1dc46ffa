#include "server/net/network.h"

#include <arpa/inet.h>
#include <limits.h>
#include <string.h>

#include "common/basics.h"
#include "common/flags.h"

enum { IPV4_BITS = 32, IPV6_BITS = 128, HOST_PREFIX_BITS = 64 };

struct in6_addr ip_from_bytes(const void *bytes, size_t size) {
    struct in6_addr ip = {.s6_addr = {[10] = 0xff, 0xff}};
    memcpy(ip.s6_addr + sizeof ip - size, bytes, size);
    return ip;
}

static struct network network_around(struct in6_addr ip, int bits) {
    for (int bit = bits; bit < IPV6_BITS; bit++)
        ip.s6_addr[bit / CHAR_BIT] &= (uint8_t) ~(0x80 >> bit % CHAR_BIT);
    return (struct network){ip, bits};
}

struct network network_of_host(struct in6_addr ip) {
    return network_around(ip, IN6_IS_ADDR_V4MAPPED(&ip) ? IPV6_BITS : HOST_PREFIX_BITS);
}

static bool parse_network(const char *text, size_t size, struct network *network) {
    char copy[INET6_ADDRSTRLEN + sizeof "/128"] = "", *length = copy;
    if (size >= sizeof copy)
        return false;
    memcpy(copy, text, size);
    strsep(&length, "/");

    uint8_t bytes[sizeof(struct in6_addr)];
    int family = strchr(copy, ':') ? AF_INET6 : AF_INET;
    int all_bits = family == AF_INET6 ? IPV6_BITS : IPV4_BITS, bits = all_bits;
    struct flag range = {.target = &bits, .max = all_bits};
    if (inet_pton(family, copy, bytes) != 1 ||
        (length && !flag_read_integer(&range, length, &(struct error){0})))
        return false;

    struct in6_addr ip = ip_from_bytes(bytes, all_bits / CHAR_BIT);
    *network = network_around(ip, IPV6_BITS - all_bits + bits);
    return true;
}

bool network_list_parse(const char *text, struct network_list *list, struct error *error) {
    list->count = 0;
    if (strcasecmp(text, "off") == 0)
        return true;

    for (size_t size; *(text += strspn(text, LIST_SEPARATORS)); text += size) {
        size = strcspn(text, LIST_SEPARATORS);
        if (list->count == MAX_NETWORKS ||
            !parse_network(text, size, &list->networks[list->count++]))
            return FAIL(error,
                        "expected up to %d IP addresses or networks, such as 10.0.0.2,fd00::/8",
                        MAX_NETWORKS);
    }
    return true;
}

bool network_list_holds(const struct network_list *list, struct in6_addr ip) {
    for (int i = 0; i < list->count; i++) {
        struct network around = network_around(ip, list->networks[i].bits);
        if (IN6_ARE_ADDR_EQUAL(&around.prefix, &list->networks[i].prefix))
            return true;
    }
    return false;
}
