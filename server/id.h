// The ids of worlds and clients: 64 bits, written as 16 hexadecimal digits.
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/basics.h"

#define ID_FORMAT "%016" PRIx64

enum { ID_DIGITS = 16 };

static inline bool id_parse(const char *text, uint64_t *id) {
    *id = strtoull(text, NULL, 16);
    return strspn(text, "0123456789abcdefABCDEF") == ID_DIGITS && text[ID_DIGITS] == '\0';
}

// Fit for secrets.
static inline uint64_t id_random(void) {
    uint64_t id;
    if (getentropy(&id, sizeof id) != 0)
        fatal("the system gives no random numbers");
    return id;
}
