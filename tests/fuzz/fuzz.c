// Writes a target's starting inputs into the folder that FUZZ_CORPUS names.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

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
