// What a shop is, and how it is decked out. All follows from its building and its place there.
#pragma once

#include "common/shapes/building/parts.h"

enum awning { AWNING_NONE, AWNING_PLAIN, AWNING_STRIPED };

struct shop {
    char name[32];     // its owner's and its trade
    const char *trade; // the end of that; empty for a stretch of lobby
    struct typeface face;
    struct coat room, joinery, fascia, letters, cloth;
    enum awning awning;
    bool hanging_sign;
};

struct shop shop_at_random(struct rng *rng);
struct shop lobby_of(const struct mason *mason, bool entrance, struct rng *rng);
