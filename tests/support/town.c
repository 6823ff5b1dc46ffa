#include "tests/support/town.h"

#include <stdio.h>

#include "tests/support/test.h"
#include "tests/support/worlds.h"

struct world town_world(int number) {
    struct world_settings settings = settings_with(number % 5 == 4 ? PRESET_CITY : PRESET_MIXED);
    struct rng rng = {(uint64_t)number};
    if (number % 2) {
        settings.city_metres = rng_between(&rng, 500, 4000);
        settings.block_metres = number % 4 == 1 ? 56 : rng_between(&rng, 56, 160);
        settings.building_metres = rng_between(&rng, 12, 600);
        settings.park_percent = rng_between(&rng, 0, number % 8 == 3 ? 90 : 40);
    }
    char seed[16];
    snprintf(seed, sizeof seed, "town %d", number);
    return world_from(seed, settings);
}

int32_t town_whereabouts(int number) {
    return (number % 3 - 1) * 1000000000;
}

struct test_town town_in(struct world world, int32_t far) {
    struct test_town town = {.generator = generator_create(&world, vector_path_best())};
    town.planner = town.generator->planner;
    int32_t centre[3];
    assert_true(city_nearest(town.planner, far, -far, centre));
    town.site = *site_at(town.planner, centre[0], centre[2]);
    town.town = town_of(town.planner, &town.site);
    return town;
}

struct test_town town_open(int number) {
    return town_in(town_world(number), town_whereabouts(number));
}

void town_close(struct test_town *town) {
    generator_destroy(town->generator);
}

struct rect town_area(const struct test_town *town) {
    return rect_around(town->site.centre[0], town->site.centre[1], site_graded_reach(&town->site));
}

struct key town_key(const struct test_town *town, int32_t level, struct rng *rng) {
    int32_t reach = town->site.radius * 3 / 4;
    int32_t x = town->site.centre[0] + rng_between(rng, -reach, reach);
    int32_t z = town->site.centre[1] + rng_between(rng, -reach, reach);
    return key_at(level, x, z);
}
