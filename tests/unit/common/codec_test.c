#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>
#include <zstd.h>

#include "common/basics.h"
#include "common/codec/faces.h"
#include "common/codec/packed.h"
#include "tests/support/random_chunk.h"
#include "tests/support/random_voxels.h"
#include "tests/support/same_quads.h"
#include "tests/support/worlds.h"

static struct packed_chunk packed;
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
}

// Returns its size on the wire.
static size_t assert_comes_back(const struct chunk *chunk) {
    uint64_t hash;
    struct buffer wire = encode(chunk, &hash);
    size_t size = wire.size;
    struct chunk *decoded = chunk_decode(wire.bytes, wire.size, &memory, &error);
    if (!decoded)
        fail_msg("%s", error.text);
    else
        assert_same_chunk(chunk, decoded);
    assert_int_equal(chunk_pack(decoded, &packed), hash);
    assert_in_range(memory, sizeof *chunk, MAX_CHUNK_BYTES);
    free(decoded);
    buffer_free(&wire);
    return size;
}

TEST(chunks_from_empty_to_full_come_back_as_they_went) {
    static const int32_t sizes[] = {0, 1, 2, 30, 500};
    struct dice dice = {1};
    for (int round = 0; round < 104; round++) {
        struct chunk *chunk =
            random_chunk(&dice, round % 2, round < 4 ? INT32_MAX : sizes[round % 5]);
        assert_comes_back(chunk);
    }
}

TEST(forests_come_back_from_far_fewer_bytes_than_zstd_alone_leaves) {
    struct world world = numbered_world(1, settings_with(PRESET_TERRAIN));
    struct generator *generator = generator_create(&world, vector_path_best());
    struct dice dice = {7};
    size_t sent = 0, plain = 0;
    for (int round = 0; round < 30; round++) {
        struct place place = place_in_biome(generator, &dice, "forest");
        const struct chunk *chunk =
            world_build_chunk(generator, key_at(round % 3, place.x, place.z));
        sent += assert_comes_back(chunk);
        chunk_pack(chunk, &packed);
        plain += ZSTD_compress(packed.scratch, sizeof packed.scratch, packed.bytes, packed.size, 3);
    }
    assert_in_range(sent, 1, plain * 6 / 10);
    generator_destroy(generator);
}

TEST(the_walls_of_any_voxels_are_traced) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct dice dice = {8};
    for (int round = 0; round < 30; round++) {
        struct chunk chunk = meshed_boxes(mesher, &dice, 1 + round % 3, round * 10);
        assert_true(chunk_pack_traced(&chunk, &packed));
        struct chunk *copy = chunk_unpack(packed.bytes, packed.size, &memory, &error);
        assert_non_null(copy);
        assert_same_chunk(&chunk, copy);
        free(copy);
    }
    mesher_destroy(mesher);
}

TEST(walls_that_leave_a_hole_or_are_too_tall_are_not_traced) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct dice dice = {9};
    struct chunk chunk = meshed_boxes(mesher, &dice, 1, 50);
    chunk.quads[FACE_NEG_X].count /= 2;
    assert_false(chunk_pack_traced(&chunk, &packed));
    chunk = meshed_boxes(mesher, &dice, MAX_SLABS + 1, 50);
    assert_false(chunk_pack_traced(&chunk, &packed));
    mesher_destroy(mesher);
}

TEST(the_hash_ignores_unused_angles_and_tiers_but_nothing_else) {
    struct dice dice = {2};
    struct chunk *chunk = random_chunk(&dice, false, 1);
    struct building *building = &chunk->buildings[0];
    building->sides = 4;
    building->tier_count = 1;
    memset(building->angles, 90, 4);
    uint64_t hash = chunk_pack(chunk, &packed);
    building->angles[4]++;
    building->tiers[1].scale++;
    assert_int_equal(chunk_pack(chunk, &packed), hash);
    building->lot_half_z++;
    assert_int_not_equal(chunk_pack(chunk, &packed), hash);
}

TEST(bytes_cut_short_or_run_on_are_refused) {
    struct dice dice = {3};
    uint64_t hash;
    struct chunk *chunk = random_chunk(&dice, false, 3);
    struct buffer wire = encode(chunk, &hash);
    for (size_t size = 0; size < wire.size; size++)
        assert_null(chunk_decode(wire.bytes, size, &memory, &error));
    buffer_put_uint(&wire, 0x184d2a50, 8); // a frame that zstd would skip
    assert_null(chunk_decode(wire.bytes, wire.size, &memory, &error));
    buffer_free(&wire);

    chunk_pack(chunk, &packed);
    for (size_t size = 0; size < packed.size; size++)
        assert_null(chunk_unpack(packed.bytes, size, &memory, &error));
    assert_null(chunk_unpack(packed.bytes, packed.size + 1, &memory, &error));
    assert_string_equal(error.text, "the chunk has 1 bytes too many");
}

