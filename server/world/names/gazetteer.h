// Finds the places that have names, without making a chunk. A region takes about 1 ms at first.
#pragma once

#include "common/buffer.h"
#include "common/places.h"
#include "server/world/world.h"

// Both fill an empty buffer with struct named_place.

// Those whose middles lie in a chunk.
void world_places_in(struct generator *generator, struct key key, struct buffer *places);

// Those within up to MAX_PLACES_RADIUS of a point of the world, nearest first.
void world_places_near(struct generator *generator, int32_t x, int32_t z, int32_t radius,
                       struct buffer *places);
