// The parts of a chunk's content. Each has its packing and unpacking in one file, side by side.
#pragma once

#include <assert.h>

#include "common/codec/packed.h"
#include "common/codec/values.h"
#include "common/mesh/mesher.h"

static inline void pack_count(struct packed_chunk *packed, uint32_t count) {
    packed->end = put_count(packed->end, count);
}

static inline void pack_number(struct packed_chunk *packed, int32_t number) {
    packed->end = put_number(packed->end, number);
}

static inline void end_section(struct packed_chunk *packed) {
    assert(packed->section_count < MAX_SECTIONS);
    packed->section_ends[packed->section_count++] = packed_size(packed);
}

// Unpacking fills arrays that are there, for counts that are known.
void pack_lists(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lists(struct reader *reader, struct chunk *chunk);

void pack_buildings(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_buildings(struct reader *reader, struct chunk *chunk);

// What is wrong with it, wherever it stands, or NULL.
const char *building_fault(const struct catalogue *catalogue, const struct building *building);

void pack_lattices(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_lattices(struct reader *reader, struct chunk *chunk);

// Unpacking meshes each slab, and leaves the chunk's quads in the mesher's arrays.
void pack_surface(const struct chunk *chunk, struct packed_chunk *packed);
void unpack_surface(struct reader *reader, struct slab *slab, struct mesher *mesher,
                    enum vector_path path, struct chunk *chunk);
