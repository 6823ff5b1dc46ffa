#include <math.h>
#include <string.h>

#include "client/render/scene/columns.h"
#include "common/basics.h"
#include "server/world/generator.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static const char *const biomes[] = {"ocean",  "river",  "beach",     "plains",
                                     "forest", "desert", "mountains", "snow"};

static struct generator *generator_of(int seed, enum preset preset) {
    struct world world = numbered_world(seed, settings_with(preset));
    return generator_create(&world, vector_path_best());
}

static struct columns *columns_at(struct generator *generator, struct key key) {
    return columns_of(world_build_chunk(generator, key));
}

static bool is_tree(uint8_t block) {
    return material_info[block].label == LABEL_TREE;
}

static struct column column_on_side(const struct columns *columns, enum quad_group side,
                                    int along) {
    int edge = quad_axes(side).positive ? CHUNK_CELLS - 1 : 0;
    return quad_axes(side).normal ? column_at(columns, along, edge)
                                  : column_at(columns, edge, along);
}

// A chunk draws a face on its side just where it is solid and its neighbour is not, so the two must
// have the same idea of both. Returns how many cells of a crown go on across the border.
static int assert_side_agrees(struct generator *generator, struct key key, enum quad_group side) {
    struct quad_axes axes = quad_axes(side);
    struct key beside = key;
    *(axes.normal ? &beside.z : &beside.x) += axes.positive ? 1 : -1;
    struct columns *theirs = columns_at(generator, beside);
    const struct chunk *chunk = world_build_chunk(generator, key);
    struct columns *ours = columns_of(chunk);

    int faces = 0, crowns = 0;
    for (uint32_t i = 0; i < chunk->quads[side].count; i++) {
        struct cell_box box = quad_cells(&chunk->quads[side], side, i);
        if (box.min[axes.normal] != (axes.positive ? CHUNK_CELLS - 1 : 0))
            continue;
        for (int along = box.min[axes.width]; along < box.max[axes.width]; along++)
            for (int y = box.min[1]; y < box.max[1]; y++, faces++)
                assert_false(column_is_solid(column_on_side(theirs, side ^ 1, along), y));
    }
    for (int along = 0; along < CHUNK_CELLS; along++) {
        struct column near = column_on_side(ours, side, along);
        struct column far = column_on_side(theirs, side ^ 1, along);
        struct solid_run last = near.runs[near.count - 1];
        for (int y = MIN(near.runs[0].top, far.runs[0].top); y < last.top; y++)
            faces -= column_is_solid(near, y) && !column_is_solid(far, y);
        crowns += is_tree(last.block) && column_is_solid(far, last.top - 1);
    }
    assert_int_equal(faces, 0);
    free(ours);
    free(theirs);
    return crowns;
}

TEST(voxels_agree_along_every_border) {
    static const enum quad_group sides[] = {FACE_POS_X, FACE_NEG_X, FACE_POS_Z, FACE_NEG_Z};
    struct rng rng = {1};
    struct generator *generator = generator_of(1, PRESET_TERRAIN);
    int crowns = 0;
    for (int trial = 0; trial < 48; trial++) {
        struct place place = place_in_biome(generator, &rng, biomes[4 + trial % 4]);
        struct key key = key_at(trial % FIRST_GRID_LEVEL, place.x, place.z);
        crowns += assert_side_agrees(generator, key, sides[trial / 12]);
    }
    assert_true(crowns > 100);
    generator_destroy(generator);

    generator = generator_of(2, PRESET_CITY);
    for (int trial = 0; trial < 24; trial++) {
        struct place place = place_in_biome(generator, &rng, "river");
        assert_side_agrees(generator, key_at(trial % FIRST_GRID_LEVEL, place.x, place.z),
                           sides[trial % 4]);
    }
    generator_destroy(generator);
}

TEST(grids_agree_along_every_border) {
    struct rng rng = {2};
    struct generator *generator = generator_of(3, PRESET_MIXED);
    for (int trial = 0; trial < 21; trial++) {
        struct place place = trial < 7 ? (struct place){-1, -1} : random_place(&rng);
        struct key key = key_at(FIRST_GRID_LEVEL + trial % 7, place.x, place.z);
        struct chunk first = *world_build_chunk(generator, key);
        struct grid grid = *first.grid;
        for (int along_z = 0; along_z < 2; along_z++) {
            const struct chunk *next = world_build_chunk(
                generator, (struct key){key.level, key.x + !along_z, key.z + along_z});
            for (int i = 0; i < GRID_POINTS; i++) {
                int z = along_z ? 0 : i, x = along_z ? i : 0;
                int last_z = along_z ? CHUNK_CELLS : i, last_x = along_z ? i : CHUNK_CELLS;
                assert_int_equal(next->grid->height[z][x], grid.height[last_z][last_x]);
                assert_int_equal(next->climate[z / CLIMATE_STEP][x / CLIMATE_STEP],
                                 first.climate[last_z / CLIMATE_STEP][last_x / CLIMATE_STEP]);
            }
        }
    }
    generator_destroy(generator);
}

