// Turns orders into bytes. Each worker has its own, with a generator and an encoder.
#pragma once

#include "server/supply/lazy_assets.h"
#include "server/supply/product.h"

struct producer *producer_create(const struct world *world, struct lazy_assets *shared);
void producer_destroy(struct producer *producer);

// Fills in the worker's part of the product.
void producer_make(struct producer *producer, struct product *product);
