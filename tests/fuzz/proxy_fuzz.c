// A PROXY header is decided within its limit, and by its own bytes alone: however it is cut up, and
// whatever follows it.
#include <assert.h>
#include <string.h>

#include "common/basics.h"
#include "server/net/proxy_header.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct reader all = {.next = bytes, .left = size};
    struct sockaddr_in6 source = {0};
    enum take taken = proxy_header_take(&all, &source);
    size_t used = size - all.left;
    assert(taken != TAKE_NEEDS_MORE || size < MAX_PROXY_HEADER_BYTES);
    assert(used <= (taken == TAKE_DONE ? MAX_PROXY_HEADER_BYTES : 0));
    assert(used || (!source.sin6_port && IN6_IS_ADDR_UNSPECIFIED(&source.sin6_addr)));

    for (size_t cut = 0; used && cut <= used; cut++) {
        struct sockaddr_in6 again = {0};
        taken = proxy_header_take(&(struct reader){.next = bytes, .left = cut}, &again);
        assert(taken == (cut < used ? TAKE_NEEDS_MORE : TAKE_DONE));
        assert(cut < used || memcmp(&again, &source, sizeof source) == 0);
    }
    return 0;
}

#define SEED(text) fuzz_seed(text, sizeof(text) - 1)

void fuzz_seeds(void) {
    SEED("PROXY TCP4 192.0.2.1 192.0.2.2 1234 7420\r\nSPRAWL");
    SEED("PROXY TCP6 2001:db8::1 ::1 1234 7420\r\n");
    SEED("PROXY UNKNOWN\r\n");
    SEED("\r\n\r\n\0\r\nQUIT\n\x21\x11\0\17abcdefgh\1\2\3\4\4\0\0GET");
    SEED("\r\n\r\n\0\r\nQUIT\n\x20\0\0\0");
}
