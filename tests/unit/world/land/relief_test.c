#include <math.h>

#include "common/basics.h"
#include "server/world/land/biome_map.h"
#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

static struct ground ground, other;
static struct biome_map biomes;

static struct land *land_of(int seed, struct world_settings settings) {
    struct world world = numbered_world(seed, settings);
    return land_create(&world, vector_path_best());
}

static void aim(struct ground *lattice, struct place place, int level, int side) {
    ground_place(lattice, level, place.x & -(1 << level), place.z & -(1 << level), side, side);
}

static int32_t height_at(struct land *land, struct place place, int level) {
    aim(&other, place, level, 1);
    land_sample(land, &other);
    return other.height[0][0];
}

static struct place place_of(const struct ground *lattice, int row, int column) {
    return (struct place){lattice->x + (column << lattice->level),
                          lattice->z + (row << lattice->level)};
}

TEST(a_sample_does_not_depend_on_its_lattice) {
    struct rng rng = {1};
    struct land *land = land_of(1, world_default_settings());
    for (int trial = 0; trial < 130; trial++) {
        aim(&ground, random_place(&rng), trial % (MAX_LEVEL + 4), rng_between(&rng, 1, 80));
        ground.rows = rng_between(&rng, 1, GROUND_SIDE);
        land_sample(land, &ground);
        for (int probe = 0; probe < 20; probe++) {
            int row = rng_between(&rng, 0, ground.rows - 1);
            int column = rng_between(&rng, 0, ground.columns - 1);
            assert_int_equal(height_at(land, place_of(&ground, row, column), ground.level),
                             ground.height[row][column]);
        }
    }
    land_destroy(land);
}

TEST(far_levels_agree_with_near_ones) {
    enum { PLACES = 400 };
    struct rng rng = {2};
    struct land *land = land_of(2, world_default_settings());
    double bias[MAX_LEVEL + 1] = {0}, error[MAX_LEVEL + 1] = {0};
    for (int trial = 0; trial < PLACES; trial++) {
        struct place place = random_place(&rng);
        place = (struct place){place.x & -512, place.z & -512};
        int32_t near = height_at(land, place, 0);
        for (int level = 1; level <= MAX_LEVEL; level++) {
            double cells = (double)(height_at(land, place, level) - near) / METRES(1 << level);
            bias[level] += cells / PLACES;
            error[level] += fabs(cells) / PLACES;
        }
    }
    assert_true(error[1] == 0 && error[2] == 0);
    for (int level = 3; level <= MAX_LEVEL; level++)
        assert_true(fabs(bias[level]) < 0.01 && error[level] < 0.05);
    land_destroy(land);
}

struct census {
    double sea, lowland;
    int32_t lowest, highest; // metres
};

static struct census take_census(int seed, struct world_settings settings, int level) {
    enum { LATTICES = 8, SAMPLES = LATTICES * GROUND_SIDE * GROUND_SIDE };
    struct rng rng = {3};
    struct land *land = land_of(seed, settings);
    struct census census = {0};
    for (int lattice = 0; lattice < LATTICES; lattice++) {
        aim(&ground, random_place(&rng), level, GROUND_SIDE);
        land_sample(land, &ground);
        for (int i = 0; i < GROUND_SIDE * GROUND_SIDE; i++) {
            int32_t metres = ground.height[i / GROUND_SIDE][i % GROUND_SIDE] >> 8;
            census.sea += (metres < 0) / (double)SAMPLES;
            census.lowland += (metres >= 0 && metres < 60) / (double)SAMPLES;
            census.lowest = MIN(census.lowest, metres);
            census.highest = MAX(census.highest, metres);
        }
    }
    land_destroy(land);
    return census;
}

TEST(the_sea_takes_its_share) {
    struct world_settings settings = world_default_settings();
    const int32_t shares[] = {0, 2, 10, 23, 35, 50, 68, 90};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        settings.sea_percent = shares[i];
        double percent = 100 * take_census((int)i, settings, 12).sea;
        assert_true(fabs(percent - shares[i]) <= MIN(3, shares[i] / 2.0));
    }
}

