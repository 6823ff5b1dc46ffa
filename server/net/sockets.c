#include "server/net/sockets.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/net/network.h"

// Left alone, the kernel would queue megabytes for a slow reader, past the reach of a cancel.
enum { MAX_UNSENT_BYTES = 32 << 10 };

enum { US_A_MS = 1000 };

void socket_send_at_once(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

static int listen_at(const struct addrinfo *place, uint16_t port) {
    // The port lies at the same offset in both families.
    ((struct sockaddr_in *)place->ai_addr)->sin_port = htons(port);
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -errno;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    // Connections inherit these.
    socket_send_at_once(listener);
    setsockopt(listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT_BYTES}, sizeof(int));
    if (bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    int failure = -errno;
    close(listener);
    return failure;
}

int socket_listen(struct address *address, struct error *error) {
    struct addrinfo *places;
    int failure =
        getaddrinfo(address->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (failure) {
        error_set(error, "cannot find the host %s: %s", address->host, gai_strerror(failure));
        return -1;
    }
    // Of a name's addresses, IPv4 is the one that most clients can reach.
    const struct addrinfo *place = places;
    while (place->ai_family != AF_INET && place->ai_next)
        place = place->ai_next;
    int listener = listen_at(place, address->port);
    freeaddrinfo(places);
    if (listener < 0) {
        error_set(error, "cannot listen on %s: %s", address_format(address).text,
                  strerror(-listener));
        return -1;
    }
    struct sockaddr_storage bound = {0};
    getsockname(listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    *address = socket_address((struct sockaddr *)&bound);
    return listener;
}

int socket_accept(int listener, struct sockaddr_in6 *source) {
    int socket = accept4(listener, (struct sockaddr *)source, &(socklen_t){sizeof *source},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0 && source->sin6_family == AF_INET) {
        struct sockaddr_in ipv4;
        memcpy(&ipv4, source, sizeof ipv4);
        *source =
            (struct sockaddr_in6){.sin6_family = AF_INET6,
                                  .sin6_port = ipv4.sin_port,
                                  .sin6_addr = ip_from_bytes(&ipv4.sin_addr, sizeof ipv4.sin_addr)};
    }
    return socket;
}

uint64_t socket_stalled_us(int socket) {
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (uint64_t)info.tcpi_last_data_sent * US_A_MS;
}

struct address socket_address(const struct sockaddr *address) {
    struct address result = {0};
    char port[NI_MAXSERV] = "";
    getnameinfo(address, sizeof(struct sockaddr_in6), result.host, sizeof result.host, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    result.port = (uint16_t)strtoul(port, NULL, 10);

    if (address->sa_family == AF_INET6) {
        const struct in6_addr *ip = &((const struct sockaddr_in6 *)address)->sin6_addr;
        if (IN6_IS_ADDR_V4MAPPED(ip))
            inet_ntop(AF_INET, &ip->s6_addr32[3], result.host, sizeof result.host);
    }
    return result;
}

bool host_is_numeric(const char *host) {
    struct in6_addr ip;
    return inet_pton(AF_INET, host, &ip) || inet_pton(AF_INET6, host, &ip);
}

bool host_is_loopback(const char *host) {
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, host, &ipv4))
        return ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, host, &ipv6))
        return IN6_IS_ADDR_LOOPBACK(&ipv6);
    return strcasecmp(host, "localhost") == 0;
}
