// The headers of a WebSocket's handshake. What is taken keeps its meaning when it is written anew.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "server/http/handshake.h"
#include "server/net/origin.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    assert(!header_lists(text, "upgrade") || strcasestr(text, "upgrade"));

    struct websocket_accept accept;
    if (websocket_accept_key(text, &accept))
        assert(strstr(text, "==") && strlen(accept.text) == sizeof accept.text - 1);

    struct web_origin origin;
    struct web_origin_list list;
    bool is_list = origin_list_parse(text, &list, &(struct error){0});
    if (origin_parse(text, strlen(text), &origin)) {
        assert(is_list && list.count == 1 && origin_list_names(&list, &origin));
        assert(origin_has_host(&origin, address_format(&origin.address).text));
    }
    free(text);
    return 0;
}

void fuzz_seeds(void) {
    static const char *const SEEDS[] = {"keep-alive, Upgrade;q=0.5",
                                        "dGhlIHNhbXBsZSBub25jZQ==",
                                        "https://a.example/",
                                        "http://[::1]:7421",
                                        "http://a.example:80, https://b.example",
                                        NULL};
    for (const char *const *seed = SEEDS; *seed; seed++)
        fuzz_seed(*seed, strlen(*seed));
}
