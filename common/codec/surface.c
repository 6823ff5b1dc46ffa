#include "common/codec/surface.h"

#include <string.h>

#include "common/codec/blocks.h"
#include "common/codec/format.h"
#include "common/codec/masks.h"

static const uint64_t ALL_SOLID = UINT64_MAX, ALL_DRY = 0;

// A slice's masks, from layer -1 up.
static uint64_t *rows_of(struct slab_solids *solids, int slice) {
    return &solids->slices[slice].padded[LAYER_PADDING - 1];
}

// Slopes and trees change little from one slice to the next.
static void pack_solids(struct slab_solids *solids, uint8_t *out[PLANES]) {
    pack_chain(rows_of(solids, 0), ALL_SOLID, MOST_MASKS, out);
    for (int slice = 1; slice < SLAB_SLICES; slice++)
        pack_masks(rows_of(solids, slice), rows_of(solids, slice - 1), MOST_MASKS, out);
    for (int side = 0; side < 2; side++)
        pack_chain(solids->borders[side], ALL_SOLID, CHUNK_CELLS, out);
}

static void unpack_solids(struct reader in[PLANES], struct slab_solids *solids) {
    unpack_chain(in, rows_of(solids, 0), ALL_SOLID, MOST_MASKS);
    for (int slice = 1; slice < SLAB_SLICES; slice++) {
        memcpy(rows_of(solids, slice), rows_of(solids, slice - 1), MOST_MASKS * sizeof(uint64_t));
        unpack_masks(in, rows_of(solids, slice), MOST_MASKS);
    }
    for (int side = 0; side < 2; side++)
        unpack_chain(in, solids->borders[side], ALL_SOLID, CHUNK_CELLS);
}

void surface_begin(struct packed_surface *surface) {
    for (int plane = 0; plane < PLANES; plane++) {
        surface->planes[plane].size = 0;
        surface->planes[plane].failed = false;
    }
    surface->slab_count = 0;
    surface->has_water = surface->failed = false;
    surface->low = WORLD_TOP;
    surface->high = WORLD_BOTTOM;
}

void surface_free(struct packed_surface *surface) {
    for (int plane = 0; plane < PLANES; plane++)
        buffer_free(&surface->planes[plane]);
}

// Makes room for the most that a slab can take, so that nothing is checked while it is written.
static bool open_planes(struct packed_surface *surface, uint8_t *out[PLANES]) {
    enum {
        MASKS = (SLAB_SLICES + 2) * MOST_MASKS,
        CELLS = CHUNK_CELLS * CHUNK_CELLS * SLAB_LAYERS
    };
    static const size_t room[PLANES] = {
        [PLANE_SPANS] = MASKS,
        [PLANE_FLAGS] = MASKS + sizeof(uint64_t),
        [PLANE_BYTES] = MASKS * sizeof(uint64_t),
        [PLANE_RUNS] = 3 * CELLS, // a length of 1 takes a byte, and a block two
    };
    for (int plane = 0; plane < PLANES; plane++) {
        out[plane] = buffer_extend(&surface->planes[plane], room[plane]);
        surface->failed |= !out[plane];
    }
    return !surface->failed;
}

static void close_planes(struct packed_surface *surface, uint8_t *const out[PLANES]) {
    for (int plane = 0; plane < PLANES; plane++) {
        struct buffer *buffer = &surface->planes[plane];
        assert(out[plane] <= buffer->bytes + buffer->size);
        buffer->size = (size_t)(out[plane] - buffer->bytes);
    }
}

static void note_exposed(struct packed_surface *surface, int32_t low, int32_t high) {
    surface->low = MIN(surface->low, low);
    surface->high = MAX(surface->high, high);
}