TEST(a_frame_that_swells_past_the_limit_is_refused) {
    static uint8_t zeros[MAX_CHUNK_BYTES + 1], wire[1024];
    size_t size = ZSTD_compress(wire, sizeof wire, zeros, sizeof zeros, 1);
    assert_null(chunk_decode(wire, size, &memory, &error));
    assert_non_null(strstr(error.text, "at most 1048576 bytes"));
}

// Spoils one byte of what is packed.
static bool survives_damage(struct dice *dice) {
    static struct packed_chunk again;
    int32_t at = dice_between(dice, 0, (int32_t)packed.size - 1);
    packed.bytes[at] ^= dice_between(dice, 1, 255);
    struct chunk *chunk = chunk_unpack(packed.bytes, packed.size, &memory, &error);
    if (!chunk)
        return false;
    chunk_pack(chunk, &again);
    struct chunk *copy = chunk_unpack(again.bytes, again.size, &memory, &error);
    assert_non_null(copy);
    assert_same_chunk(chunk, copy);
    free(chunk);
    free(copy);
    return true;
}

TEST(whatever_survives_damage_packs_and_unpacks_again) {
    struct dice dice = {4};
    int survivors = 0;
    for (int round = 0; round < 2000; round++) {
        chunk_pack(random_chunk(&dice, round % 50 == 0, 4), &packed);
        survivors += survives_damage(&dice);
    }
    assert_in_range(survivors, 10, 1000);
}

TEST(traced_walls_that_are_cut_short_or_damaged_do_no_harm) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct dice dice = {10};
    struct chunk chunk = meshed_boxes(mesher, &dice, 2, 20);
    assert_true(chunk_pack_traced(&chunk, &packed));
    for (size_t size = 0; size < packed.size; size++)
        assert_null(chunk_unpack(packed.bytes, size, &memory, &error));
    int survivors = 0;
    for (int round = 0; round < 1000; round++) {
        chunk_pack_traced(&chunk, &packed);
        survivors += survives_damage(&dice);
    }
    assert_in_range(survivors, 10, 900);
    mesher_destroy(mesher);
}

static struct chunk *sound_chunk(bool has_grid) {
    struct chunk *chunk = random_chunk(&(struct dice){5}, has_grid, 1);
    assert_true(chunk_check(chunk, &error));
    return chunk;
}

static void assert_refused(const struct chunk *chunk, const char *reason) {
    assert_false(chunk_check(chunk, &error));
    if (!strstr(error.text, reason))
        fail_msg("\"%s\" does not say \"%s\"", error.text, reason);
}

#define REFUSED(has_grid, change, reason) \
    (chunk = sound_chunk(has_grid), change, assert_refused(chunk, reason))

TEST(the_ground_is_held_to_its_ranges) {
    struct chunk *chunk;
    REFUSED(false, chunk->key.level = MAX_LEVEL + 1, "key");
    REFUSED(false, chunk->bounds.max[1]++, "bounds along Y");
    REFUSED(false, chunk->bounds.min[2]--, "bounds along Z");
    REFUSED(false, chunk->bounds.max[0] = chunk->bounds.min[0] - 1, "bounds along X");
    REFUSED(false, chunk->quads[FACE_POS_X].x[0] = 64, "quad 0 of group 0 lies outside");
    REFUSED(false, chunk->quads[FACE_NEG_X].width[0] = 65, "quad 0 of group 1 lies outside");
    REFUSED(false, chunk->quads[FACE_POS_Y].y[0] = WORLD_TOP, "quad 0 of group 2 lies outside");
    REFUSED(false, chunk->quads[FACE_NEG_Y].height[0] = 0, "quad 0 of group 3 lies outside");
    REFUSED(false, chunk->quads[FACE_POS_Z].block[0] = ATLAS_TILES, "cannot be block 64");
    REFUSED(false, chunk->quads[FACE_NEG_Z].block[0] = MATERIAL_BLOCKS_END, "cannot be block");
    REFUSED(false, chunk->quads[FACE_WATER].y[0] = 0, "group 6 cannot be");
    REFUSED(true, chunk->quads[FACE_POS_Y].count = 1, "too many quads");
    REFUSED(true, chunk->grid->height[64][64] = INT16_MAX, "grid lies outside");
    REFUSED(true, chunk->grid->material[63][63] = MATERIAL_AIR, "unknown material");
    REFUSED(true, chunk->grid->other[0][0] = MATERIAL_BLOCKS_END, "unknown material");
    REFUSED(true, chunk->grid->blend[5][5] = 9, "more than half");
}

