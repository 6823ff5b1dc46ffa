#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "common/basics.h"
#include "common/codec/packed.h"
#include "common/codec/surface.h"
#include "tests/support/random_chunk.h"
#include "tests/support/random_voxels.h"
#include "tests/support/same_quads.h"
#include "tests/support/worlds.h"

static struct packed_chunk packed;
static struct chunk_decoder decoder;
static struct error error;
static size_t memory;

static struct buffer encode(const struct chunk *chunk, uint64_t *hash) {
    struct chunk_encoder *encoder = chunk_encoder_create();
    struct buffer wire = {0};
    *hash = chunk_encode(encoder, chunk, &wire);
    chunk_encoder_destroy(encoder);
    assert_false(wire.failed);
    return wire;
}

static struct chunk *decode(const uint8_t *wire, size_t size) {
    return chunk_decode(&decoder, wire, size, &memory, &error);
}

static struct chunk *unpack(size_t size) {
    return chunk_unpack(packed.bytes, size, NULL, vector_path_best(), &memory, &error);
}

static void assert_says(const char *reason) {
    if (!strstr(error.text, reason))
        fail_msg("\"%s\" does not say \"%s\"", error.text, reason);
}

// Records are compared up to their padding.
#define ASSERT_SAME_UP_TO(a, b, last) \
    assert_memory_equal(&(a), &(b), offsetof(__typeof__(a), last) + sizeof(a).last)

static void assert_same_works(const struct works *a, const struct works *b) {
    ASSERT_SAME_UP_TO(*a, *b, corner_count);
    for (uint32_t i = 0; i < a->section_count; i++) {
        ASSERT_SAME_UP_TO(a->sections[i], b->sections[i], capped);
        assert_memory_equal(a->sections[i].corners, b->sections[i].corners,
                            sizeof a->sections->corners);
        assert_memory_equal(a->sections[i].rows, b->sections[i].rows, sizeof a->sections->rows);
    }
    for (uint32_t i = 0; i < a->ribbon_count; i++)
        ASSERT_SAME_UP_TO(a->ribbons[i], b->ribbons[i], ends);
    for (uint32_t i = 0; i < a->station_count; i++) {
        const struct station *ours = &a->stations[i], *theirs = &b->stations[i];
        ASSERT_SAME_UP_TO(*ours, *theirs, spread);
        assert_true(ours->drop == theirs->drop && ours->along == theirs->along &&
                    ours->ribbon == theirs->ribbon);
    }
    for (uint32_t i = 0; i < a->pad_count; i++)
        ASSERT_SAME_UP_TO(a->pads[i], b->pads[i], corner_count);
    assert_memory_equal(a->corners, b->corners, a->corner_count * sizeof *a->corners);
}

static void assert_same_chunk(const struct chunk *a, const struct chunk *b) {
    assert_true(key_equals(a->key, b->key));
    assert_memory_equal(&a->bounds, &b->bounds, sizeof a->bounds);
    assert_same_quads(a->quads, b->quads);
    assert_int_equal(!a->grid, !b->grid);
    assert_memory_equal(a->grid, b->grid, a->grid ? sizeof *a->grid : 0);
    assert_memory_equal(a->climate, b->climate, sizeof a->climate);
    assert_int_equal(a->building_count, b->building_count);
    assert_memory_equal(a->buildings, b->buildings, a->building_count * sizeof *a->buildings);
    assert_int_equal(a->prop_count, b->prop_count);
    assert_memory_equal(a->props, b->props, a->prop_count * sizeof *a->props);
    assert_int_equal(a->lawn_count, b->lawn_count);
    assert_memory_equal(a->lawns, b->lawns, a->lawn_count * sizeof *a->lawns);
    assert_same_works(&a->works, &b->works);
}

static void assert_is(const struct chunk *chunk, struct chunk *decoded) {
    if (!decoded)
        fail_msg("%s", error.text);
    else
        assert_same_chunk(chunk, decoded);
    free(decoded);
}

