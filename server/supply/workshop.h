// One worker's tools, which turn an order into bytes.
#pragma once

#include "server/supply/artwork.h"
#include "server/supply/product.h"

struct workshop *workshop_create(const struct world *world, struct artwork *artwork);
void workshop_destroy(struct workshop *workshop);

// Fills in the worker's part of the product.
void workshop_make(struct workshop *workshop, struct product *product);
