#include <math.h>
#include <string.h>

#include "common/codec.h"
#include "common/shapes.h"
#include "tests/support/test.h"
#include "tests/support/town.h"

enum { TOWNS = 30, FINE = FINE_PER_METRE };

// Returns whether the polygon is irregular.
static bool check_shape(const struct building *building) {
    int sum = 0, regular = 0;
    for (int i = 0; i < building->sides; i++) {
        sum += building->angles[i];
        regular += building->angles[i] == 360 / building->sides;
        assert_in_range(building->angles[i], 6, 160);
    }
    assert_int_equal(sum, 360);
    assert_in_range(building->tier_count, 1, MAX_TIERS);
    for (int i = 0; i < building->tier_count; i++) {
        assert_true(building->tiers[i].storeys > 0);
        assert_true(i == 0 || building->tiers[i].scale < building->tiers[i - 1].scale);
    }
    return regular < building->sides;
}

TEST(buildings_are_tiered_perturbed_polygons_of_every_kind) {
    int all = 0, irregular = 0, sides[MAX_SIDES + 1] = {0}, tiers[MAX_TIERS + 1] = {0};
    int facades[FACADE_COUNT] = {0}, roofs[ROOF_COUNT] = {0};
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        for (uint32_t i = 0; i < town->building_count; i++, all++) {
            const struct building *building = &town->buildings[i];
            irregular += check_shape(building);
            sides[building->sides]++;
            tiers[building->tier_count]++;
            facades[building->facade]++;
            roofs[building->roof]++;
            assert_in_range(building->spotlight_yaw, 0, 119);
        }
    }
    for (int count = 0; count <= MAX_SIDES; count++)
        assert_int_equal(sides[count] > 0, (count >= 3 && count <= 6) || count == 30);
    for (int count = 1; count <= MAX_TIERS; count++)
        assert_true(tiers[count] > 20);
    for (int facade = 0; facade < FACADE_COUNT; facade++)
        assert_true(facades[facade] > 20);
    for (int roof = 0; roof < ROOF_COUNT; roof++)
        assert_true(roofs[roof] > 20);
    assert_true(irregular > all * 8 / 10);
}

static void check_footing(const struct town *town, const struct building *building, float x,
                          float z) {
    assert_true(fabsf(x - (float)building->x / FINE) < building->lot_half_x - 0.5f);
    assert_true(fabsf(z - (float)building->z / FINE) < building->lot_half_z - 0.5f);
    const struct tile *tile = town_tile(town, (int32_t)floorf(x * FINE), (int32_t)floorf(z * FINE));
    if (!tile)
        return;
    assert_int_equal(tile->height, building->y * GROUND_PER_METRE);
    assert_in_range(tile->block, MATERIAL_PAVING, MATERIAL_PATH);
    assert_true(building->y > 0);
}

TEST(footprints_rest_on_their_lots) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        for (uint32_t i = 0; i < town->building_count; i++) {
            const struct building *building = &town->buildings[i];
            float corners[MAX_SIDES][2];
            building_outline(building, 0, corners);
            for (int side = 0; side < building->sides; side++) {
                const float *from = corners[side], *to = corners[(side + 1) % building->sides];
                check_footing(town, building, from[0], from[1]);
                check_footing(town, building, (from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
            }
        }
    }
}

TEST(a_built_block_has_one_building_whose_lot_lies_within_it) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        struct rect area = {{town->x, town->z}, {town->x + TOWN_METRES, town->z + TOWN_METRES}};
        struct rect blocks = rect_grown(blocks_touching(&town->world, area), -1);
        FOR_EACH_IN_RECT(column, row, blocks) {
            struct rect lot = block_lot(&town->world, column, row);
            int count = 0;
            for (uint32_t i = 0; i < town->building_count; i++) {
                const struct building *building = &town->buildings[i];
                int32_t x = town->x + building->x / FINE, z = town->z + building->z / FINE;
                struct rect its = {{x - building->lot_half_x, z - building->lot_half_z},
                                   {x + building->lot_half_x, z + building->lot_half_z}};
                struct rect shared = rect_overlap(its, lot);
                if (rect_is_empty(shared))
                    continue;
                assert_memory_equal(&shared, &its, sizeof its);
                count++;
            }
            assert_int_equal(count, block_at(town->planner, column, row).use == BLOCK_BUILT);
        }
    }
}

