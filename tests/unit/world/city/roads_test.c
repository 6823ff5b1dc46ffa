#include "server/world/land/land.h"
#include "tests/support/test.h"
#include "tests/support/town.h"

enum { LEVEL = 1, CELL = 1 << LEVEL, GLANCE = 9 };

static const struct rect everywhere = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};

struct driver {
    struct planner *planner;
    struct land *land;
    int32_t place[2], floor;
    int bridged, cross_country; // cells so far
};

// Moves one cell along an axis, and aside to the middle of the carriageway there.
static void drive_on(struct driver *driver, int axis) {
    static struct ground ground = {.level = LEVEL};
    driver->place[axis] += CELL;
    ground.x = driver->place[AXIS_X] - axis * (GLANCE / 2 * CELL);
    ground.z = driver->place[AXIS_Z] - !axis * (GLANCE / 2 * CELL);
    ground.columns = axis == AXIS_X ? 1 : GLANCE;
    ground.rows = axis == AXIS_X ? GLANCE : 1;
    land_sample(driver->land, &ground);
    city_grade(driver->planner, &ground);

    int count = 0, sum = 0;
    for (int i = 0; i < GLANCE; i++) {
        uint8_t block = ground.block[!axis * i][axis * i];
        bool road = material_info[block_material(block)].label == LABEL_ROAD;
        count += road;
        sum += road * i;
    }
    assert_true(count >= 3);
    int middle = sum / count, row = !axis * middle, column = axis * middle;
    int32_t floor = MAX(ground.height[row][column], ground.deck[row][column]);
    assert_in_range(abs(floor - driver->floor), 0, METRE);
    assert_true(floor >= 2 * METRE);
    assert_int_equal(ground.wild[row][column], 0);
    driver->floor = floor;
    driver->place[!axis] += (middle - GLANCE / 2) * CELL;
    driver->bridged += ground.height[row][column] < 0;
    driver->cross_country += ground.block[row][column] == MATERIAL_ROAD;
}

static void drive(struct driver *driver, struct site from, struct site to, int axis) {
    driver->place[AXIS_X] = from.centre[AXIS_X];
    driver->place[AXIS_Z] = from.centre[AXIS_Z];
    driver->floor = from.y * METRE;
    while (driver->place[axis] < to.centre[axis] - CELL)
        drive_on(driver, axis);
    assert_in_range(abs(driver->place[!axis] - to.centre[!axis]), 0, 2 * TILE);
    assert_int_equal(driver->floor, to.y * METRE);
}

TEST(most_neighbours_are_linked_by_a_road_that_can_be_driven_end_to_end) {
    int pairs = 0, roads = 0, bridged = 0, cross_country = 0;
    for (int number = 0; number < 20; number++) {
        struct world world = town_world(number);
        struct driver driver = {.planner = planner_create(&world, vector_path_best()),
                                .land = land_create(&world, vector_path_best())};
        int32_t far = town_whereabouts(number);
        struct rect regions = regions_touching(&world, rect_around(far, -far, 16000));
        FOR_EACH_IN_RECT(column, row, regions) {
            int axis = (column ^ row) & 1;
            struct site from = *site_of_region(driver.planner, column, row);
            struct site to = *site_of_region(driver.planner, column + !axis, row + axis);
            if (!from.exists || !to.exists || world.settings.preset == PRESET_CITY)
                continue;
            pairs++;
            if (road_from(driver.planner, column, row, axis, everywhere) && roads++ % 3 == 0)
                drive(&driver, from, to, axis);
        }
        bridged += driver.bridged;
        cross_country += driver.cross_country;
        planner_destroy(driver.planner);
        land_destroy(driver.land);
    }
    assert_true(pairs > 40 && roads > pairs * 2 / 3);
    assert_true(bridged > 50 && cross_country > 10000);
}

TEST(the_land_has_no_step_where_a_city_ends) {
    int fields = 0;
    for (int number = 0; number < 20; number++) {
        const struct town *town = town_of(number);
        struct site site = *site_at(town->planner, town->downtown[0], town->downtown[2]);
        for (int32_t yaw = 20; yaw < 360 && town->world.settings.preset == PRESET_MIXED;
             yaw += 45) {
            int32_t before = 0;
            for (int32_t out = site_reach(&site) + 16; out > 0; out -= 8) {
                int32_t x = site.centre[0] + out * sine_of(yaw) / UNIT;
                int32_t z = site.centre[1] + out * cosine_of(yaw) / UNIT;
                int32_t beyond = site_beyond(&site, x, z), base = (site.y + 30) * METRE;
                int32_t change = site_graded(&site, base, beyond) - base;
                assert_true(beyond < FARMLAND_METRES || change == 0);
                assert_in_range(abs(change - before), 0, 2 * METRE);
                before = change;
                if (beyond > 0 && out % 64 < 8)
                    fields += town_grade(town->planner, town->land, 0, x, z, 1)->block[0][0] ==
                              MATERIAL_WHEAT;
            }
        }
    }
    assert_true(fields > 10);
}

RUN_TESTS(cmocka_unit_test(most_neighbours_are_linked_by_a_road_that_can_be_driven_end_to_end),
          cmocka_unit_test(the_land_has_no_step_where_a_city_ends))
