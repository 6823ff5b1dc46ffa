// TCP sockets, and addresses as the system has them.
#pragma once

#include <netinet/in.h>

#include "common/address.h"

// Returns a descriptor, or -1. Sets the address to the numeric one that was bound.
int socket_listen(struct address *address, struct error *error);

// Returns a descriptor that does not block, or -1 with errno set. An IPv4 source is IPv4-mapped.
int socket_accept(int listener, struct sockaddr_in6 *source);

// Turns Nagle's algorithm off.
void socket_send_at_once(int socket);

// How long it is since the kernel could last send any of a connection's data.
uint64_t socket_stalled_us(int socket);

// An IPv4-mapped address comes out as IPv4.
struct address socket_address(const struct sockaddr *address);

bool host_is_numeric(const char *host);

// Whether the host is "localhost" or a loopback address. Looks no name up.
bool host_is_loopback(const char *host);
