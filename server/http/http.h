// An HTTP port: libmicrohttpd on the event loop, with limits on connections, time and memory.
#pragma once

#include <uv.h>

#include "server/http/exchange.h"

// Takes over the listening socket. NULL on failure.
struct http *http_open(uv_loop_t *loop, struct service *service, int listener, enum port port,
                       struct error *error);

// Call it a few times a second, for the time limits.
void http_tick(struct http *http, uint64_t now_us);

// Whether no request is being answered.
bool http_is_idle(const struct http *http);

// Cuts every connection. Run the loop to its end, and then free() the port.
void http_close(struct http *http);
