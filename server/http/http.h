// An HTTP port: libmicrohttpd on the event loop, with limits on connections, time and memory.
#pragma once

#include "server/stream/stream.h"

// Connections that may be open beyond the limit, while those that gave way are closed.
enum { MAX_CLOSING_CONNECTIONS = 16 };

// Takes over the listening socket. WebSockets go on to the stream. NULL on failure.
struct http_server *http_open(struct reactor *reactor, int socket, enum http_port port,
                              struct stream_server *stream, struct error *error);

// Call it a few times a second, for the time limits.
void http_tick(struct http_server *http, uint64_t now_us);

// Whether no request is being answered.
bool http_is_idle(const struct http_server *http);

// Cuts every connection. Run the loop to its end, and then free() the port.
void http_close(struct http_server *http);
