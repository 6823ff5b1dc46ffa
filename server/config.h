// A config file is a JSON object whose keys are the names of flags.
#pragma once

#include "common/flags.h"

enum { MAX_CONFIG_BYTES = 1 << 16 };

// Gives each value to its flag's reader, which must copy what it keeps. `tables` ends with NULL.
// An error names the key or the line, and what is allowed.
bool config_apply(const struct flag *const *tables, const char *text, size_t size,
                  struct error *error);

// The same for keys and values in turn, which end with NULL. The list may be NULL.
bool config_apply_pairs(const struct flag *const *tables, const char *const *pairs,
                        struct error *error);