// Returns its size on the wire.
static size_t assert_comes_back(const struct chunk *chunk) {
    uint64_t hash;
    struct buffer wire = encode(chunk, &hash);
    size_t size = wire.size;
    assert_is(chunk, decode(wire.bytes, size));
    assert_in_range(memory, sizeof *chunk, MAX_CHUNK_BYTES);

    // The hash is that of what was sent.
    size_t content = ZSTD_decompress(packed.bytes, sizeof packed.bytes, wire.bytes + 1, size - 5);
    assert_false(ZSTD_isError(content));
    assert_int_equal(XXH3_64bits(packed.bytes, content), hash);
    for (enum vector_path path = VECTOR_BASELINE; path < vector_path_best(); path++)
        assert_is(chunk, chunk_unpack(packed.bytes, content, NULL, path, &memory, &error));
    buffer_free(&wire);
    return size;
}

TEST(chunks_from_empty_to_full_come_back_as_they_went) {
    static const int32_t sizes[] = {0, 1, 2, 30, 500};
    struct rng rng = {1};
    for (int round = 0; round < 44; round++) {
        struct chunk *chunk =
            random_chunk(&rng, round % 2, round < 4 ? INT32_MAX : sizes[round % 5]);
        assert_comes_back(chunk);
    }
}

static struct chunk chunk_of_any_height(void) {
    return (struct chunk){.bounds = {{0, WORLD_BOTTOM, 0}, {CHUNK_CELLS, WORLD_TOP, CHUNK_CELLS}}};
}

TEST(any_voxels_come_back_as_the_quads_that_they_make) {
    struct rng rng = {8};
    for (int round = 0; round < 20; round++) {
        struct chunk chunk = chunk_of_any_height();
        give_random_voxels(&chunk, &rng, 1 + round % 4, round * 14);
        assert_comes_back(&chunk);
    }
}

TEST(the_generators_chunks_come_back_meshed_and_small) {
    static const char *const biomes[] = {"forest", "mountains", "city", "ocean", "river", "road"};
    struct world world = numbered_world(1, settings_with(PRESET_MIXED));
    struct generator *generator = generator_create(&world, vector_path_best());
    struct rng rng = {7};
    size_t sent = 0, quads = 0;
    for (int round = 0; round < 24; round++) {
        struct place place = place_in_biome(generator, &rng, biomes[round / 4]);
        struct key key = key_at(round % 4, place.x, place.z);
        uint64_t hash = chunk_pack(world_build_unmeshed(generator, key), &packed);
        const struct chunk *chunk = world_build_chunk(generator, key);
        assert_int_equal(chunk_pack(chunk, &packed), hash);
        size_t size = assert_comes_back(chunk);
        if (round < 8 && !chunk->grid) {
            sent += size;
            quads += chunk_quad_count(chunk);
        }
    }
    assert_in_range(sent, 1, quads);
    generator_destroy(generator);
}

TEST(every_flipped_bit_is_refused) {
    struct world world = numbered_world(2, settings_with(PRESET_MIXED));
    struct generator *generator = generator_create(&world, vector_path_best());
    struct rng rng = {9};
    for (int round = 0; round < 4; round++) {
        struct place place = place_in_biome(generator, &rng, round % 2 ? "city" : "forest");
        struct key key = key_at(round / 2 * 4, place.x, place.z);
        struct buffer wire = encode(world_build_unmeshed(generator, key), &(uint64_t){0});
        for (size_t bit = 0; bit < 8 * wire.size; bit++) {
            wire.bytes[bit / 8] ^= 1 << bit % 8;
            assert_null(decode(wire.bytes, wire.size));
            wire.bytes[bit / 8] ^= 1 << bit % 8;
        }
        assert_says("checksum");
        assert_is(world_build_chunk(generator, key), decode(wire.bytes, wire.size));
        buffer_free(&wire);
    }
    generator_destroy(generator);
}