void surface_add_slab(struct packed_surface *surface, const struct slab *slab,
                      enum vector_path path) {
    assert(!surface->has_water && slab->y >= LOWEST_SLAB && slab->y <= HIGHEST_SLAB);
    uint8_t *out[PLANES];
    if (!open_planes(surface, out))
        return;

    struct slab_solids solids;
    uint64_t layers = VECTOR_PICK(pack_blocks, path)(slab, &solids, out);
    out[PLANE_SPANS] = put_number(out[PLANE_SPANS], slab->y);
    pack_solids(&solids, out);
    close_planes(surface, out);

    surface->slab_count++;
    if (layers)
        note_exposed(surface, slab->y + __builtin_ctzll(layers),
                     slab->y + SLAB_LAYERS - __builtin_clzll(layers));
}

void surface_add_water(struct packed_surface *surface, const uint64_t wet[CHUNK_CELLS]) {
    assert(!surface->has_water);
    for (int z = 0; z < CHUNK_CELLS; z++)
        surface->has_water |= wet[z] != ALL_DRY;
    uint8_t *out[PLANES];
    if (!surface->has_water || !open_planes(surface, out))
        return;

    pack_chain(wet, ALL_DRY, CHUNK_CELLS, out);
    close_planes(surface, out);
    note_exposed(surface, -1, 0);
}

void pack_surface(const struct chunk *chunk, struct packed_chunk *packed) {
    static const struct packed_surface nothing;
    const struct packed_surface *surface = chunk->surface ? chunk->surface : &nothing;
    assert(chunk->surface || !chunk_quad_count(chunk)); // quads alone cannot be sent

    pack_count(packed, surface->slab_count);
    pack_count(packed, surface->has_water);
    for (int plane = 0; plane < PLANES; plane++)
        pack_count(packed, (uint32_t)surface->planes[plane].size);

    for (const struct buffer *plane = surface->planes; plane < surface->planes + PLANES; plane++) {
        packed->failed |= surface->failed || plane->size > MAX_CHUNK_BYTES - packed_size(packed);
        if (plane->size && !packed->failed)
            packed->end = mempcpy(packed->end, plane->bytes, plane->size);
        end_section(packed);
    }
}

static bool any_failed(const struct reader in[PLANES]) {
    bool failed = false;
    for (int plane = 0; plane < PLANES; plane++)
        failed |= in[plane].failed;
    return failed;
}

static void take_planes(struct reader *reader, struct reader in[PLANES]) {
    for (int plane = 0; plane < PLANES; plane++)
        in[plane] = (struct reader){.left = take_count(reader)};
    for (int plane = 0; plane < PLANES; plane++)
        in[plane].next = reader_take(reader, in[plane].left);
}

void unpack_surface(struct reader *reader, struct slab *slab, struct mesher *mesher,
                    enum vector_path path, struct chunk *chunk) {
    int32_t slab_count = within(reader, take_count(reader), 0, chunk->grid ? 0 : INT32_MAX);
    bool has_water = take_at_most(reader, 1);
    struct reader in[PLANES];
    take_planes(reader, in);
    if (reader->failed)
        return;

    mesh_begin(mesher, chunk->quads);
    int32_t lowest = LOWEST_SLAB, cells_left = MAX_EXPOSED_CELLS;
    for (; slab_count > 0 && !any_failed(in); slab_count--) {
        struct reader *spans = &in[PLANE_SPANS];
        struct slab_solids solids;
        slab->y = within(spans, take_number(spans), lowest, HIGHEST_SLAB);
        lowest = slab->y + SLAB_LAYERS;
        unpack_solids(in, &solids);
        cells_left -= VECTOR_PICK(unpack_blocks, path)(in, &solids, slab);
        spans->failed |= cells_left < 0;
        mesh_slab(mesher, slab, chunk->quads);
    }

    if (has_water) {
        uint64_t wet[CHUNK_CELLS];
        unpack_chain(in, wet, ALL_DRY, CHUNK_CELLS);
        mesh_water(mesher, wet, chunk->quads);
    }
    for (int plane = 0; plane < PLANES; plane++)
        reader->failed |= in[plane].failed || in[plane].left;
}
