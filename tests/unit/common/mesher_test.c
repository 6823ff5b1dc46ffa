#include "tests/support/test.h"

#include <string.h>

#include "common/basics.h"
#include "tests/support/random_voxels.h"
#include "tests/support/same_quads.h"

enum { SLAB_Y = -20, STALE = 0x5a };

static struct slab slab;
static struct quads groups[QUAD_GROUPS];

// What a cell counts as, whatever its byte holds.
static bool is_solid(int x, int y, int z) {
    const struct slice *slice = &slab.slices[z + 1];
    return y < slice->bottom || (y < slice->top && *slab_cell(&slab, x, y, z));
}

static uint8_t naive_face(enum quad_group group, int x, int y, int z) {
    int next[3] = {x, y, z};
    next[quad_axes(group).normal] += quad_axes(group).positive ? 1 : -1;
    bool shows =
        y >= slab.slices[z + 1].bottom && is_solid(x, y, z) && !is_solid(next[0], next[1], next[2]);
    return shows ? *slab_cell(&slab, x, y, z) : 0;
}

static void assert_faces_equal_naive_ones(enum quad_group group) {
    static uint8_t faces[CHUNK_CELLS][SLAB_LAYERS][CHUNK_CELLS];
    int wrong = 0;
    memset(faces, 0, sizeof faces);
    for (uint32_t i = 0; i < groups[group].count; i++) {
        struct cell_box box = quad_cells(&groups[group], group, i);
        for (int z = box.min[2]; z < box.max[2]; z++)
            for (int y = box.min[1] - SLAB_Y; y < box.max[1] - SLAB_Y; y++)
                for (int x = box.min[0]; x < box.max[0]; x++) {
                    wrong += faces[z][y][x] != 0;
                    faces[z][y][x] = groups[group].block[i];
                }
    }
    for (int z = 0; z < CHUNK_CELLS; z++)
        for (int y = 0; y < SLAB_LAYERS; y++)
            for (int x = 0; x < CHUNK_CELLS; x++)
                wrong += faces[z][y][x] != naive_face(group, x, y, z);
    assert_int_equal(wrong, 0);
}

// Leaves the baseline's quads in `groups`, having held every other path to them.
static void mesh_on_every_path(struct mesher *baseline) {
    mesh_begin(baseline, groups);
    mesh_slab(baseline, &slab, groups);
    for (enum vector_path path = VECTOR_AVX2; path <= vector_path_best(); path++) {
        struct mesher *mesher = mesher_create(path);
        struct quads others[QUAD_GROUPS];
        mesh_begin(mesher, others);
        mesh_slab(mesher, &slab, others);
        assert_same_quads(groups, others);
        mesher_destroy(mesher);
    }
}

static void narrow_slices(struct rng *rng) {
    for (int z = 0; z < CHUNK_CELLS + 2; z++) {
        struct slice *slice = &slab.slices[z];
        slice->bottom = rng_between(rng, -1, 65);
        slice->top = rng_between(rng, slice->bottom, 65);
        for (int y = -1; y <= SLAB_LAYERS; y++)
            if (y < slice->bottom || y >= slice->top)
                memset(slice->rows[y + 1], y % 2 ? STALE : 1, CHUNK_CELLS);
    }
}

TEST(faces_equal_those_of_a_naive_loop_on_every_path) {
    static const int scenes[][2] = {{20000, 1}, {6000, 3}, {2000, 8}, {100, 30}, {12, 20}};
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    struct rng rng = {1};
    for (size_t round = 0; round < 2 * COUNT_OF(scenes); round++) {
        clear_slab(&slab, SLAB_Y, round % 3 == 0);
        scatter_boxes(&slab, &rng, scenes[round / 2][0], scenes[round / 2][1]);
        if (round % 2)
            narrow_slices(&rng);
        mesh_on_every_path(mesher);
        for (int group = 0; group < FACE_WATER; group++)
            assert_faces_equal_naive_ones(group);
    }
    mesher_destroy(mesher);
}