// Trees and boulders may stand on the ground, or hang over it.
static void assert_located(struct generator *generator, struct place place, int *bare) {
    int32_t ground_y = world_locate(generator, place.x, place.z).ground_y;
    struct columns *columns = columns_at(generator, key_at(0, place.x, place.z));
    struct column column = column_at(columns, place.x & 63, place.z & 63);
    assert_true(column_is_solid(column, ground_y - 1));
    const struct solid_run *run = column.runs;
    while (run->top < ground_y)
        run++;
    assert_true(run->top == ground_y || is_tree(run->block) || run->block == MATERIAL_ROCK);
    *bare += run->top == ground_y;
    free(columns);
}

TEST(locate_finds_the_top_of_the_voxels) {
    const int32_t metres[] = {-WORLD_REACH, -65, -64, -1, 0, 63, 64, WORLD_REACH - 1};
    struct rng rng = {3};
    struct generator *generator = generator_of(4, PRESET_TERRAIN);
    int bare = 0;
    for (int i = 0; i < 64; i++)
        assert_located(generator, (struct place){metres[i % 8], metres[i / 8]}, &bare);
    for (int i = 0; i < 32; i++)
        assert_located(generator, place_in_biome(generator, &rng, biomes[i % 8]), &bare);
    assert_in_range(bare, 50, 96);
    generator_destroy(generator);
}

TEST(there_are_caves_with_openings_and_overhangs) {
    struct rng rng = {4};
    struct generator *generator = generator_of(5, PRESET_TERRAIN);
    int deep = 0, open = 0;
    for (int trial = 0; trial < 80; trial++) {
        struct place place = place_in_biome(generator, &rng, "mountains");
        struct columns *columns = columns_at(generator, key_at(0, place.x, place.z));
        for (int z = 0; z < CHUNK_CELLS; z++)
            for (int x = 1; x < CHUNK_CELLS; x++) {
                struct column column = column_at(columns, x, z);
                struct column beside = column_at(columns, x - 1, z);
                if (column.count < 2 || is_tree(column.runs[1].block))
                    continue;
                struct solid_run floor = column.runs[0], roof = column.runs[1];
                assert_in_range(floor.top, MAX(1, roof.top - 56), roof.top);
                deep += roof.top - roof.bottom > 12;
                open += beside.count == 1 && MAX(beside.runs[0].top, floor.top) + 2 <= roof.bottom;
            }
        free(columns);
    }
    assert_in_range(deep, 200, INT32_MAX);
    assert_in_range(open, 50, INT32_MAX);
    generator_destroy(generator);
}

// From most angles the crowns hide a forest's floor, so far levels show leaves in its place.
static int look_of(uint8_t block) {
    return is_tree(block) ? MATERIAL_FOREST_FLOOR : block;
}

// Adds the share of each material, seen from above, in the square of 256 m at a place.
static void add_shares(struct generator *generator, struct place place, int level,
                       double shares[]) {
    int cells = 256 >> level;
    const struct chunk *chunk = NULL;
    struct columns *columns = NULL;
    for (int tile = 0; tile < MAX(cells * cells >> 12, 1); tile++) {
        int across = MAX(cells >> 6, 1), side = MIN(cells, CHUNK_CELLS);
        int32_t x0 = place.x + tile % across * (side << level);
        int32_t z0 = place.z + tile / across * (side << level);
        chunk = world_build_chunk(generator, key_at(level, x0, z0));
        columns = columns_of(chunk);
        for (int i = 0; i < side * side; i++) {
            int x = (x0 >> level & 63) + i % side, z = (z0 >> level & 63) + i / side;
            struct column column = column_at(columns, x, z);
            double blend = chunk->grid ? chunk->grid->blend[z][x] / 16.0 : 0;
            uint8_t block =
                chunk->grid ? chunk->grid->material[z][x] : column.runs[column.count - 1].block;
            shares[look_of(block)] += (1 - blend) / (cells * cells);
            shares[look_of(chunk->grid ? chunk->grid->other[z][x] : block)] +=
                blend / (cells * cells);
        }
        free(columns);
    }
}

