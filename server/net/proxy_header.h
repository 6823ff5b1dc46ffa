// The PROXY protocol, versions 1 and 2: a proxy starts a connection by saying whose it is.
#pragma once

#include <netinet/in.h>

#include "common/protocol.h"

enum { MAX_PROXY_HEADER_BYTES = 4096 };

// Also TAKE_DONE, with nothing taken, if the input starts with something else. It sets the source's
// address and port only if a header names one, which that of a health check does not.
enum take proxy_header_take(struct reader *input, struct sockaddr_in6 *source);