TEST(a_box_of_any_size_is_six_quads) {
    static const struct cell_box boxes[] = {
        {{0, 0, 0}, {64, 64, 64}}, {{63, 63, 63}, {64, 64, 64}}, {{3, 7, 30}, {41, 17, 33}}};
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        clear_slab(&slab, SLAB_Y, 0);
        fill_box(&slab, boxes[i], 9);
        mesh_on_every_path(mesher);
        for (int group = 0; group < FACE_WATER; group++) {
            assert_int_equal(groups[group].count, 1);
            assert_faces_equal_naive_ones(group);
        }
        struct bounds bounds;
        mesh_bounds(groups, 2, &bounds);
        assert_int_equal(bounds.min[1], 4 * (SLAB_Y + boxes[i].min[1]));
        assert_int_equal(bounds.max[1], 4 * (SLAB_Y + boxes[i].max[1]));
    }
    mesher_destroy(mesher);
}

TEST(slabs_append_and_show_nothing_where_they_meet) {
    struct mesher *mesher = mesher_create(vector_path_best());
    mesh_begin(mesher, groups);
    for (int storey = 0; storey < 2; storey++) {
        clear_slab(&slab, storey * SLAB_LAYERS, 0);
        fill_box(&slab, (struct cell_box){{5, -1, 5}, {9, storey ? 10 : 65, 9}}, 3);
        mesh_slab(mesher, &slab, groups);
    }
    assert_int_equal(groups[FACE_NEG_Y].count, 0);
    assert_int_equal(groups[FACE_POS_Y].count, 1);
    assert_int_equal(groups[FACE_POS_Y].y[0], SLAB_LAYERS + 9);
    assert_int_equal(groups[FACE_POS_X].count, 2);
    assert_int_equal(groups[FACE_POS_X].height[0] + groups[FACE_POS_X].height[1], SLAB_LAYERS + 10);
    mesher_destroy(mesher);
}

TEST(a_chequerboard_stops_at_the_limit) {
    clear_slab(&slab, SLAB_Y, 0);
    for (int cell = 0; cell < 64 * 64 * 64; cell++) {
        int x = cell % 64, y = cell / 64 % 64, z = cell / 4096;
        *slab_cell(&slab, x, y, z) = (x + y + z) % 2;
    }
    struct mesher *mesher = mesher_create(VECTOR_BASELINE);
    mesh_on_every_path(mesher);
    mesh_slab(mesher, &slab, groups);
    for (int group = 0; group < FACE_WATER; group++)
        assert_int_equal(groups[group].count, MAX_GROUP_QUADS);
    mesher_destroy(mesher);
}

TEST(water_covers_each_wet_cell_once) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct rng rng = {2};
    for (int round = 0; round < 40; round++) {
        uint64_t wet[CHUNK_CELLS];
        for (int z = 0; z < CHUNK_CELLS; z++) {
            wet[z] = round ? 0 : UINT64_MAX;
            for (int i = 0; i <= round % 6; i++)
                wet[z] |= rng_bits(&rng);
        }
        mesh_begin(mesher, groups);
        mesh_water(mesher, wet, groups);
        assert_true(round || groups[FACE_WATER].count == 1);
        for (uint32_t i = 0; i < groups[FACE_WATER].count; i++) {
            struct cell_box box = quad_cells(&groups[FACE_WATER], FACE_WATER, i);
            uint64_t stretch = UINT64_MAX >> (64 - box.max[0] + box.min[0]) << box.min[0];
            assert_int_equal(box.max[1], 0);
            for (int z = box.min[2]; z < box.max[2]; z++) {
                assert_true((wet[z] & stretch) == stretch);
                wet[z] ^= stretch;
            }
        }
        assert_memory_equal(wet, (uint64_t[CHUNK_CELLS]){0}, sizeof wet);
    }
    mesher_destroy(mesher);
}

RUN_TESTS(cmocka_unit_test(faces_equal_those_of_a_naive_loop_on_every_path),
          cmocka_unit_test(a_box_of_any_size_is_six_quads),
          cmocka_unit_test(slabs_append_and_show_nothing_where_they_meet),
          cmocka_unit_test(a_chequerboard_stops_at_the_limit),
          cmocka_unit_test(water_covers_each_wet_cell_once))
