#include <math.h>

#include "common/shapes.h"
#include "tests/support/test.h"
#include "tests/support/town.h"

enum { TOWNS = 24, FINE = FINE_PER_METRE };

static enum label label_of(const struct prop *prop) {
    return model_material(&built_in_catalogue, prop->model)->label;
}

static enum material material_under(const struct town *town, const struct prop *prop) {
    return block_material(town_tile(town, prop->x, prop->z)->block);
}

static bool is_inside(const struct building *building, int tier, const struct prop *prop) {
    if (length_of(prop->x - building->x, prop->z - building->z) > building->radius)
        return false;
    float corners[MAX_SIDES][2], x = (float)prop->x / FINE, z = (float)prop->z / FINE;
    building_outline(building, tier, corners);
    for (int i = 0; i < building->sides; i++) {
        const float *from = corners[i], *to = corners[(i + 1) % building->sides];
        if ((to[0] - from[0]) * (z - from[1]) < (to[1] - from[1]) * (x - from[0]))
            return false;
    }
    return true;
}

// The height of whatever a prop should stand on: the ground or a flat roof.
static int32_t support_of(const struct town *town, const struct prop *prop) {
    int32_t y = tile_floor(town_tile(town, prop->x, prop->z));
    for (uint32_t i = 0; i < town->building_count; i++) {
        const struct building *building = &town->buildings[i];
        for (int tier = 0; tier < building->tier_count && is_inside(building, tier, prop); tier++) {
            y += building->tiers[tier].storeys * STOREY_METRES;
            assert_false(tier + 1 == building->tier_count && roof_is_pitched(building->roof));
        }
    }
    return y;
}

TEST(every_model_stands_on_the_ground_or_a_roof_and_only_cars_in_the_road) {
    int models[KNOWN_MODELS] = {0};
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        struct rect whole = {{0, 0}, {TOWN_METRES, TOWN_METRES}};
        for (uint32_t i = 0; i < town->prop_count; i++) {
            const struct prop *prop = &town->props[i];
            models[prop->model]++;
            bool in_road = material_info[material_under(town, prop)].label == LABEL_ROAD;
            assert_int_equal(in_road, label_of(prop) == LABEL_CAR);
            // Nearer the edge, a roof may be that of a building which is listed outside.
            if (rect_holds(rect_grown(whole, -64), prop->x / FINE, prop->z / FINE))
                assert_int_equal(prop->y, support_of(town, prop) * FINE);
        }
    }
    for (int model = 0; model < KNOWN_MODELS; model++)
        assert_int_equal(models[model] > 0, model != MODEL_GRASS && model != MODEL_SHIP);
}

static void check_car(const struct town *town, const struct prop *car) {
    uint8_t block = town_tile(town, car->x, car->z)->block;
    int heading = block_turns(block);
    assert_int_equal(car->yaw, heading * 64);
    if (block_material(block) == MATERIAL_PARKING)
        return;
    assert_in_range(block_material(block), MATERIAL_LANE_ONLY, MATERIAL_LANE_OUTER);
    for (int corner = 0; corner < 4; corner++) {
        int32_t offset[2];
        heading_offset(heading, corner % 2 ? FINE : -FINE, corner / 2 ? 43 : -43, offset);
        const struct tile *tile = town_tile(town, car->x + offset[0], car->z + offset[1]);
        assert_true(!tile || tile->block == block);
    }
}

TEST(cars_keep_to_their_lanes_face_their_way_and_do_not_touch) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        const struct prop *cars[4096];
        size_t count = 0;
        for (uint32_t i = 0; i < town->prop_count; i++) {
            const struct prop *car = &town->props[i];
            if (label_of(car) != LABEL_CAR)
                continue;
            check_car(town, car);
            int axis = heading_axis(car->yaw / 64);
            for (size_t j = 0; j < count; j++) {
                const int32_t apart[2] = {abs(cars[j]->x - car->x), abs(cars[j]->z - car->z)};
                assert_true(apart[axis] >= 85 || apart[!axis] >= 2 * FINE);
            }
            assert_true(count < COUNT_OF(cars));
            cars[count++] = car;
        }
    }
}

struct census {
    int signals;
    int trees[4][2]; // along each arm, on its left and right
};

