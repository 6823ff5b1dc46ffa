// What the targets share. Their starting inputs go into the folder that FUZZ_CORPUS names.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>

#include "common/basics.h"
#include "common/protocol.h"

void fuzz_seed(const void *bytes, size_t size) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", getenv("FUZZ_CORPUS"), count++);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    if (getenv("FUZZ_CORPUS"))
        fuzz_seeds();
    return 0;
}

uint8_t *fuzz_mend_checks(const uint8_t *bytes, size_t size, size_t start) {
    uint8_t *copy = memcpy(malloc(size), bytes, size);
    for (size_t at = start; size % 8 && at + MESSAGE_HEADER_BYTES <= size;) {
        struct reader header = {.next = bytes + at + 1, .left = 3};
        size_t body = MIN(reader_take_uint(&header, 3), size - at - MESSAGE_HEADER_BYTES);
        struct buffer mended = {0};
        protocol_put_message(&mended, bytes[at], bytes + at + MESSAGE_HEADER_BYTES, body);
        memcpy(copy + at, mended.bytes, MIN(mended.size, size - at));
        at += mended.size;
        buffer_free(&mended);
    }
    return copy;
}
