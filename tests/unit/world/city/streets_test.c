#include <string.h>

#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/town.h"

enum { TOWNS = 30 };

static const struct rect inner_tiles = {{1, 1}, {TOWN_TILES - 1, TOWN_TILES - 1}};

static const struct tile *beside(const struct town *town, int32_t x, int32_t z, int heading) {
    int32_t step[2];
    heading_offset(heading, 0, 1, step);
    return &town->tiles[z + step[AXIS_Z]][x + step[AXIS_X]];
}

static bool is_lane(uint8_t block) {
    return block_material(block) >= MATERIAL_LANE_ONLY &&
           block_material(block) <= MATERIAL_LANE_OUTER;
}

static bool is_road(uint8_t block) {
    return material_info[block_material(block)].label == LABEL_ROAD;
}

TEST(lines_are_unevenly_spaced_about_the_block_size) {
    for (int number = 0; number < TOWNS; number++) {
        struct world world = town_world(number);
        int32_t pitch = world.settings.block_metres, axis = number % 2, avenues = 0;
        int32_t first = town_whereabouts(number) / pitch - 100, least = INT32_MAX, most = 0;
        for (int32_t index = first; index < first + 200; index++) {
            struct line line = line_at(&world, axis, index);
            int32_t gap = line_at(&world, axis, index + 1).place - line.place;
            least = MIN(least, gap);
            most = MAX(most, gap);
            avenues += line.lanes == 2;
            assert_int_equal(line.place % TILE, 0);
            assert_int_equal(line_before(&world, axis, line.place), index);
            assert_int_equal(line_before(&world, axis, line.place - 1), index - 1);
        }
        int32_t span =
            line_at(&world, axis, first + 200).place - line_at(&world, axis, first).place;
        assert_in_range(span, 199 * pitch, 201 * pitch);
        assert_in_range(least, 36, pitch * 5 / 6);
        assert_in_range(most, pitch * 7 / 6, pitch * 3 / 2);
        assert_in_range(avenues, 38, 42);
    }
}

static void check_lane(const struct town *town, int32_t x, int32_t z) {
    const struct tile *tile = &town->tiles[z][x];
    enum material material = block_material(tile->block);
    int heading = block_turns(tile->block);
    const struct tile *ahead = beside(town, x, z, heading);
    assert_true(ahead->block == tile->block || (is_road(ahead->block) && !is_lane(ahead->block)));
    assert_int_equal(tile_floor(ahead), tile_floor(tile));

    uint8_t left = beside(town, x, z, heading + 3)->block;
    uint8_t right = beside(town, x, z, heading + 1)->block;
    assert_int_equal(left, material == MATERIAL_LANE_OUTER
                               ? block_turned(MATERIAL_LANE_INNER, heading)
                               : block_turned(material, heading + 2));
    if (material != MATERIAL_LANE_INNER)
        assert_true(right == block_turned(MATERIAL_KERB, heading) ||
                    right == block_turned(MATERIAL_VERGE, heading));
}

TEST(lanes_run_level_between_their_opposites_and_a_kerb_to_a_junction) {
    int counts[ATLAS_TILES] = {0};
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        FOR_EACH_IN_RECT(x, z, inner_tiles) {
            uint8_t block = town->tiles[z][x].block;
            counts[block_material(block)]++;
            if (is_lane(block))
                check_lane(town, x, z);
            if (block_material(block) != MATERIAL_CROSSING)
                continue;
            assert_true(is_lane(beside(town, x, z, block_turns(block))->block));
            uint8_t behind = beside(town, x, z, block_turns(block) + 2)->block;
            assert_int_equal(block_material(behind), MATERIAL_JUNCTION);
        }
    }
    for (int material = MATERIAL_JUNCTION; material <= MATERIAL_KERB_CORNER; material++)
        assert_true(counts[material] > 1000);
}

