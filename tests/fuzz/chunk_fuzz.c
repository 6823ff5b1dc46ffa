// Any bytes as a chunk, both on the wire and already decompressed. What the decoder lets through
// must be safe for all that a client does with it.
#include <math.h>

#include "common/basics.h"
#include "common/batches.h"
#include "common/codec/packed.h"
#include "common/columns.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random_chunk.h"
#include "tests/support/random_voxels.h"

static struct packed_chunk packed;

static void require(bool holds) {
    if (!holds)
        abort();
}

static void check_polygon(void *context __attribute__((unused)), const struct polygon *polygon) {
    require(material_info[polygon->material].name);
    require(polygon->corner_count >= 3 && polygon->corner_count <= MAX_SIDES);
    float sum = polygon->normal[0] + polygon->normal[1] + polygon->normal[2];
    for (int i = 0; i < polygon->corner_count; i++) {
        const struct corner *corner = &polygon->corners[i];
        sum += corner->position[0] + corner->position[1] + corner->position[2] + corner->uv[0] +
               corner->uv[1];
    }
    require(isfinite(sum));
}

static bool unpacks_to(uint64_t hash) {
    struct chunk *chunk =
        or_abort(chunk_unpack(packed.bytes, packed.size, &(size_t){0}, &(struct error){0}));
    bool same = chunk_pack(chunk, &packed) == hash;
    free(chunk);
    return same;
}

static void use_chunk(struct chunk *chunk) {
    if (!chunk)
        return;
    struct polygon_sink sink = {check_polygon, NULL};
    for (int side = 0; side < FACE_WATER; side++)
        if (quad_axes(side).normal != 1)
            shape_skirt(chunk, side, 4, sink);
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        shape_building(chunk->key, &chunk->buildings[i], BUILDING_FULL, sink);
        shape_building(chunk->key, &chunk->buildings[i], BUILDING_PLAIN, sink);
    }
    for (uint32_t i = 0; i < chunk->lawn_count; i++)
        lawn_tuft(chunk->key, &chunk->lawns[i], 0);
    struct batches batches = {.chunk = chunk};
    batches_add_land(&batches, 4);
    batches_free(&batches);
    free(columns_of(chunk));

    uint64_t hash = chunk_pack(chunk, &packed);
    require(unpacks_to(hash));
    require(!chunk_pack_traced(chunk, &packed) || unpacks_to(hash));
    free(chunk);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t memory;
    struct error error;
    use_chunk(chunk_decode(bytes, size, &memory, &error));
    use_chunk(chunk_unpack(bytes, size, &memory, &error));
    return 0;
}

void fuzz_seeds(void) {
    struct chunk_encoder *encoder = or_abort(chunk_encoder_create());
    struct dice dice = {1};
    for (int round = 0; round < 16; round++) {
        struct chunk *chunk = random_chunk(&dice, round % 8 == 0, round % 5);
        struct buffer wire = {0};
        chunk_encode(encoder, chunk, &wire);
        fuzz_seed(wire.bytes, wire.size);
        buffer_free(&wire);
        chunk_pack(chunk, &packed);
        fuzz_seed(packed.bytes, packed.size);
    }
    chunk_encoder_destroy(encoder);

    struct mesher *mesher = or_abort(mesher_create(VECTOR_BASELINE));
    for (int round = 0; round < 6; round++) {
        struct chunk chunk = meshed_boxes(mesher, &dice, 1 + round % 2, 3 * round);
        require(chunk_pack_traced(&chunk, &packed));
        fuzz_seed(packed.bytes, packed.size);
    }
    mesher_destroy(mesher);
}
