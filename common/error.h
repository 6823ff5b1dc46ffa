// The one error convention: a function that can fail returns false or NULL, and leaves one line
// for a person to read in the caller's `struct error`.
#pragma once

#include <stdbool.h>

struct error {
    char text[512];
};

void error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Sets the error and yields false: `return FAIL(error, "%s is empty", name);`
#define FAIL(...) (error_set(__VA_ARGS__), false)
