// Names as people type them, and what they meant when they mistype one.
#pragma once

#include <stdbool.h>

#include "common/error.h"

// Letter case does not count, and '-' and ' ' are as good as '_'.
char plain_letter(char letter);
bool same_name(const char *a, const char *b);

// Starts zeroed but for `typed`. It is offered each right name, and keeps its own copies.
struct spelling {
    const char *typed;
    char nearest[64], all[200];
    int distance, offers;
    bool has_more; // than `all` can list
};

void spelling_offer(struct spelling *spelling, const char *name);

// Says that `typed` is an unknown `noun`, with the nearest name or else all of them. Yields false.
bool spelling_fail(const struct spelling *spelling, const char *noun, struct error *error);

// Only adds the nearest name, or all of them, to an error.
bool spelling_advise(const struct spelling *spelling, struct error *error);
