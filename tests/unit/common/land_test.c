// What clients make of a mesh: polygons, skirts, columns and batches.
#include "tests/support/test.h"

#include <string.h>

#include <cglm/vec3.h>

#include "client/render/scene/columns.h"
#include "common/basics.h"
#include "common/batches.h"
#include "tests/support/random_chunk.h"
#include "tests/support/random_voxels.h"

enum { SLAB_Y = -30 };
static const enum quad_group SIDES[] = {FACE_POS_X, FACE_NEG_X, FACE_POS_Z, FACE_NEG_Z};

static struct slab slab;

// Caves and floating rocks, between solid ground and open air.
static struct chunk caves(struct mesher *mesher, struct rng *rng, int32_t level) {
    struct chunk chunk = {.key.level = level};
    clear_slab(&slab, SLAB_Y, MATERIAL_AIR);
    scatter_boxes(&slab, rng, 1500, 12);
    fill_box(&slab, (struct cell_box){{-1, -1, -1}, {65, 1, 65}}, MATERIAL_ROCK);
    fill_box(&slab, (struct cell_box){{-1, 64, -1}, {65, 65, 65}}, MATERIAL_AIR);
    mesh_begin(mesher, chunk.quads);
    mesh_slab(mesher, &slab, chunk.quads);
    mesh_bounds(chunk.quads, level, &chunk.bounds);
    return chunk;
}

static uint8_t block_at(int x, int y, int z) {
    return y < SLAB_Y ? MATERIAL_ROCK : y >= SLAB_Y + 64 ? 0 : *slab_cell(&slab, x, y - SLAB_Y, z);
}

TEST(columns_are_solid_where_the_voxels_were) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct chunk chunk = caves(mesher, &(struct rng){1}, 0);
    struct columns *columns = columns_of(&chunk);
    int wrong = 0;
    for (int cell = 0; cell < CHUNK_CELLS * CHUNK_CELLS; cell++) {
        int x = cell % CHUNK_CELLS, z = cell / CHUNK_CELLS;
        struct column column = column_at(columns, x, z);
        for (int y = SLAB_Y - 2; y < SLAB_Y + 66; y++)
            wrong += column_is_solid(column, y) != (block_at(x, y, z) != 0);
        for (uint32_t i = 0; i < column.count; i++)
            wrong += column.runs[i].block != block_at(x, column.runs[i].top - 1, z);
        wrong += column.runs[0].bottom != WORLD_BOTTOM;
    }
    assert_int_equal(wrong, 0);
    free(columns);
    mesher_destroy(mesher);
}

// Twice the area, along the normal that the order of the corners gives.
static void winding(const float *a, const float *b, const float *c, vec3 area) {
    vec3 first = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    vec3 second = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    glm_vec3_cross(first, second, area);
}

static void assert_faces_outwards(const struct polygon *polygon) {
    const struct corner *corners = polygon->corners;
    for (int i = 2; i < polygon->corner_count; i++) {
        vec3 area;
        winding(corners[0].position, corners[i - 1].position, corners[i].position, area);
        assert_true(glm_vec3_dot(area, (float *)polygon->normal) >= 0.999f * glm_vec3_norm(area));
    }
}

// How often each cell of a chunk's side is covered.
struct cover {
    enum quad_group side;
    int cell;
    uint8_t times[64 - WORLD_BOTTOM][CHUNK_CELLS];
};

static void add_cover(void *context, const struct polygon *polygon) {
    struct cover *cover = context;
    struct quad_axes axes = quad_axes(cover->side);
    const float *a = polygon->corners[0].position, *b = polygon->corners[2].position;
    assert_faces_outwards(polygon);
    assert_true(polygon->normal[axes.normal] == (axes.positive ? 1 : -1));
    if (a[axes.normal] != (axes.positive ? CHUNK_CELLS * cover->cell : 0))
        return;
    for (int y = MIN(a[1], b[1]); y < MAX(a[1], b[1]); y += cover->cell)
        for (int along = MIN(a[axes.width], b[axes.width]);
             along < MAX(a[axes.width], b[axes.width]); along += cover->cell)
            cover->times[y / cover->cell - WORLD_BOTTOM][along / cover->cell]++;
}

