// Questions about places, answered without making a chunk.
#include "common/basics.h"
#include "server/world/city/city.h"
#include "server/world/generator.h"
#include "server/world/land/land.h"

enum { HIGHEST_BEACH = 4, LOWEST_MOUNTAIN = 300 }; // metres

// Of the lattice's first cell.
static const char *biome_of(const struct generator *generator) {
    int32_t top = generator->source.strata.top[0][0], heat = generator->biomes.heat[0][0];
    enum material natural = generator->cover.material[0][0];
    enum material built = block_material(generator->ground.block[0][0]);

    if (top < 0)
        return generator->biomes.inland[0][0] < 0 ? "ocean" : "river";
    if (built >= MATERIAL_CONCRETE && built <= (enum material)LAST_PAVING)
        return built == MATERIAL_ROAD ? "road" : "city";
    if (built)
        return "plains";
    if (natural == MATERIAL_SNOW)
        return "snow";
    if (top < HIGHEST_BEACH && (natural == MATERIAL_SAND || natural == MATERIAL_GRAVEL))
        return "beach";
    if (heat > HEAT_DESERT)
        return "desert";
    if (generator->biomes.woods[0][0] > ONE / 2 && natural != MATERIAL_ROCK)
        return "forest";
    return top > LOWEST_MOUNTAIN ? "mountains" : "plains";
}

struct location world_locate(struct generator *generator, int32_t x, int32_t z) {
    ground_place(&generator->ground, 0, x, z, 2, 2);
    generator->cover.needs[0][0] = NEEDS_GROUND;
    generator_prepare(generator);

    struct location location = {.ground_y = generator->source.strata.top[0][0],
                                .biome = biome_of(generator)};
    if (generator->ground.deck[0][0] != NO_DECK)
        location.ground_y = MAX(location.ground_y, generator->ground.deck[0][0] / GROUND_PER_METRE);
    location.has_city = city_nearest(generator->planner, x, z, location.nearest_city);
    return location;
}

enum { SCOUT_LEVEL = 9, SCOUT_SIDE = GROUND_SIDE, NEAREST_STEP = 6, FARTHEST_STEP = 12 };
enum { WATER_COST = METRES(500), STEP_COST = METRES(8), EYE_METRES = 120, PITCH_DEGREES = -4 };

struct lattice_point {
    int row, column;
};

static struct lattice_point highest_sample(const struct ground *ground) {
    struct lattice_point summit = {FARTHEST_STEP, FARTHEST_STEP};
    for (int row = FARTHEST_STEP; row < SCOUT_SIDE - FARTHEST_STEP; row++)
        for (int column = FARTHEST_STEP; column < SCOUT_SIDE - FARTHEST_STEP; column++)
            if (ground->height[row][column] > ground->height[summit.row][summit.column])
                summit = (struct lattice_point){row, column};
    return summit;
}

// Faces the highest summit near the origin, from the lowest dry land a few kilometres off.
static struct spawn scenic_spawn(struct generator *generator) {
    static const struct lattice_point compass[] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                                   {1, 0},  {1, -1}, {0, -1}, {-1, -1}};
    struct ground *ground = &generator->ground;
    int32_t corner = -(SCOUT_SIDE / 2 << SCOUT_LEVEL);
    ground_place(ground, SCOUT_LEVEL, corner, corner, SCOUT_SIDE, SCOUT_SIDE);
    land_sample(generator->land, ground);

    struct lattice_point summit = highest_sample(ground);
    struct spawn spawn = {.pitch = PITCH_DEGREES};
    int32_t best = INT32_MAX;
    for (int point = 0; point < (int)COUNT_OF(compass); point++)
        for (int steps = NEAREST_STEP; steps <= FARTHEST_STEP; steps++) {
            int row = summit.row - compass[point].row * steps;
            int column = summit.column - compass[point].column * steps;
            int32_t height = ground->height[row][column];
            int32_t cost = (height < 0 ? WATER_COST : height) + STEP_COST * steps;
            if (cost >= best)
                continue;

            best = cost;
            spawn.at[0] = ground->x + (column << SCOUT_LEVEL);
            spawn.at[2] = ground->z + (row << SCOUT_LEVEL);
            spawn.yaw = FULL_TURN / (int)COUNT_OF(compass) * point;
        }

    spawn.at[1] = MAX(world_locate(generator, spawn.at[0], spawn.at[2]).ground_y, 0) + EYE_METRES;
    return spawn;
}

struct spawn world_spawn(struct generator *generator) {
    struct spawn spawn;
    return city_spawn(generator->planner, &spawn) ? spawn : scenic_spawn(generator);
}
