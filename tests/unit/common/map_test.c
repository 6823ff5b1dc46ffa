#include "common/map.h"

#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "common/codec.h"
#include "server/world/world.h"
#include "tests/support/test.h"

typedef uint8_t tile[MAP_TILE_PIXELS][MAP_TILE_PIXELS][3];

static const struct assets *built_in(void) {
    static struct assets *assets;
    if (!assets)
        assets = or_abort(assets_load(NULL, &(struct error){0}));
    return assets;
}

// A made-up island, with snow to the north and a tower at (60, 30) m, in chunks of level 0 whose
// lattice starts `shift` metres along X.
static void paint_island(int shift, tile rgb) {
    static struct chunk chunks[3][3];
    static struct grid grids[3][3];
    static struct building tower = {.y = 2,
                                    .z = 30 * FINE_PER_METRE,
                                    .radius = 160,
                                    .yaw = 10,
                                    .sides = 4,
                                    .angles = {90, 90, 90, 90},
                                    .tier_count = 1,
                                    .tiers = {{9, 255}},
                                    .roof = ROOF_TILES};
    const struct chunk *around[3][3];
    for (int i = 0; i < 9; i++) {
        struct chunk *chunk = &chunks[i / 3][i % 3];
        int left = shift + (i % 3 - 1) * CHUNK_CELLS, top = (i / 3 - 1) * CHUNK_CELLS;
        *chunk = (struct chunk){.grid = &grids[i / 3][i % 3], .buildings = &tower};
        for (int point = 0; point < GRID_POINTS * GRID_POINTS; point++) {
            int x = point % GRID_POINTS, z = point / GRID_POINTS;
            chunk->grid->height[z][x] = 30 * sin((left + x) / 3.0) + 8 * (45 - top - z);
            if (x < CHUNK_CELLS && z < CHUNK_CELLS)
                chunk->grid->material[z][x] = top + z < 10 ? MATERIAL_SNOW : MATERIAL_LAWN;
        }
        if (top == 0 && left <= 60 && 60 < left + CHUNK_CELLS) {
            tower.x = (60 - left) * FINE_PER_METRE;
            chunk->building_count = 1;
        }
        around[i / 3][i % 3] = chunk;
    }
    assert_true(map_paint(built_in(), around, rgb));
}

TEST(north_is_up_and_things_have_their_colours) {
    static tile rgb;
    paint_island(0, rgb);
    const uint8_t *snow = rgb[8][20], *lawn = rgb[100][20], *sea = rgb[250][20],
                  *roof = rgb[120][230];
    assert_true(snow[0] > 170 && snow[1] > 170 && snow[2] > 170);
    assert_true(lawn[1] > lawn[0] + 20 && lawn[1] > lawn[2] + 20);
    assert_true(sea[2] > sea[1] && sea[1] > sea[0] + 20);
    assert_true(roof[0] > roof[1] + 30);
    // The ground rises eastwards at x = 19 m, and so faces the sun; at 28 m it falls.
    assert_true(rgb[8][19 * 4][0] > rgb[8][28 * 4][0] + 20);
}

TEST(a_pixel_does_not_depend_on_the_tile_that_holds_it) {
    static tile west, middle, east;
    paint_island(0, west);
    paint_island(CHUNK_CELLS / 2, middle);
    paint_island(CHUNK_CELLS, east);
    const int half = MAP_TILE_PIXELS / 2;
    for (int z = 0; z < MAP_TILE_PIXELS; z++) {
        assert_memory_equal(middle[z][0], west[z][half], 3 * half);
        assert_memory_equal(middle[z][half], east[z][0], 3 * half);
    }
}

static void paint_world(struct generator *generator, struct key key, tile rgb) {
    struct chunk_encoder *encoder = chunk_encoder_create();
    const struct chunk *around[3][3];
    for (int i = 0; i < 9; i++) {
        struct key neighbour = {key.level, key.x + i % 3 - 1, key.z + i / 3 - 1};
        struct buffer wire = {0};
        around[i / 3][i % 3] = NULL;
        if (!key_is_valid(neighbour))
            continue;
        chunk_encode(encoder, world_build_chunk(generator, neighbour), &wire);
        around[i / 3][i % 3] =
            chunk_decode(wire.bytes, wire.size, &(size_t){0}, &(struct error){0});
        buffer_free(&wire);
    }
    assert_true(map_paint(built_in(), around, rgb));
    for (int i = 0; i < 9; i++)
        free((void *)around[i / 3][i % 3]);
    chunk_encoder_destroy(encoder);
}

static double mean(tile rgb, int left, int top, int side, int channel) {
    double sum = 0;
    for (int z = top; z < top + side; z++) {
        for (int x = left; x < left + side; x++)
            sum += rgb[z][x][channel];
    }
    return sum / side / side;
}

TEST(a_tile_looks_like_its_quarter_of_its_parent) {
    static tile child, parent;
    struct world world = world_from("map", world_default_settings());
    struct generator *generator = generator_create(&world, VECTOR_BASELINE);
    struct spawn spawn = world_spawn(generator);
    const int32_t places[][2] = {{spawn.at[0], spawn.at[2]}, {-WORLD_REACH, WORLD_REACH - 1}};
    const int half = MAP_TILE_PIXELS / 2;
    for (size_t place = 0; place < COUNT_OF(places); place++) {
        struct key key = key_at(0, places[place][0], places[place][1]);
        for (paint_world(generator, key, child); key.level < MAX_LEVEL; key = key_parent(key)) {
            paint_world(generator, key_parent(key), parent);
            for (int channel = 0; channel < 3; channel++)
                assert_float_equal(
                    mean(child, 0, 0, MAP_TILE_PIXELS, channel),
                    mean(parent, (key.x & 1) * half, (key.z & 1) * half, half, channel), 16);
            memcpy(child, parent, sizeof child);
        }
    }
    generator_destroy(generator);
}

RUN_TESTS(cmocka_unit_test(north_is_up_and_things_have_their_colours),
          cmocka_unit_test(a_pixel_does_not_depend_on_the_tile_that_holds_it),
          cmocka_unit_test(a_tile_looks_like_its_quarter_of_its_parent))