static bool same_building(struct key a_key, struct building a, struct key b_key,
                          struct building b) {
    return key_origin_x(a_key) + a.x / FINE == key_origin_x(b_key) + b.x / FINE &&
           key_origin_z(a_key) + a.z / FINE == key_origin_z(b_key) + b.z / FINE && a.y == b.y &&
           a.radius == b.radius && a.yaw == b.yaw && a.facade == b.facade &&
           !memcmp(a.angles, b.angles, sizeof a.angles) &&
           !memcmp(a.tiers, b.tiers, sizeof a.tiers);
}

static void check_bounds(const struct chunk *chunk, const struct building *building) {
    float corners[MAX_SIDES][2];
    building_outline(building, 0, corners);
    for (int i = 0; i < 2 * building->sides; i++) {
        float corner = corners[i / 2][i % 2];
        assert_true(corner - BUILDING_EAVES_METRES >= (float)chunk->bounds.min[i % 2 * 2]);
        assert_true(corner + BUILDING_EAVES_METRES <= (float)chunk->bounds.max[i % 2 * 2]);
    }
    assert_true(building->y + building_metres_high(building) + BUILDING_RIDGE_METRES <=
                chunk->bounds.max[1]);
}

static void check_children(struct planner *planner, struct key key) {
    static struct building listed[MAX_BUILDINGS];
    struct chunk chunk = town_populate(planner, key);
    uint32_t count = chunk.building_count, found[MAX_BUILDINGS] = {0};
    assert_true(count < MAX_BUILDINGS && chunk.prop_count < MAX_PROPS);
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = chunk.buildings[i];
        check_bounds(&chunk, &listed[i]);
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        struct chunk child = town_populate(planner, key_child(key, quarter));
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t j = 0; j < child.building_count; j++)
                found[i] += same_building(key, listed[i], child.key, child.buildings[j]);
    }
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(found[i], 1);
}

TEST(a_listed_building_is_in_exactly_one_chunk_of_each_finer_level) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        for (int level = 1; level <= MAX_LEVEL; level++)
            check_children(town->planner, key_at(level, town->downtown[0], town->downtown[2]));
    }
}

struct skyline {
    int count, tall; // buildings, and those over a third of the tallest allowed
    int32_t highest;
    int32_t metres[2], counts[2]; // in the inner third of the city, and in its outer half
};

static struct skyline skyline_at(const struct town *town, int level) {
    const struct site *site = site_at(town->planner, town->downtown[0], town->downtown[2]);
    struct rect area = rect_around(site->centre[0], site->centre[1], site->radius);
    struct key first = key_at(level, area.min[0], area.min[1]);
    struct key last = key_at(level, area.max[0], area.max[1]);
    struct skyline skyline = {0};
    FOR_EACH_IN_RECT(x, z, ((struct rect){{first.x, first.z}, {last.x + 1, last.z + 1}})) {
        struct chunk chunk = town_populate(town->planner, (struct key){level, x, z});
        for (uint32_t i = 0; i < chunk.building_count; i++) {
            const struct building *building = &chunk.buildings[i];
            int32_t high = building_metres_high(building);
            int32_t distance =
                length_of(key_origin_x(chunk.key) + building->x / FINE - site->centre[0],
                          key_origin_z(chunk.key) + building->z / FINE - site->centre[1]);
            if (distance > site->radius)
                continue;
            skyline.count++;
            skyline.tall += high > town->world.settings.building_metres / 3;
            skyline.highest = MAX(skyline.highest, high);
            if (distance < site->radius / 3 || distance > site->radius * 2 / 3) {
                skyline.metres[distance > site->radius / 2] += high;
                skyline.counts[distance > site->radius / 2]++;
            }
        }
    }
    return skyline;
}

TEST(towers_fall_off_to_outskirts_and_the_skyline_holds_at_16_km) {
    int tall = 0;
    for (int number = 0; number < TOWNS; number += 2) {
        const struct town *town = town_of(number);
        struct skyline near = skyline_at(town, 4), far = skyline_at(town, 7);
        assert_true(near.metres[0] * near.counts[1] > 2 * near.metres[1] * near.counts[0]);
        tall += near.tall;
        assert_int_equal(far.tall, near.tall);
        assert_true(far.highest == near.highest || near.tall == 0);
        assert_true(far.count < near.count);
    }
    assert_true(tall > 5 * TOWNS);
}

RUN_TESTS(cmocka_unit_test(buildings_are_tiered_perturbed_polygons_of_every_kind),
          cmocka_unit_test(footprints_rest_on_their_lots),
          cmocka_unit_test(a_built_block_has_one_building_whose_lot_lies_within_it),
          cmocka_unit_test(a_listed_building_is_in_exactly_one_chunk_of_each_finer_level),
          cmocka_unit_test(towers_fall_off_to_outskirts_and_the_skyline_holds_at_16_km))
