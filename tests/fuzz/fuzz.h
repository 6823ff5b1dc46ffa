// What a fuzz target, tests/fuzz/NAME_fuzz.c, defines and may call.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The target defines these. The second calls fuzz_seed with each of its starting inputs.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
void fuzz_seeds(void);

void fuzz_seed(const void *bytes, size_t size);

// A copy of a stream, for the caller to free, in which the messages from `start` on pass their
// checks. Otherwise no mutation would get past those. One input in eight is left as it is.
uint8_t *fuzz_mend_checks(const uint8_t *bytes, size_t size, size_t start);
