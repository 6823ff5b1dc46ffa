// Running out of memory or threads ends a command with the cause and exit status 1, also where it
// happens inside a library that has no way to say so.
#pragma once

#include <stdbool.h>

// Call first.
void exhaustion_guard(void);

// Whether a limit leaves so little memory that a library may have failed for that, and blamed
// something else: a driver that cannot be loaded is said to be missing.
bool exhaustion_is_near(void);