// Counts the junctions that can be driven to from one, within `area`.
static int drive(struct planner *planner, struct rect area, bool *seen, int32_t column,
                 int32_t row) {
    bool *mark = &seen[(row - area.min[1]) * rect_size(area, AXIS_X) + column - area.min[0]];
    if (*mark)
        return 0;
    *mark = true;
    struct junction junction = junction_at(planner, column, row);
    assert_int_not_equal(junction.arm_count, 1);
    int count = junction.arm_count > 0;
    for (int heading = 0; heading < 4; heading++) {
        int32_t step[2];
        heading_offset(heading, 0, 1, step);
        struct junction next = junction_at(planner, column + step[0], row + step[1]);
        assert_int_equal(next.arms[(heading + 2) % 4].exists, junction.arms[heading].exists);
        if (junction.arms[heading].exists && rect_holds(area, next.column, next.row))
            count += drive(planner, area, seen, next.column, next.row);
    }
    return count;
}

TEST(no_street_ends_in_nothing_and_a_city_hangs_together) {
    int all = 0, joined = 0;
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        int32_t reach = MIN(town->world.settings.city_metres * 2 / 3, 1200), largest = 0;
        struct rect area = junctions_touching(
            &town->world, rect_around(town->downtown[0], town->downtown[2], reach));
        bool seen[48 * 48] = {0};
        FOR_EACH_IN_RECT(column, row, area) {
            int count = drive(town->planner, area, seen, column, row);
            all += count;
            largest = MAX(largest, count);
        }
        joined += largest;
    }
    assert_true(all > TOWNS * 200);
    assert_true(joined > all * 99 / 100);
}

// Marks a body of water, as it was or as it is now graded, and returns its size in tiles.
static int flood(const struct town *town, bool graded, bool seen[][TOWN_TILES], int32_t x,
                 int32_t z) {
    static int32_t queue[4 * TOWN_TILES * TOWN_TILES][2] = {{0}};
    int size = 0, waiting = 1;
    queue[0][0] = x;
    queue[0][1] = z;
    while (waiting--) {
        x = queue[waiting][0];
        z = queue[waiting][1];
        const struct tile *tile = &town->tiles[z][x];
        if (!rect_holds(inner_tiles, x, z) || seen[z][x] ||
            (graded ? tile->height : tile->base) >= 0)
            continue;
        seen[z][x] = true;
        size++;
        for (int heading = 0; heading < 4; heading++, waiting++) {
            heading_offset(heading, 0, 1, queue[waiting]);
            queue[waiting][0] += x;
            queue[waiting][1] += z;
        }
    }
    return size;
}

TEST(water_is_bridged_and_not_dammed) {
    int decked = 0, bodies = 0;
    for (int number = 0; number < 2 * TOWNS; number++) {
        const struct town *town = town_of(number);
        bool before[TOWN_TILES][TOWN_TILES] = {{0}}, after[TOWN_TILES][TOWN_TILES] = {{0}};
        FOR_EACH_IN_RECT(x, z, inner_tiles) {
            const struct tile *tile = &town->tiles[z][x];
            assert_true(tile->base < 0 || tile->height >= 0);
            assert_true(tile->deck == NO_DECK || tile->deck >= 3 * GROUND_PER_METRE);
            decked += tile->deck != NO_DECK && is_lane(tile->block);
            int size = tile->height < -2 * GROUND_PER_METRE ? flood(town, false, before, x, z) : 0;
            if (size < 400)
                continue;
            assert_in_range(flood(town, true, after, x, z), size * 9 / 10, size);
            bodies++;
        }
    }
    assert_true(decked > 500 && bodies > TOWNS / 2);
}

static void assert_same_cell(const struct ground *a, int32_t x, int32_t z, const struct ground *b,
                             int32_t column, int32_t row) {
    assert_int_equal(a->height[z][x], b->height[row][column]);
    assert_int_equal(a->deck[z][x], b->deck[row][column]);
    assert_int_equal(a->wild[z][x], b->wild[row][column]);
    assert_int_equal(a->block[z][x], b->block[row][column]);
    assert_int_equal(a->other[z][x], b->other[row][column]);
    assert_int_equal(a->blend[z][x], b->blend[row][column]);
}

