// A run of the items in an array.
#pragma once

#include <stdint.h>

struct span {
    uint32_t first, count;
};