// As an HTTP cache may still hold them: a bare zstd frame.
TEST(the_older_formats_are_refused_by_name) {
    uint8_t content[320] = {1}, wire[64];
    assert_null(decode(wire, ZSTD_compress(wire, sizeof wire, content, sizeof content, 1)));
    assert_says("another version");
}

TEST(extensions_are_passed_over) {
    struct chunk *chunk = random_chunk(&(struct rng){11}, false, 3);
    chunk_pack(chunk, &packed);
    const uint8_t extensions[] = {1, 3, 'a', 'b', 'c', 200, 1, 0};
    memcpy(packed.end, extensions, sizeof extensions);
    assert_is(chunk, unpack(packed_size(&packed) + sizeof extensions));
    assert_null(unpack(packed_size(&packed) + 4));
}

TEST(the_hash_ignores_unused_corners_and_tiers_but_nothing_else) {
    struct rng rng = {2};
    struct chunk *chunk = random_chunk(&rng, false, 1);
    struct building *building = &chunk->buildings[0];
    building->corner_count = 4;
    building->tier_count = 1;
    uint64_t hash = chunk_pack(chunk, &packed);
    building->corners[4][0]++;
    building->tiers[1].scale++;
    assert_int_equal(chunk_pack(chunk, &packed), hash);
    building->type.eaves++;
    assert_int_not_equal(chunk_pack(chunk, &packed), hash);
}

// A frame and what follows it, with the right format and checksum.
static struct chunk *decode_sealed(const uint8_t *frame, size_t size) {
    struct buffer wire = {0};
    buffer_put_uint(&wire, CHUNK_FORMAT, 1);
    buffer_put(&wire, frame, size);
    buffer_put_uint(&wire, XXH32(wire.bytes, wire.size, 0), 4);
    struct chunk *chunk = decode(wire.bytes, wire.size);
    buffer_free(&wire);
    return chunk;
}

TEST(bytes_cut_short_or_run_on_are_refused) {
    struct rng rng = {3};
    struct chunk whole = chunk_of_any_height(), *chunk = &whole;
    give_random_voxels(chunk, &rng, 1, 4);
    struct buffer wire = encode(chunk, &(uint64_t){0});
    for (size_t size = 0; size < wire.size; size++)
        assert_null(decode(wire.bytes, size));

    wire.size -= 4;
    assert_is(chunk, decode_sealed(wire.bytes + 1, wire.size - 1));
    buffer_put_uint(&wire, 0x184d2a50, 8); // a frame that zstd would skip
    assert_null(decode_sealed(wire.bytes + 1, wire.size - 1));
    buffer_free(&wire);

    chunk_pack(chunk, &packed);
    for (size_t size = 0; size < packed_size(&packed); size++)
        assert_null(unpack(size));
    assert_null(unpack(packed_size(&packed) + 1));
}

TEST(a_frame_that_swells_past_the_limit_is_refused) {
    static uint8_t zeros[MAX_CHUNK_BYTES + 1], frame[1024];
    assert_null(decode_sealed(frame, ZSTD_compress(frame, sizeof frame, zeros, sizeof zeros, 1)));
    assert_says("at most 1048576 bytes");
}

static void assert_quads_within_sides(const struct chunk *chunk) {
    for (int group = 0; group < QUAD_GROUPS; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++) {
            struct cell_box box = quad_cells(&chunk->quads[group], group, i);
            assert_true(box.max[0] <= CHUNK_CELLS && box.max[2] <= CHUNK_CELLS);
            assert_true(chunk_material(chunk, chunk->quads[group].block[i])->block);
        }
}

TEST(whatever_survives_damage_to_its_content_is_sound) {
    struct rng rng = {4};
    int survivors = 0;
    for (int round = 0; round < 40; round++) {
        chunk_pack(random_chunk(&rng, round % 20 == 0, 4), &packed);
        for (int trial = 0; trial < 15; trial++) {
            uint8_t *byte = &packed.bytes[rng_between(&rng, 0, packed_size(&packed) - 1)];
            uint8_t old = *byte;
            *byte ^= rng_between(&rng, 1, 255);
            struct chunk *chunk = unpack(packed_size(&packed));
            *byte = old;
            if (chunk)
                assert_quads_within_sides(chunk);
            survivors += chunk != NULL;
            free(chunk);
        }
    }
    assert_in_range(survivors, 10, 400);
}