static struct census count_around(const struct town *town, const struct junction *junction) {
    struct census census = {0};
    for (uint32_t i = 0; i < town->prop_count; i++) {
        const struct prop *prop = &town->props[i];
        const int32_t offset[2] = {prop->x - (junction->x - town->x) * FINE,
                                   prop->z - (junction->z - town->z) * FINE};
        if (prop->model == MODEL_SIGNAL && MAX(abs(offset[0]), abs(offset[1])) < 14 * FINE)
            census.signals++;
        if (label_of(prop) != LABEL_TREE || MIN(abs(offset[0]), abs(offset[1])) > 3 * TILE * FINE)
            continue;
        for (int heading = 0; heading < 4; heading++) {
            const struct street *street = &junction->arms[heading];
            int32_t ahead = offset[heading_axis(heading)] * heading_sign(heading);
            int32_t right = offset[heading_axis(heading + 1)] * heading_sign(heading + 1);
            if (ahead > 0 && ahead < street->end * FINE &&
                abs(right) < (street->lanes + 1) * TILE * FINE)
                census.trees[heading][right > 0]++;
        }
    }
    return census;
}

TEST(some_junctions_have_one_signal_and_streets_have_trees_on_one_side) {
    int junctions = 0, signals = 0, sides[2] = {0};
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        struct rect area = {{town->x, town->z}, {town->x + TOWN_METRES, town->z + TOWN_METRES}};
        struct rect inner = rect_grown(junctions_touching(&town->world, area), -2);
        FOR_EACH_IN_RECT(column, row, inner) {
            struct junction junction = junction_at(town->planner, column, row);
            struct census census = count_around(town, &junction);
            assert_in_range(census.signals, 0, junction.arm_count > 2);
            junctions += junction.arm_count > 2;
            signals += census.signals;
            for (int heading = 0; heading < 4; heading++) {
                const struct street *street = &junction.arms[heading];
                const int *trees = census.trees[heading];
                assert_int_equal(!!trees[0] + !!trees[1], street->exists && !street->bridge);
                sides[trees[1] > 0] += heading == NORTH && street->exists;
            }
        }
    }
    assert_in_range(signals, junctions / 4, junctions * 9 / 10);
    assert_in_range(sides[0], sides[1] * 2 / 3, sides[1] * 3 / 2);
}

TEST(lawns_cover_the_grass_of_parks_and_gardens_exactly) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        uint8_t covers[TOWN_TILES][TOWN_TILES] = {{0}};
        for (uint32_t i = 0; i < town->lawn_count; i++) {
            struct rect tiles = tiles_touching(town->lawns[i].area);
            FOR_EACH_IN_RECT(x, z, tiles) {
                covers[z][x]++;
                assert_int_equal(town->tiles[z][x].height, town->lawns[i].y * GROUND_PER_METRE);
            }
        }
        FOR_EACH_IN_RECT(x, z, ((struct rect){{0, 0}, {TOWN_TILES, TOWN_TILES}}))
        assert_int_equal(covers[z][x], town->tiles[z][x].block == MATERIAL_LAWN);
    }
}

TEST(trees_stay_where_they_are_as_the_level_changes) {
    for (int number = 0; number < TOWNS; number++) {
        const struct town *town = town_of(number);
        struct key key = key_at(2, town->x + TOWN_METRES / 2, town->z + TOWN_METRES / 2);
        struct chunk chunk = town_populate(town->planner, key);
        int32_t left = (key_origin_x(key) - town->x) * FINE,
                top = (key_origin_z(key) - town->z) * FINE;
        struct rect area = {{left, top}, {left + 256 * FINE, top + 256 * FINE}};
        // Sums of hashes compare the two lists in any order.
        uint64_t near = 0, far = 0;
        for (uint32_t i = 0; i < town->prop_count + chunk.prop_count; i++) {
            bool is_near = i < town->prop_count;
            struct prop prop = is_near ? town->props[i] : chunk.props[i - town->prop_count];
            int32_t x = prop.x + (is_near ? 0 : left), z = prop.z + (is_near ? 0 : top);
            if (prop.model >= MODEL_TREE_ROUND && prop.model <= MODEL_TREE_BLOSSOM &&
                rect_holds(area, x, z))
                *(is_near ? &near : &far) += hash_point(prop.model << 8 | prop.scale, x, z);
        }
        assert_int_equal(near, far);
    }
}

RUN_TESTS(cmocka_unit_test(every_model_stands_on_the_ground_or_a_roof_and_only_cars_in_the_road),
          cmocka_unit_test(cars_keep_to_their_lanes_face_their_way_and_do_not_touch),
          cmocka_unit_test(some_junctions_have_one_signal_and_streets_have_trees_on_one_side),
          cmocka_unit_test(lawns_cover_the_grass_of_parks_and_gardens_exactly),
          cmocka_unit_test(trees_stay_where_they_are_as_the_level_changes))
