#include "tests/support/road_worlds.h"

#include <stdio.h>

#include "server/world/generator.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

const struct road_world *road_world(int number, int side) {
    static const char *const recipes[] = {
        "{}",
        "{\"base\": \"alpine\"}",
        "{\"base\": \"archipelago\"}",
        "{\"base\": \"desert\"}",
        "{\"sea_percent\": 60, \"city_percent\": 100, \"city_metres\": 4000}",
        "{\"sea_percent\": 10, \"mountain_metres\": 3000, \"city_percent\": 30}",
    };
    static const struct recipe *compiled[COUNT_OF(recipes)];
    static struct road_world made;
    const struct recipe **recipe = &compiled[number % COUNT_OF(recipes)];
    if (!*recipe)
        *recipe = recipe_world(0, recipes[number % COUNT_OF(recipes)]).recipe;

    snprintf(made.seed, sizeof made.seed, "road %d", number);
    made.recipe = recipes[number % COUNT_OF(recipes)];
    generator_destroy(made.generator);
    made.world = world_of(made.seed, *recipe);
    made.generator = generator_create(&made.world, vector_path_best());
    made.planner = made.generator->planner;

    struct place place = random_place(&(struct rng){(uint64_t)number});
    made.regions = regions_touching(&made.world, rect_around(place.x, place.z, 1));
    for (int axis = 0; axis < 2; axis++)
        made.regions.max[axis] = made.regions.min[axis] + side;
    return &made;
}

int road_world_count(int usual) {
    const char *asked = getenv("ROAD_WORLDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}
