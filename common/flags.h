// Command-line options, described by tables that give both their parsing and their help.
#pragma once

#include <stdint.h>

#include "common/buffer.h"
#include "common/error.h"

enum { EXIT_USAGE = 2 };

// `read` turns text into what `target` points at. Its error says what it expected, as in
// "expected on or off"; the caller adds the flag's name and the text.
struct flag {
    const char *name;  // without the dashes; "" takes the one argument that is not an option
    const char *value; // as the help calls it; NULL for a switch, which is read from "true"
    const char *help;
    bool (*read)(const struct flag *flag, const char *text, struct error *error);
    void *target;
    double min, max; // of a number
};

bool flag_read_switch(const struct flag *flag, const char *text, struct error *error);  // bool
bool flag_read_text(const struct flag *flag, const char *text, struct error *error);    // char *
bool flag_read_integer(const struct flag *flag, const char *text, struct error *error); // int
bool flag_read_number(const struct flag *flag, const char *text, struct error *error);  // double

// For readers: up to `most` finite numbers with `separator` between. How many, or 0 if not that.
int flag_scan_numbers(const char *text, char separator, double *numbers, int most);

// Every program has --help, so no table lists it.
enum flags_result { FLAGS_READ, FLAGS_WANT_HELP, FLAGS_BAD };

// A table ends with a flag that has no name, and `tables` and `arguments` end with NULL.
// Takes `--name value` and `--name=value`. The last of a repeated flag counts.
enum flags_result flags_parse(const struct flag *const *tables, char *const *arguments,
                              struct error *error);

// NULL if no table has it.
const struct flag *flags_find(const struct flag *const *tables, const char *name);

// Appends a line for each flag, and no zero byte.
void flags_describe(const struct flag *table, struct buffer *text);
