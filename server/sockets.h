// Listening sockets, and addresses as the system has them.
#pragma once

#include <sys/socket.h>

#include "common/address.h"

// Returns a descriptor, or -1. Sets the address to the numeric one that was bound.
int socket_listen(struct address *address, struct error *error);

struct address socket_address(const struct sockaddr *address);

// Whether the host is "localhost" or a loopback address. Looks no name up.
bool host_is_loopback(const char *host);
