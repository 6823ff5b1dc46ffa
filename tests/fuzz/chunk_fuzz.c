// Any bytes as a chunk, both on the wire and already decompressed. What the decoder lets through
// must be safe for all that a client does with it.
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "client/render/scene/columns.h"
#include "common/basics.h"
#include "common/batches.h"
#include "common/codec/packed.h"
#include "common/shapes/works.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random_chunk.h"

static void require(bool holds) {
    if (!holds)
        abort();
}

static void check_polygon(void *context __attribute__((unused)), const struct polygon *polygon) {
    require(catalogue_has_material(&built_in_catalogue, polygon->material));
    require(polygon->corner_count >= 3 && polygon->corner_count <= MAX_SIDES);
    float sum = polygon->normal[0] + polygon->normal[1] + polygon->normal[2];
    for (int i = 0; i < polygon->corner_count; i++) {
        const struct corner *corner = &polygon->corners[i];
        sum += corner->position[0] + corner->position[1] + corner->position[2] + corner->uv[0] +
               corner->uv[1];
    }
    require(isfinite(sum));
}

static void check_tuft(void *context __attribute__((unused)), const struct tuft *tuft) {
    require(tuft->prop.y >= WORLD_BOTTOM * FINE_PER_METRE);
}

static void use_chunk(const struct chunk *chunk) {
    struct polygon_sink sink = {check_polygon, NULL};
    for (int side = 0; side < FACE_WATER; side++)
        if (quad_axes(side).normal != 1)
            shape_skirt(chunk, side, 4, sink);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        shape_building(chunk->key, &chunk->buildings[i], i % (BUILDING_OUTLINE + 1), sink);
    shape_works(chunk, sink);
    scatter_tufts(chunk, (struct tuft_sink){check_tuft, NULL});
    struct batches batches = {.chunk = chunk};
    batches_add_land(&batches, 4);
    batches_free(&batches);
    free(columns_of(chunk));
}

static bool have_same_quads(const struct chunk *a, const struct chunk *b) {
    for (int group = 0; group < QUAD_GROUPS; group++) {
        const struct quads *ours = &a->quads[group], *theirs = &b->quads[group];
        if (ours->count != theirs->count || memcmp(ours->block, theirs->block, ours->count) != 0)
            return false;
        for (uint32_t i = 0; i < ours->count; i++) {
            struct cell_box boxes[] = {quad_cells(ours, group, i), quad_cells(theirs, group, i)};
            if (memcmp(&boxes[0], &boxes[1], sizeof *boxes) != 0)
                return false;
        }
    }
    return true;
}

static void try_as_content(const uint8_t *bytes, size_t size) {
    struct error error;
    struct chunk *chunk = chunk_unpack(bytes, size, NULL, vector_path_best(), &(size_t){0}, &error);
    if (!chunk)
        return;
    use_chunk(chunk);

    struct chunk *twin = chunk_unpack(bytes, size, NULL, VECTOR_BASELINE, &(size_t){0}, &error);
    require(twin && have_same_quads(chunk, twin));
    free(twin);
    free(chunk);
}

// With the right checksum after them, which no fuzzer would find.
static void try_on_the_wire(const uint8_t *bytes, size_t size) {
    static struct chunk_decoder decoder;
    struct buffer wire = {0};
    buffer_put(&wire, bytes, size);
    buffer_put_uint(&wire, XXH32(bytes, size, 0), sizeof(XXH32_hash_t));
    struct chunk *chunk =
        chunk_decode(&decoder, wire.bytes, wire.size, &(size_t){0}, &(struct error){0});
    if (chunk)
        use_chunk(chunk);
    free(chunk);
    buffer_free(&wire);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_on_the_wire(bytes, size);
    try_as_content(bytes, size);
    return 0;
}

void fuzz_seeds(void) {
    static struct packed_chunk packed;
    struct chunk_encoder *encoder = or_exit(chunk_encoder_create());
    struct rng rng = {1};
    for (int round = 0; round < 32; round++) {
        struct chunk *chunk = random_chunk(&rng, round % 16 == 0, round % 5);
        struct buffer wire = {0};
        chunk_encode(encoder, chunk, &wire);
        fuzz_seed(wire.bytes, wire.size - sizeof(XXH32_hash_t));
        buffer_free(&wire);
        chunk_pack(chunk, &packed);
        fuzz_seed(packed.bytes, packed_size(&packed));
    }
    chunk_encoder_destroy(encoder);
}
