#include "common/basics.h"

static void (*fatal_handler)(const char *cause);

void fatal_set_handler(void (*handler)(const char *cause)) {
    fatal_handler = handler;
}

void fatal(const char *cause) {
    if (fatal_handler)
        fatal_handler(cause);
    abort();
}