TEST(far_levels_show_the_materials_of_near_ones) {
    enum { PLACES = 6, LAST_LEVEL = 6 };
    struct rng rng = {5};
    struct generator *generator = generator_of(6, PRESET_TERRAIN);
    for (size_t biome = 3; biome < COUNT_OF(biomes); biome++) {
        double shares[LAST_LEVEL + 1][BLOCK_NUMBERS] = {0};
        for (int trial = 0; trial < PLACES; trial++) {
            struct place place = place_in_biome(generator, &rng, biomes[biome]);
            for (int level = 0; level <= LAST_LEVEL; level++)
                add_shares(generator, (struct place){place.x & -256, place.z & -256}, level,
                           shares[level]);
        }
        for (int level = 1; level <= LAST_LEVEL; level++) {
            double changed = 0;
            for (int material = 0; material < BLOCK_NUMBERS; material++)
                changed += fabs(shares[level][material] - shares[0][material]) / 2 / PLACES;
            if (changed > 0.2)
                fail_msg("%s: %.2f changes at level %d", biomes[biome], changed, level);
        }
    }
    generator_destroy(generator);
}

TEST(several_kinds_of_tree_grow_and_climates_blend) {
    struct rng rng = {6};
    struct generator *generator = generator_of(7, PRESET_TERRAIN);
    bool seen[BLOCK_NUMBERS] = {0};
    for (int trial = 0; trial < 60; trial++) {
        struct place place = place_in_biome(generator, &rng, trial % 4 ? "forest" : "desert");
        const struct chunk *chunk = world_build_chunk(generator, key_at(0, place.x, place.z));
        for (uint32_t i = 0; i < chunk->quads[FACE_POS_X].count; i++)
            seen[chunk->quads[FACE_POS_X].block[i]] = true;
        for (int x = 1; x < CLIMATE_POINTS; x++)
            assert_true(abs(chunk->climate[0][x] - chunk->climate[0][x - 1]) <= 16);
    }
    for (int material = MATERIAL_BARK; material <= MATERIAL_CACTUS; material++)
        assert_true(seen[material]);
    generator_destroy(generator);
}

// Returns whether the plan built on it.
static bool assert_column_built(const struct ground *ground, int x, int z, struct column column) {
    uint8_t block = ground->block[z][x];
    if (!block || is_tree(column.runs[0].block))
        return false;
    assert_int_equal(column.runs[0].top, ground->height[z][x] >> 8);
    assert_int_equal(column.runs[0].block, block);
    return true;
}

TEST(voxels_follow_the_plan) {
    struct rng rng = {7};
    struct generator *generator = generator_of(8, PRESET_CITY);
    int built = 0;
    for (int trial = 0; trial < 40; trial++) {
        struct place place = place_in_biome(generator, &rng, trial % 8 ? "river" : "city");
        struct columns *columns = columns_at(generator, key_at(0, place.x, place.z));
        for (int z = 0; z < CHUNK_CELLS; z++)
            for (int x = 0; x < CHUNK_CELLS; x++)
                built += assert_column_built(&generator->ground, VOXEL_MARGIN + x, VOXEL_MARGIN + z,
                                             column_at(columns, x, z));
        for (int i = 0; i < generator->source.tree_count; i++) {
            const struct tree *tree = &generator->source.trees[i];
            assert_true(generator->ground.wild[VOXEL_MARGIN + tree->z][VOXEL_MARGIN + tree->x]);
        }
        free(columns);
    }
    assert_true(built > 1000);
    generator_destroy(generator);
}

TEST(the_spawn_is_in_the_open_air) {
    for (int seed = 0; seed < 12; seed++) {
        struct world_settings settings = settings_with(seed & 1 ? PRESET_TERRAIN : PRESET_MIXED);
        settings.city_percent = 0;
        settings.sea_percent = seed % 3 * 45;
        struct world world = numbered_world(seed, settings);
        struct generator *generator = generator_create(&world, vector_path_best());
        struct spawn spawn = world_spawn(generator);
        struct location location = world_locate(generator, spawn.at[0], spawn.at[2]);
        assert_in_range(spawn.at[1] - MAX(location.ground_y, 0), 50, 300);
        assert_false(location.has_city);
        generator_destroy(generator);
    }
}

RUN_TESTS(cmocka_unit_test(voxels_agree_along_every_border),
          cmocka_unit_test(grids_agree_along_every_border),
          cmocka_unit_test(locate_finds_the_top_of_the_voxels),
          cmocka_unit_test(there_are_caves_with_openings_and_overhangs),
          cmocka_unit_test(far_levels_show_the_materials_of_near_ones),
          cmocka_unit_test(several_kinds_of_tree_grow_and_climates_blend),
          cmocka_unit_test(voxels_follow_the_plan), cmocka_unit_test(the_spawn_is_in_the_open_air))
