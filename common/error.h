// The one error convention: a function that can fail returns false or NULL, and leaves one line
// for a person to read in the caller's `struct error`.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

struct error {
    char text[512];
};

// Copies text with '?' for each control character, so that it can neither add a line nor steer a
// terminal. The copy is no longer, and may be made in place.
void replace_controls(char *to, const char *from);

// Control characters are replaced. An argument may be the error's present text.
void error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
void error_vset(struct error *error, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Sets the error and yields false: `return FAIL(error, "%s is empty", name);`
#define FAIL(...) (error_set(__VA_ARGS__), false)
