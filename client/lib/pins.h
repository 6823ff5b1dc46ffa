// The areas that a user has pinned, under the numbers that were handed out for them.
#pragma once

#include "client/lib/selection/selection.h"

// Starts zeroed.
struct pins {
    struct pin areas[SPRAWL_MAX_PINS];
    uint32_t numbers[SPRAWL_MAX_PINS];
    uint32_t count, last_number;
};

// As sprawl_pin and sprawl_unpin.
uint32_t pins_add(struct pins *pins, const sprawl_area *area);
void pins_remove(struct pins *pins, uint32_t number);
