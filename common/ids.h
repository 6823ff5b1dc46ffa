// An id names one building or prop in the whole world. It follows from the thing's kind and place,
// so it is the same at every level and from any view, and costs no bytes on the wire.
#pragma once

#include "common/chunk.h"

// No two things of one kind stand in the same square of this side.
enum { ID_SQUARE_METRES = 2 };

// Ids are below 2^63, so they fit signed integers too. Tufts of grass have 0, which is no id.
uint64_t building_id(struct key key, const struct building *building);
uint64_t prop_id(const struct chunk *chunk, const struct prop *prop);

// The least corner of the square in which the thing would stand. False if that is no id.
bool id_place(uint64_t id, int32_t *x, int32_t *z);
