#include "server/http/handshake.h"

#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACE " \t"
#define WEBSOCKET_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum { NONCE_BYTES = 16, KEY_CHARACTERS = BASE64_ENCODE_RAW_LENGTH(NONCE_BYTES) };

static bool has_weight(const char *parameters) {
    const char *first = parameters + strspn(parameters, SPACE ";");
    return strncasecmp(first, "q=", strlen("q=")) != 0 || strtod(first + strlen("q="), NULL) > 0;
}

bool header_lists(const char *header, const char *token) {
    for (; header; header = strchr(header, ',')) {
        header += strspn(header, SPACE ",");
        size_t size = strcspn(header, SPACE ",;");
        if (size == strlen(token) && strncasecmp(header, token, size) == 0)
            return has_weight(header + size);
    }
    return false;
}

static bool is_nonce(const char *key) {
    uint8_t nonce[BASE64_DECODE_LENGTH(KEY_CHARACTERS)];
    size_t size = sizeof nonce;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    return key && strcspn(key, SPACE) == KEY_CHARACTERS &&
           !key[KEY_CHARACTERS + strspn(key + KEY_CHARACTERS, SPACE)] &&
           base64_decode_update(&decoder, &size, nonce, KEY_CHARACTERS, key) &&
           base64_decode_final(&decoder) && size == NONCE_BYTES;
}

bool websocket_accept_key(const char *key, struct websocket_accept *accept) {
    if (!is_nonce(key))
        return false;

    struct sha1_ctx hash;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&hash);
    sha1_update(&hash, KEY_CHARACTERS, (const uint8_t *)key);
    sha1_update(&hash, strlen(WEBSOCKET_GUID), (const uint8_t *)WEBSOCKET_GUID);
    sha1_digest(&hash, sizeof digest, digest);

    *accept = (struct websocket_accept){""};
    base64_encode_raw(accept->text, sizeof digest, digest);
    return true;
}
