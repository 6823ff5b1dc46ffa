#include "server/map/map.h"

#include <math.h>
#include <string.h>

#include "common/basics.h"
#include "tests/support/buildings.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const struct assets *built_in(void) {
    static struct assets *assets;
    if (!assets)
        assets = or_exit(assets_built_in(&(struct error){0}));
    return assets;
}

// A made-up island, with snow to the north and a tower at (60, 30) m, in chunks of level 0 whose
// lattice starts `shift` metres along X.
static void paint_island(int shift, map_tile rgb) {
    static struct grid grid;
    struct building tower = regular_building(10, 4, 9);
    tower.y = 2 * FINE_PER_METRE;
    tower.z = 30 * FINE_PER_METRE;
    tower.yaw = 2000;
    tower.roofing = MATERIAL_PAINT;
    tower.roof_paint = 0xa04030;
    struct map_canvas *canvas = map_begin(built_in(), (struct key){0});
    for (int i = 0; i < 9; i++) {
        int left = shift + (i % 3 - 1) * CHUNK_CELLS, top = (i / 3 - 1) * CHUNK_CELLS;
        struct chunk *chunk =
            &(struct chunk){.key = {0, i % 3 - 1, i / 3 - 1}, .grid = &grid, .buildings = &tower};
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
        map_add_chunk(canvas, chunk);
    }
    map_finish(canvas, rgb);
}

TEST(north_is_up_and_things_have_their_colours) {
    static map_tile rgb;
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
    static map_tile west, middle, east;
    paint_island(0, west);
    paint_island(CHUNK_CELLS / 2, middle);
    paint_island(CHUNK_CELLS, east);
    const int half = MAP_TILE_PIXELS / 2;
    for (int z = 0; z < MAP_TILE_PIXELS; z++) {
        assert_memory_equal(middle[z][0], west[z][half], 3 * half);
        assert_memory_equal(middle[z][half], east[z][0], 3 * half);
    }
}

static double mean(map_tile rgb, int left, int top, int side, int channel) {
    double sum = 0;
    for (int z = top; z < top + side; z++) {
        for (int x = left; x < left + side; x++)
            sum += rgb[z][x][channel];
    }
    return sum / side / side;
}

TEST(a_tile_looks_like_its_quarter_of_its_parent) {
    static map_tile child, parent;
    struct world world = world_from("map", world_default_settings());
    struct generator *generator = generator_create(&world, VECTOR_BASELINE);
    struct spawn spawn = world_spawn(generator);
    const int32_t places[][2] = {{spawn.at[0], spawn.at[2]}, {-WORLD_REACH, WORLD_REACH - 1}};
    const int half = MAP_TILE_PIXELS / 2;
    for (size_t place = 0; place < COUNT_OF(places); place++) {
        struct key key = key_at(0, places[place][0], places[place][1]);
        map_draw_tile(generator, built_in(), key, child);
        for (; key.level < MAX_LEVEL; key = key_parent(key)) {
            map_draw_tile(generator, built_in(), key_parent(key), parent);
            for (int channel = 0; channel < 3; channel++)
                assert_float_equal(
                    mean(child, 0, 0, MAP_TILE_PIXELS, channel),
                    mean(parent, (key.x & 1) * half, (key.z & 1) * half, half, channel), 16);
            memcpy(child, parent, sizeof child);
        }
    }
    generator_destroy(generator);
}

static bool is_marked(struct generator *generator, int level, int32_t x, int32_t z) {
    static map_tile tile;
    struct key key = key_at(level, x, z);
    map_draw_tile(generator, built_in(), key, tile);
    int32_t metres = key_metres(key) / MAP_TILE_PIXELS;
    const uint8_t *rgb = tile[(z - key_origin_z(key)) / metres][(x - key_origin_x(key)) / metres];
    return rgb[0] > 230 && rgb[1] > 215 && rgb[2] < 215;
}

TEST(roads_and_cities_are_marked_at_every_coarse_level) {
    enum { OUT_OF_TOWN = 2400, LANE = 4 };
    struct world world = world_from("teardown", world_default_settings());
    struct generator *generator = generator_create(&world, VECTOR_BASELINE);
    struct spawn spawn = world_spawn(generator);
    struct location location = world_locate(generator, spawn.at[0], spawn.at[2]);
    const int32_t *city = location.nearest_city;

    // The ground itself says where the road eastwards lies.
    int32_t x = city[0] + OUT_OF_TOWN, z = city[2] - OUT_OF_TOWN;
    for (; strcmp(world_locate(generator, x, z).biome, "road") != 0; z += LANE)
        assert_true(z < city[2] + OUT_OF_TOWN);

    for (int level = 4; level <= MAX_LEVEL; level++) {
        int32_t cell = 1 << level;
        assert_true(is_marked(generator, level, x, z + LANE / 2));
        assert_false(is_marked(generator, level, x, z + 3 * cell));
        // Off the roads that cross there, but within a city's dot.
        assert_int_equal(
            is_marked(generator, level, city[0] + cell * 3 / 4, city[2] + cell * 3 / 4),
            level >= 7);
    }
    generator_destroy(generator);
}

RUN_TESTS(cmocka_unit_test(north_is_up_and_things_have_their_colours),
          cmocka_unit_test(a_pixel_does_not_depend_on_the_tile_that_holds_it),
          cmocka_unit_test(a_tile_looks_like_its_quarter_of_its_parent),
          cmocka_unit_test(roads_and_cities_are_marked_at_every_coarse_level))