TEST(mountains_reach_their_height) {
    struct world_settings settings = world_default_settings();
    for (int32_t metres = 0; metres <= 3000; metres += 750) {
        settings.mountain_metres = metres;
        struct census census = take_census(metres, settings, 8);
        assert_in_range(census.highest, metres * 8 / 10, metres + 250);
        assert_true(census.highest < WORLD_TOP && census.lowest > WORLD_BOTTOM &&
                    census.lowland > 0.2);
    }
}

TEST(high_mountains_are_usually_in_sight) {
    int in_sight = 0;
    for (int seed = 0; seed < 30; seed++) {
        struct land *land = land_of(seed, world_default_settings());
        aim(&ground, (struct place){-14336, -14336}, 9, 56);
        land_sample(land, &ground);
        int32_t highest = 0;
        for (int i = 0; i < 56 * 56; i++)
            highest = MAX(highest, ground.height[i / 56][i % 56]);
        in_sight += highest > METRES(1000);
        land_destroy(land);
    }
    assert_in_range(in_sight, 22, 30);
}

// Of the finest noise, in two lattices of the same size.
static double correlation(plane a, plane b) {
    double ab = 0, aa = 0, bb = 0;
    for (int row = 0; row < GROUND_SIDE; row++)
        for (int column = 0; column < GROUND_SIDE; column++) {
            ab += (double)a[row][column] * b[row][column];
            aa += (double)a[row][column] * a[row][column];
            bb += (double)b[row][column] * b[row][column];
        }
    return ab / sqrt(aa * bb);
}

TEST(noise_does_not_repeat) {
    static struct biome_map shifted;
    struct land *land = land_of(5, world_default_settings());
    aim(&ground, (struct place){0}, 3, GROUND_SIDE);
    land_sample_biomes(land, &ground, &biomes);
    for (int bits = 10; bits <= 30; bits++) {
        aim(&other, (struct place){-(1 << bits), bits & 1 ? 0 : -(1 << bits)}, 3, GROUND_SIDE);
        land_sample_biomes(land, &other, &shifted);
        assert_true(fabs(correlation(biomes.patches, shifted.patches)) < 0.25);
    }
    land_destroy(land);
}

// A lattice in the noise would make the land bend more on some lines, or along some axis.
static void assert_no_grid(struct land *land, struct place around) {
    enum { PHASES = 8, HEADINGS = 4 };
    static const int steps[HEADINGS][2] = {{5, 0}, {0, 5}, {3, 4}, {4, -3}};
    double by_heading[HEADINGS] = {0}, by_phase[PHASES] = {0}, total = 0;
    for (int lattice = 0; lattice < 36; lattice++) {
        struct place corner = {around.x + lattice % 6 * 16384, around.z + lattice / 6 * 16384};
        aim(&ground, corner, 6, GROUND_SIDE);
        land_sample(land, &ground);
        for (int row = 8; row < 72; row++)
            for (int column = 8; column < 72; column++)
                for (int i = 0; i < HEADINGS; i++) {
                    int dx = steps[i][0], dz = steps[i][1];
                    double bend =
                        abs(ground.height[row + dz][column + dx] +
                            ground.height[row - dz][column - dx] - 2 * ground.height[row][column]);
                    by_heading[i] += bend;
                    by_phase[(i & 1 ? row : column) % PHASES] += bend;
                    total += bend;
                }
    }
    for (int i = 0; i < HEADINGS; i++)
        assert_true(fabs(by_heading[i] / total * HEADINGS - 1) < 0.15);
    for (int phase = 0; phase < PHASES; phase++)
        assert_true(fabs(by_phase[phase] * PHASES / total - 1) < 0.05);
}

TEST(no_grid_shows_near_or_far) {
    struct land *land = land_of(6, world_default_settings());
    assert_no_grid(land, (struct place){-49152, -49152});
    assert_no_grid(land, (struct place){1000000000, -1000000000});
    land_destroy(land);
}

RUN_TESTS(cmocka_unit_test(a_sample_does_not_depend_on_its_lattice),
          cmocka_unit_test(far_levels_agree_with_near_ones),
          cmocka_unit_test(the_sea_takes_its_share), cmocka_unit_test(mountains_reach_their_height),
          cmocka_unit_test(high_mountains_are_usually_in_sight),
          cmocka_unit_test(noise_does_not_repeat), cmocka_unit_test(no_grid_shows_near_or_far))