static struct chunk *sound_chunk(bool has_grid) {
    struct chunk *chunk = random_chunk(&(struct rng){5}, has_grid, 1);
    assert_true(chunk_check(chunk, &error));
    return chunk;
}

static void assert_refused(const struct chunk *chunk, const char *reason) {
    assert_false(chunk_check(chunk, &error));
    assert_says(reason);
}

#define REFUSED(has_grid, change, reason) \
    (chunk = sound_chunk(has_grid), change, assert_refused(chunk, reason))

TEST(the_ground_is_held_to_its_ranges) {
    struct chunk *chunk;
    REFUSED(false, chunk->key.level = MAX_LEVEL + 1, "key");
    REFUSED(false, chunk->bounds.max[1]++, "bounds along Y");
    REFUSED(false, chunk->bounds.min[2]--, "bounds along Z");
    REFUSED(false, chunk->bounds.max[0] = chunk->bounds.min[0] - 1, "bounds along X");
    REFUSED(false, chunk->bounds.min[1] = 1, "water lies outside");
    REFUSED(true, chunk->grid->height[64][64] = INT16_MAX, "grid lies outside");
    REFUSED(true, chunk->grid->material[63][63] = MATERIAL_AIR, "unknown material");
    REFUSED(true, chunk->grid->other[0][0] = BLOCK_NUMBERS - 1, "unknown material");
    REFUSED(true, chunk->grid->blend[5][5] = 9, "more than half");
}

TEST(buildings_props_and_lawns_are_held_to_their_ranges) {
    struct chunk *chunk;
    REFUSED(false, chunk->buildings[0].corner_count = 2, "footprint");
    REFUSED(false, chunk->buildings[0].width = 0, "footprint");
    REFUSED(false, chunk->buildings[0].notch_x = (int16_t)chunk->buildings[0].width, "footprint");
    REFUSED(false, (chunk->buildings[0].corner_count = 3, chunk->buildings[0].corners[2][1] = 9999),
            "footprint");
    REFUSED(false, chunk->buildings[0].type.bay = 0, "type");
    REFUSED(false, chunk->buildings[0].type.modelled_storeys = 200, "type");
    REFUSED(false, chunk->buildings[0].tier_count = MAX_TIERS + 1, "tiers");
    REFUSED(false, chunk->buildings[0].tiers[0].storeys = 0, "tiers");
    REFUSED(false, chunk->buildings[0].type.window = UINT16_MAX, "material");
    REFUSED(false, chunk->buildings[0].roof = ROOF_FORMS, "roof");
    REFUSED(false, chunk->buildings[0].spotlight_colour = SPOTLIGHT_COLOURS, "spotlights");
    REFUSED(false, chunk->buildings[0].y = WORLD_TOP * FINE_PER_METRE - 1,
            "building 0 lies outside");
    REFUSED(false, chunk->props[0].model = (uint16_t)built_in_catalogue.model_count, "model");
    REFUSED(false, chunk->props[0].paint = PAINT_COLOURS, "paint");
    REFUSED(false, chunk->props[0].x = 1 << 24, "prop 0 lies outside");
    REFUSED(false, chunk->lawns[0].width = 0, "lawn 0");
    REFUSED(false, (chunk->lawns[0] = (struct lawn){0, 0, 0, 255, 255}), "lawn");
}

// Packs slabs from these heights up, whose every `period`th layer is of rock. In a chequered slab,
// only every other cell of those is.
static void pack_layers(struct chunk chunk, const int32_t *heights, int count, int period,
                        bool chequered) {
    static struct slab slab;
    clear_slab(&slab, 0, MATERIAL_AIR);
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int y = 0; y < SLAB_LAYERS; y += period)
            for (int x = chequered && z % 2; x < CHUNK_CELLS; x += 1 + chequered)
                *slab_cell(&slab, x, y, z) = MATERIAL_ROCK;

    struct packed_surface surface = {0};
    surface_begin(&surface);
    for (int i = 0; i < count; i++) {
        slab.y = heights[i];
        surface_add_slab(&surface, &slab, vector_path_best());
    }
    chunk.surface = &surface;
    chunk_pack(&chunk, &packed);
    surface_free(&surface);
}

