// The stream: gives each connection a seat and a session, and moves its bytes. Connections come
// from its own port, and as WebSockets from the HTTP ports.
#pragma once

#include "server/net/reactor.h"

// Connections that may be open beyond `max_clients`, only to be told goodbye.
enum { MAX_PARTING_CONNECTIONS = 128 };

// Takes over the listening socket.
struct stream_server *stream_open(struct reactor *reactor, int socket);

// Takes over a socket whose handshake is done. `early` is what was read beyond the handshake.
void stream_adopt_websocket(struct stream_server *stream, int socket, struct sockaddr_in6 source,
                            const uint8_t *early, size_t size);

// Call it a few times a second. Once the service is draining, it closes the port.
void stream_tick(struct stream_server *stream, uint64_t now_us);
bool stream_is_idle(const struct stream_server *stream);

// Cuts every connection. Run the loop to its end, and then free() the stream.
void stream_close(struct stream_server *stream);
