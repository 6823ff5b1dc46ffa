// What a fuzz target, tests/fuzz/NAME_fuzz.c, defines and may call.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The target defines these. The second calls fuzz_seed with each of its starting inputs.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
void fuzz_seeds(void);

void fuzz_seed(const void *bytes, size_t size);