TEST(skirts_and_faces_cover_the_solid_cells_of_each_side_once) {
    struct mesher *mesher = mesher_create(vector_path_best());
    struct rng rng = {2};
    for (int round = 0; round < 8; round++) {
        struct chunk chunk = caves(mesher, &rng, round % 3);
        struct cover cover = {.side = SIDES[round % 4], .cell = key_cell_metres(chunk.key)};
        struct polygon_sink sink = {add_cover, &cover};
        shape_skirt(&chunk, cover.side, 1, sink);
        for (uint32_t i = 0; i < chunk.quads[cover.side].count; i++)
            shape_quad(&chunk, cover.side, i, sink);

        struct quad_axes axes = quad_axes(cover.side);
        int at[3] = {0}, wrong = 0;
        at[axes.normal] = axes.positive ? CHUNK_CELLS - 1 : 0;
        for (int y = WORLD_BOTTOM / cover.cell; y < 64; y++)
            for (at[axes.width] = 0; at[axes.width] < CHUNK_CELLS; at[axes.width]++)
                wrong += cover.times[y - WORLD_BOTTOM][at[axes.width]] !=
                         (block_at(at[0], y, at[2]) != 0);
        assert_int_equal(wrong, 0);
    }
    mesher_destroy(mesher);
}

static void keep_polygon(void *context, const struct polygon *polygon) {
    assert_faces_outwards(polygon);
    *(struct polygon *)context = *polygon;
}

static struct polygon one_quad(enum quad_group group, uint8_t block) {
    uint8_t x = 1, z = 3, width = 2, height = 4;
    int16_t y = -5;
    struct chunk chunk = {.key.level = 1};
    struct polygon polygon;
    chunk.quads[group] = (struct quads){1, &y, &x, &z, &width, &height, &block};
    shape_quad(&chunk, group, 0, (struct polygon_sink){keep_polygon, &polygon});
    return polygon;
}

TEST(textures_stand_upright_on_walls_and_are_not_mirrored) {
    for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
        struct polygon wall = one_quad(SIDES[side], MATERIAL_ROCK);
        vec3 right;
        glm_vec3_cross(GLM_YUP, wall.normal, right);
        for (struct corner *corner = wall.corners; corner < wall.corners + 4; corner++) {
            assert_true(corner->uv[0] == glm_vec3_dot(corner->position, right) / 4);
            assert_true(corner->uv[1] == -corner->position[1] / 4);
        }
    }
}

TEST(textures_have_north_at_the_top_on_level_faces) {
    struct polygon top = one_quad(FACE_POS_Y, MATERIAL_ROCK);
    assert_int_equal(top.material, MATERIAL_ROCK);
    assert_memory_equal(top.corners[2].position, ((vec3){6, -8, 14}), sizeof(vec3));
    for (struct corner *corner = top.corners; corner < top.corners + 4; corner++)
        assert_true(corner->uv[0] == corner->position[0] / 4 &&
                    corner->uv[1] == corner->position[2] / 4);
    assert_true(one_quad(FACE_NEG_Y, MATERIAL_ROCK).corners[0].position[1] == -10);
}

static void add_area(double sum[3], const float *a, const float *b, const float *c) {
    vec3 area;
    winding(a, b, c, area);
    for (int axis = 0; axis < 3; axis++)
        sum[axis] += area[axis] / 2;
}

static void add_polygon_area(void *context, const struct polygon *polygon) {
    const struct corner *corners = polygon->corners;
    assert_faces_outwards(polygon);
    for (int i = 2; i < polygon->corner_count; i++)
        add_area(context, corners[0].position, corners[i - 1].position, corners[i].position);
}

