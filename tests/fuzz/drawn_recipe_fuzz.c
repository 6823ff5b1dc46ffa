// No recipe within the stated ranges breaks a chunk. The input is only the seed that draws one.
#include <xxhash.h>

#include "tests/fuzz/fuzz.h"
#include "tests/support/random_recipe.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    check_random_recipe(XXH3_64bits(bytes, size));
    return 0;
}

void fuzz_seeds(void) {
    fuzz_seed("seed", 4);
}
