// The headers of a WebSocket's handshake (RFC 6455, section 4). No I/O. One that is absent is NULL.
#pragma once

#include <stdbool.h>

#define WEBSOCKET_VERSION "13"

struct websocket_accept {
    char text[sizeof "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="];
};

// Whether a list such as "keep-alive, Upgrade" or "gzip;q=0.5, br" has the token, in any letter
// case, with a weight above 0.
bool header_lists(const char *header, const char *token);

// False unless the key is 16 bytes in base64.
bool websocket_accept_key(const char *key, struct websocket_accept *accept);