static bool unpacks(void) {
    struct chunk *chunk = unpack(packed_size(&packed));
    bool taken = chunk != NULL;
    free(chunk);
    return taken;
}

TEST(voxels_are_held_to_their_limits) {
    const int32_t stack[] = {0, 64, 128, 192, 256};
    struct chunk chunk = chunk_of_any_height();
    pack_layers(chunk, stack, 4, 2, false); // just as many exposed cells as may be
    assert_true(unpacks());
    pack_layers(chunk, stack, 5, 2, false);
    assert_false(unpacks());

    pack_layers(chunk, (int32_t[]){0, 63}, 2, 16, false);
    assert_false(unpacks());
    pack_layers(chunk, (int32_t[]){WORLD_TOP - 1}, 1, 64, false);
    assert_true(unpacks());
    pack_layers(chunk, (int32_t[]){WORLD_TOP - 1}, 1, 32, false);
    assert_false(unpacks());
    assert_says("voxels lie outside");

    pack_layers(chunk, stack, 1, 10, true);
    assert_true(unpacks());
    pack_layers(chunk, stack, 1, 2, true); // the mesher would leave holes
    assert_false(unpacks());
    assert_says("too many quads");

    pack_layers(*sound_chunk(true), stack, 1, 64, false);
    assert_false(unpacks());
}

TEST(a_chunk_is_held_to_its_own_worlds_catalogue) {
    static struct catalogue own;
    own = built_in_catalogue;
    int spare = MATERIAL_WATER;
    while (own.materials[spare].block)
        spare++;
    own.materials[spare] = own.materials[MATERIAL_ROCK];
    own.models[own.model_count++] = own.models[MODEL_SHIP];

    struct prop prop = {.model = (uint16_t)(own.model_count - 1), .scale = 1};
    struct chunk with_prop = chunk_of_any_height(), with_voxel = with_prop;
    with_prop.props = &prop;
    with_prop.prop_count = 1;
    uint8_t zero = 0, one = 1, block = (uint8_t)spare;
    with_voxel.quads[FACE_POS_Y] =
        (struct quads){1, &(int16_t){0}, &zero, &zero, &one, &one, &block};
    assert_false(chunk_check(&with_prop, &error) || chunk_check(&with_voxel, &error));

    with_prop.catalogue = with_voxel.catalogue = &own;
    assert_true(chunk_check(&with_prop, &error) && chunk_check(&with_voxel, &error));
}

RUN_TESTS(cmocka_unit_test(a_chunk_is_held_to_its_own_worlds_catalogue),
          cmocka_unit_test(chunks_from_empty_to_full_come_back_as_they_went),
          cmocka_unit_test(any_voxels_come_back_as_the_quads_that_they_make),
          cmocka_unit_test(the_generators_chunks_come_back_meshed_and_small),
          cmocka_unit_test(every_flipped_bit_is_refused),
          cmocka_unit_test(the_older_formats_are_refused_by_name),
          cmocka_unit_test(extensions_are_passed_over),
          cmocka_unit_test(the_hash_ignores_unused_corners_and_tiers_but_nothing_else),
          cmocka_unit_test(bytes_cut_short_or_run_on_are_refused),
          cmocka_unit_test(a_frame_that_swells_past_the_limit_is_refused),
          cmocka_unit_test(whatever_survives_damage_to_its_content_is_sound),
          cmocka_unit_test(the_ground_is_held_to_its_ranges),
          cmocka_unit_test(buildings_props_and_lawns_are_held_to_their_ranges),
          cmocka_unit_test(voxels_are_held_to_their_limits))