TEST(a_cell_is_the_same_in_any_lattice_and_from_any_planner) {
    static struct ground whole;
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        struct planner *fresh = planner_create(&town->world, VECTOR_BASELINE);
        struct rng rng = {(uint64_t)number};
        int32_t stray = town->world.settings.city_metres / 2 + FARMLAND_METRES;
        for (int level = 0; level <= MAX_LEVEL; level++) {
            int32_t cell = 1 << level;
            int32_t x = (town->downtown[0] + rng_between(&rng, -stray, stray) - 32 * cell) & -cell;
            int32_t z = (town->downtown[2] + rng_between(&rng, -99, 99) - 32 * cell) & -cell;
            whole = *town_grade(town->planner, town->land, level, x, z, 64);
            for (int side = 1; side < 32; side *= 5) {
                int32_t left = rng_between(&rng, 16, 39), top = rng_between(&rng, 16, 39);
                const struct ground *part =
                    town_grade(fresh, town->land, level, x + left * cell, z + top * cell, side);
                FOR_EACH_IN_RECT(column, row, ((struct rect){{0, 0}, {side, side}}))
                assert_same_cell(&whole, left + column, top + row, part, column, row);
            }
        }
        planner_destroy(fresh);
    }
}

TEST(streets_are_the_same_at_every_level_of_voxels) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        int32_t level = number % 2, corner = TOWN_METRES / 2;
        const struct ground *ground =
            town_grade(town->planner, town->land, level, town->x + corner, town->z + corner, 80);
        FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {80, 80}})) {
            const struct tile *tile = town_tile(town, (corner + (x << level)) * FINE_PER_METRE,
                                                (corner + (z << level)) * FINE_PER_METRE);
            if (!is_lane(tile->block))
                continue;
            assert_int_equal(ground->block[z][x], tile->block);
            assert_int_equal(MAX(ground->height[z][x], ground->deck[z][x]) >> 8, tile_floor(tile));
            assert_int_equal(tile_floor(tile) % TILE, 0);
        }
    }
}

TEST(grids_show_as_much_street_as_there_is) {
    int32_t exact = 0, shown[6] = {0};
    for (int number = 4; number < 2 * TOWNS; number += 5) {
        const struct town *town = town_of(number);
        const int32_t metres = 512;
        FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {metres / TILE, metres / TILE}}))
        exact += is_road(town->tiles[z][x].block) * GRID_FULL_BLEND;
        for (int level = 3; level <= 5; level++) {
            int32_t side = metres >> level, tiles = 1 << 2 * (level - TILE_LOG2);
            const struct ground *ground =
                town_grade(town->planner, town->land, level, town->x, town->z, side);
            FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {side, side}}))
            shown[level] +=
                tiles * (is_road(ground->block[z][x]) * (GRID_FULL_BLEND - ground->blend[z][x]) +
                         is_road(ground->other[z][x]) * ground->blend[z][x]);
        }
    }
    // Distant cells do not know which streets a park or a shore takes away.
    for (int level = 3; level <= 5; level++)
        assert_in_range(shown[level], exact * 95 / 100,
                        exact * (level < PAVED_LEVELS ? 105 : 120) / 100);
}

RUN_TESTS(cmocka_unit_test(lines_are_unevenly_spaced_about_the_block_size),
          cmocka_unit_test(lanes_run_level_between_their_opposites_and_a_kerb_to_a_junction),
          cmocka_unit_test(no_street_ends_in_nothing_and_a_city_hangs_together),
          cmocka_unit_test(water_is_bridged_and_not_dammed),
          cmocka_unit_test(a_cell_is_the_same_in_any_lattice_and_from_any_planner),
          cmocka_unit_test(streets_are_the_same_at_every_level_of_voxels),
          cmocka_unit_test(grids_show_as_much_street_as_there_is))
