// Running out of memory or threads ends a command with the cause and exit status 1, also where it
// happens inside a library that has no way to say so.
#pragma once

#include "common/error.h"

// Call first.
void exhaustion_guard(void);

// Call just after a library has failed without a reason, as a driver that could not be loaded. If
// memory is short, the error then says so first. Yields false.
bool exhaustion_explain(struct error *error);
