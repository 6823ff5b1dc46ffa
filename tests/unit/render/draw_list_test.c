// What a back end is told to draw, seen by one that draws nothing and needs no OpenGL.
#include "client/render/backend.h"
#include "common/hash.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

static int loaded;

static void load(struct renderer *renderer, struct scene_chunk *chunk, struct chunk_mesh *mesh) {
    (void)renderer, (void)chunk, (void)mesh;
    loaded++;
}

static void unload(struct renderer *renderer, struct scene_chunk *chunk) {
    (void)renderer, (void)chunk;
    loaded--;
}

static uint32_t draw(struct renderer *renderer, const struct draw_list *list) {
    (void)renderer, (void)list;
    return 0;
}

static void destroy(struct renderer *renderer) {
    (void)renderer;
    assert_int_equal(loaded, 0);
}

static const struct render_backend NOWHERE = {load, unload, draw, .destroy = destroy};
static const struct assets NO_ASSETS;

TEST(a_side_is_bare_just_while_no_neighbour_of_its_level_is_shown) {
    enum { SIDE = 4, CHUNKS = SIDE * SIDE };
    static const int steps[][3] = {
        {FACE_POS_X, 1, 0}, {FACE_NEG_X, -1, 0}, {FACE_POS_Z, 0, 1}, {FACE_NEG_Z, 0, -1}};
    struct renderer renderer = renderer_base(&NOWHERE, QUALITY_LOW, &NO_ASSETS);
    struct chunk chunks[CHUNKS], coarser = level_grid((struct key){4, 0, 0}, 1, MATERIAL_SAND);
    renderer_add_chunk(&renderer, &coarser);
    bool shown[SIDE + 2][SIDE + 2] = {0}; // with a border, and the origin in the middle

    struct rng rng = {5};
    for (int round = 0; round < 60; round++) {
        int i = rng_between(&rng, 0, CHUNKS - 1), x = i % SIDE + 1, z = i / SIDE + 1;
        if (shown[z][x]) {
            renderer_remove_chunk(&renderer, &chunks[i]);
        } else {
            chunks[i] = level_grid((struct key){3, x - 3, z - 3}, 1, MATERIAL_SAND);
            renderer_add_chunk(&renderer, &chunks[i]);
        }
        shown[z][x] = !shown[z][x];

        FOR_EACH (struct scene_chunk *, chunk, &renderer.scene.chunks) {
            struct key key = (*chunk)->data->key;
            for (int side = 0; side < 4 && key.level == 3; side++)
                assert_int_equal((*chunk)->bare_sides >> steps[side][0] & 1,
                                 !shown[key.z + 3 + steps[side][2]][key.x + 3 + steps[side][1]]);
        }
    }
    renderer_destroy(&renderer);
}

TEST(the_list_has_the_nearest_first_and_runs_of_the_buildings_in_view) {
    struct renderer renderer = renderer_base(&NOWHERE, QUALITY_HIGH, &NO_ASSETS);
    struct building buildings[] = {square_building(32, 1, 4, 3, 3, FACADE_CONCRETE),
                                   square_building(32, 1, 60, 3, 6, FACADE_CONCRETE),
                                   square_building(32, 1, 20, 4, 9, FACADE_CONCRETE)};
    struct chunk chunks[3];
    for (int i = 0; i < 3; i++)
        chunks[i] = level_voxels((struct key){0, 0, 1 - i}, 1, MATERIAL_SAND);
    chunks[1].buildings = buildings;
    chunks[1].building_count = COUNT_OF(buildings);
    for (int i = 0; i < 3; i++)
        renderer_add_chunk(&renderer, &chunks[i]);

    // The first chunk and the building of middle height are behind the camera. The tallest is
    // close.
    struct frame frame = studio_frame(32, 5, 30, 0, 0);
    struct frame_stats stats = renderer_draw(&renderer, &frame);
    assert_true(stats.chunks_drawn == 2 && stats.chunks_culled == 1);
    assert_true(stats.buildings_drawn == 2 && stats.buildings_culled == 1);
    const struct chunk_draw *draws = LIST_ITEMS(struct chunk_draw, &renderer.list.chunks);
    assert_true(draws[0].chunk->data == &chunks[1] && draws[1].chunk->data == &chunks[2]);
    assert_int_equal(draws[0].buildings.count, 2);
    assert_memory_equal(renderer.list.buildings.bytes,
                        ((struct building_run[]){{{0, 1}, MESH_CLOSE}, {{2, 1}, MESH_USUAL}}),
                        2 * sizeof(struct building_run));
    assert_true(draws[0].chunk->meshing == MESHED_CLOSELY &&
                draws[1].chunk->meshing == MESHED_USUALLY);

    // An overview counts the same, though it looks away and draws none of them.
    struct frame overview = studio_frame(32, 900, 40, 0, 90);
    overview.watched = &frame.camera;
    struct frame_stats watched = renderer_draw(&renderer, &overview);
    assert_true(watched.chunks_drawn == 2 && watched.buildings_drawn == 2 && !watched.triangles);
    renderer_destroy(&renderer);
}

RUN_TESTS(cmocka_unit_test(a_side_is_bare_just_while_no_neighbour_of_its_level_is_shown),
          cmocka_unit_test(the_list_has_the_nearest_first_and_runs_of_the_buildings_in_view))
