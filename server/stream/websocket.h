// A session inside WebSocket frames (RFC 6455), with no socket: binary messages carry its bytes,
// cut anywhere. No message is ever held whole.
#pragma once

#include "server/stream/session.h"

// Borrows the session.
struct websocket *websocket_create(struct session *session);
void websocket_destroy(struct websocket *websocket); // takes NULL

// These stand in for session_receive and session_respond. `output` starts empty. Once the session
// is over, a response ends with the Close frame.
void websocket_receive(struct websocket *websocket, const uint8_t *bytes, size_t size,
                       uint64_t now_us);
void websocket_respond(struct websocket *websocket, struct buffer *output, uint64_t now_us);
