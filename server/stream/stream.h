// The stream's port: gives each TCP connection a session, and moves its bytes.
#pragma once

#include <uv.h>

#include "server/service.h"

// Connections that may be open beyond `max_clients`, only to be told goodbye.
enum { MAX_PARTING_CONNECTIONS = 128 };

// Takes over the listening socket.
struct stream *stream_open(uv_loop_t *loop, struct service *service, int listener);

// Call it a few times a second. Once the service is draining, it closes the port.
void stream_tick(struct stream *stream, uint64_t now_us);
bool stream_is_idle(const struct stream *stream);

// Cuts every connection. Run the loop to its end, and then free() the stream.
void stream_close(struct stream *stream);
