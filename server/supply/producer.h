// Turns orders into bytes. Each worker has its own, with a generator and an encoder.
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "server/supply/product.h"

// Makes every kind of product but the stream's. Zeroed where only those are ordered, so that a
// world inside another program links none of that.
struct document_maker {
    bool (*make)(void *context, struct generator *generator, struct order order,
                 struct buffer *output, struct error *error);
    void *context;
};

// NULL if memory ran out.
struct producer *producer_create(const struct world *world, struct document_maker documents);
void producer_destroy(struct producer *producer);

// Fills in the worker's part of the product. False if memory ran out.
bool producer_make(struct producer *producer, struct product *product);