TEST(buildings_props_and_lawns_are_held_to_their_ranges) {
    struct chunk *chunk;
    REFUSED(false, chunk->buildings[0].sides = 2, "outline");
    REFUSED(false, chunk->buildings[0].angles[1]++, "outline");
    REFUSED(false, (chunk->buildings[0].sides = 3, memcpy(chunk->buildings[0].angles, "\264ZZ", 3)),
            "outline");
    REFUSED(false, chunk->buildings[0].radius = 0, "outline");
    REFUSED(false, chunk->buildings[0].yaw = 360, "outline");
    REFUSED(false, chunk->buildings[0].tier_count = MAX_TIERS + 1, "tiers");
    REFUSED(false, chunk->buildings[0].tiers[0].storeys = 0, "tiers");
    REFUSED(false, chunk->buildings[0].facade = FACADE_COUNT, "facade");
    REFUSED(false, chunk->buildings[0].roof = ROOF_COUNT, "roof");
    REFUSED(false, chunk->buildings[0].spotlight_colour = SPOTLIGHT_COLOURS, "spotlights");
    REFUSED(false, chunk->buildings[0].y = WORLD_TOP - 1, "building 0 lies outside");
    REFUSED(false, chunk->props[0].model = MODEL_COUNT, "model");
    REFUSED(false, chunk->props[0].paint = PAINT_COLOURS, "paint");
    REFUSED(false, chunk->props[0].x = 1 << 24, "prop 0 lies outside");
    REFUSED(false, chunk->lawns[0].width = 0, "lawn 0");
    REFUSED(false, (chunk->lawns[0] = (struct lawn){0, 0, 0, 255, 255}), "lawn");
}

TEST(a_few_bytes_cannot_stand_for_endless_faces) {
    struct chunk *chunk = random_chunk(&(struct dice){6}, false, MAX_GROUP_FACES / 4096 + 1);
    struct quads *tops = &chunk->quads[FACE_POS_Y];
    memset(tops->x, 0, tops->count);
    memset(tops->z, 0, tops->count);
    memset(tops->width, 64, tops->count);
    memset(tops->height, 64, tops->count);
    chunk_pack(chunk, &packed);
    assert_null(chunk_unpack(packed.bytes, packed.size, &memory, &error));
    assert_string_equal(error.text, "the quads of group 2 cover too many faces");
}

static void assert_listed(const char *page, int first, int end, const char *suffix) {
    for (int material = MAX(first, MATERIAL_WATER); material < end; material++) {
        const char *name = material_info[material].name;
        char entry[64];
        snprintf(entry, sizeof entry, " %d `%.*s`", material - first,
                 (int)(strlen(name) - strlen(suffix)), name);
        if (!strstr(page, entry))
            fail_msg("docs/chunk-format.md does not list%s", entry);
    }
}

TEST(the_manual_lists_the_numbers_that_are_sent) {
    static char page[1 << 16];
    FILE *file = or_abort(fopen("docs/chunk-format.md", "r"));
    assert_in_range(fread(page, 1, sizeof page, file), 1, sizeof page - 1);
    fclose(file);
    assert_listed(page, MATERIAL_AIR, MATERIAL_BLOCKS_END, "");
    assert_listed(page, MATERIAL_WINDOW, MATERIAL_WINDOW + FACADE_COUNT, "_window");
    assert_listed(page, MATERIAL_ROOF, MATERIAL_ROOF + ROOF_COUNT, "");
    assert_listed(page, MATERIAL_MODEL, MATERIAL_COUNT, "");
}

RUN_TESTS(cmocka_unit_test(the_manual_lists_the_numbers_that_are_sent),
          cmocka_unit_test(chunks_from_empty_to_full_come_back_as_they_went),
          cmocka_unit_test(forests_come_back_from_far_fewer_bytes_than_zstd_alone_leaves),
          cmocka_unit_test(the_walls_of_any_voxels_are_traced),
          cmocka_unit_test(walls_that_leave_a_hole_or_are_too_tall_are_not_traced),
          cmocka_unit_test(traced_walls_that_are_cut_short_or_damaged_do_no_harm),
          cmocka_unit_test(the_hash_ignores_unused_angles_and_tiers_but_nothing_else),
          cmocka_unit_test(bytes_cut_short_or_run_on_are_refused),
          cmocka_unit_test(a_frame_that_swells_past_the_limit_is_refused),
          cmocka_unit_test(whatever_survives_damage_packs_and_unpacks_again),
          cmocka_unit_test(the_ground_is_held_to_its_ranges),
          cmocka_unit_test(buildings_props_and_lawns_are_held_to_their_ranges),
          cmocka_unit_test(a_few_bytes_cannot_stand_for_endless_faces))