// The areas of a closed body, each taken along its normal, add up to nothing.
TEST(a_grid_and_its_skirts_are_closed_but_for_the_bottom) {
    struct chunk *chunk = random_chunk(&(struct rng){3}, true, 0);
    chunk->key.level = 3;
    for (int step = 1; step <= 4; step *= 2) {
        double sum[3] = {0};
        struct polygon_sink sink = {add_polygon_area, sum};
        for (int z = 0; z < CHUNK_CELLS; z += step)
            for (int x = 0; x < CHUNK_CELLS; x += step)
                shape_grid_square(chunk, x, z, step, sink);
        for (size_t side = 0; side < COUNT_OF(SIDES); side++)
            shape_skirt(chunk, SIDES[side], step, sink);
        assert_true(sum[0] == 0 && sum[1] == 512 * 512 && sum[2] == 0);
    }
}

// A sum over the corners of every triangle, whatever their order.
static uint64_t fingerprint(const struct batches *batches) {
    uint64_t sum = 0;
    for (uint32_t place = 0; place < batch_count(batches); place++) {
        const struct batch *batch = batch_at(batches, place);
        const struct batch_vertex *vertices = (void *)batch->vertices.bytes;
        const uint16_t *indices = (void *)batch->indices.bytes;
        assert_in_range(batch_vertex_count(batch), 3, MAX_BATCH_VERTICES);
        for (uint32_t i = 0; i < batch_index_count(batch); i++) {
            assert_in_range(indices[i], 0, batch_vertex_count(batch) - 1);
            const struct batch_vertex *vertex = &vertices[indices[i]];
            uint64_t hash = hash_point(batch->material, vertex->position[0], vertex->position[2]);
            hash = hash_point(hash, vertex->position[1] * 8, i % 3);
            sum += hash_point(hash, vertex->uv[0] * 4, vertex->uv[1] * 4);
        }
    }
    return sum;
}

TEST(a_batched_grid_has_the_triangles_of_its_squares_on_fewer_vertices) {
    struct chunk *chunk = random_chunk(&(struct rng){4}, true, 0);
    memset(chunk->grid->material, MATERIAL_GRASS, sizeof chunk->grid->material / 2);
    for (int step = 1; step <= 4; step *= 2) {
        struct batches shared = {.chunk = chunk}, apart = {.chunk = chunk};
        batches_add_land(&shared, step);
        for (int z = 0; z < CHUNK_CELLS; z += step)
            for (int x = 0; x < CHUNK_CELLS; x += step)
                shape_grid_square(chunk, x, z, step, batches_sink(&apart));
        assert_int_equal(fingerprint(&shared), fingerprint(&apart));
        assert_true(4 * batch_at(&shared, 0)->vertices.size < batch_at(&apart, 0)->vertices.size);
        batches_free(&shared);
        batches_free(&apart);
    }
}

TEST(a_full_batch_is_followed_by_another) {
    struct polygon polygon = one_quad(FACE_POS_Y, MATERIAL_GRASS);
    struct batches batches = {.chunk = &(struct chunk){.grid = NULL}};
    struct polygon_sink sink = batches_sink(&batches);
    sink.take(sink.context, &polygon);
    uint64_t one = fingerprint(&batches);
    for (int i = 1; i < 20000; i++)
        sink.take(sink.context, &polygon);
    assert_int_equal(batch_count(&batches), 2);
    assert_int_equal(fingerprint(&batches), one * 20000);

    vec3 cold;
    climate_colour(0, cold);
    assert_memory_equal(((struct batch_vertex *)batch_at(&batches, 1)->vertices.bytes)->tint, cold,
                        sizeof cold);
    batches_free(&batches);
}

RUN_TESTS(cmocka_unit_test(columns_are_solid_where_the_voxels_were),
          cmocka_unit_test(skirts_and_faces_cover_the_solid_cells_of_each_side_once),
          cmocka_unit_test(textures_stand_upright_on_walls_and_are_not_mirrored),
          cmocka_unit_test(textures_have_north_at_the_top_on_level_faces),
          cmocka_unit_test(a_grid_and_its_skirts_are_closed_but_for_the_bottom),
          cmocka_unit_test(a_batched_grid_has_the_triangles_of_its_squares_on_fewer_vertices),
          cmocka_unit_test(a_full_batch_is_followed_by_another))
