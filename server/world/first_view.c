// Where a visitor starts: in the biome that the recipe asks for, over its heightmap, by a city, or
// else facing a summit. There is always land in view.
#include "common/basics.h"
#include "server/world/city/city.h"
#include "server/world/generator.h"
#include "server/world/land/land.h"

// The land is scouted in tiles, on rings about a focus.
enum { SIDE = GROUND_SIDE, RIM = 12, INNER_SIDE = SIDE - 2 * RIM, LAST_RING = 10 };
enum { WIDEST_LEVEL = 9, BIOME_LEVEL = 6, FINEST_LEVEL = FIRST_GRID_LEVEL };
enum { HIGHEST_EYE = 120, LOWEST_EYE = 50, PITCH_DEGREES = -4 }; // metres above the ground

struct lattice_point {
    int row, column;
};

static const struct lattice_point compass[] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                               {1, 0},  {1, -1}, {0, -1}, {-1, -1}};

struct scout {
    struct generator *generator;
    struct ground *tile;
    int32_t x, z, level; // the focus, and the level of the tiles
    int32_t reach;       // metres from the focus to which the first tile is looked at
};

struct summit {
    int32_t x, z, height; // below 0 if there is no land to speak of
};

// The finest level at which so many metres fit within a tile's rim.
static int32_t level_to_hold(int32_t metres) {
    int32_t level = FINEST_LEVEL;
    while (level < WIDEST_LEVEL && INNER_SIDE << level < metres)
        level++;
    return level;
}

static int32_t landmass_level(const struct land_params *params) {
    return level_to_hold(MAX(params->relief.sea.continent_metres, 2 * params->island_radius));
}

static struct scout scout_of(struct generator *generator) {
    const struct land_params *params = land_params(generator->land);
    struct scout scout = {generator, &generator->ground, .reach = INT32_MAX};
    scout.level = landmass_level(params);

    const struct heightmap *map = params->recipe->heightmap;
    if (map) {
        enum { INSIDE_THE_EDGE = WORLD_REACH - (1 << 19) };
        int32_t width = map->area[2] - map->area[0], depth = map->area[3] - map->area[1];
        scout.x = CLAMP(map->area[0] + width / 2, -INSIDE_THE_EDGE, INSIDE_THE_EDGE);
        scout.z = CLAMP(map->area[1] + depth / 2, -INSIDE_THE_EDGE, INSIDE_THE_EDGE);
        scout.level = level_to_hold(MIN(width, depth));
        scout.reach = MIN(width, depth) / 2;
    }
    return scout;
}

static void place_tile(struct ground *tile, int32_t level, int32_t x, int32_t z) {
    int32_t half = SIDE / 2 << level, cell = 1 << level;
    ground_place(tile, level, (x & -cell) - half, (z & -cell) - half, SIDE, SIDE);
}

static struct summit summit_of(const struct ground *tile, int32_t reach) {
    enum { LEAST_LAND_PERCENT = 3 };
    int rim = MAX(RIM, SIDE / 2 - (reach >> tile->level) - 1), dry = 0;
    struct summit summit = {.height = INT32_MIN};
    for (int row = rim; row < SIDE - rim; row++)
        for (int column = rim; column < SIDE - rim; column++) {
            int32_t height = tile->height[row][column];
            dry += height >= 0;
            if (height > summit.height)
                summit = (struct summit){tile->x + (column << tile->level),
                                         tile->z + (row << tile->level), height};
        }

    if (dry * 100 < (SIDE - 2 * rim) * (SIDE - 2 * rim) * LEAST_LAND_PERCENT)
        summit.height = -1;
    return summit;
}

static struct summit find_summit(const struct scout *scout) {
    struct land *land = scout->generator->land;
    place_tile(scout->tile, scout->level, scout->x, scout->z);
    land_sample(land, scout->tile);
    struct summit summit = summit_of(scout->tile, scout->reach);

    // A heightmap may be all sea, and lie far from the island.
    const struct land_params *params = land_params(land);
    int32_t level = landmass_level(params);
    int32_t x = params->island_radius ? 0 : scout->x, z = params->island_radius ? 0 : scout->z;
    for (int32_t ring = 0; ring <= LAST_RING && summit.height < 0; ring++) {
        FOR_EACH_ON_RING(across, down, ring) {
            place_tile(scout->tile, level, x + across * (INNER_SIDE << level),
                       z + down * (INNER_SIDE << level));
            land_sample(land, scout->tile);
            struct summit found = summit_of(scout->tile, INT32_MAX);
            summit = found.height > summit.height ? found : summit;
        }
    }
    return summit;
}

static struct spawn view_from(struct generator *generator, int32_t x, int32_t z, int32_t eye,
                              int point) {
    int32_t ground = MAX(world_locate(generator, x, z).ground_y, 0);
    return (struct spawn){
        {x, ground + eye, z}, FULL_TURN / (int)COUNT_OF(compass) * point, PITCH_DEGREES};
}

enum { PROBES_PER_STEP = 8, RAY_PROBES = RIM * PROBES_PER_STEP + 1 };

// What stands too steeply before the eye, as a height. The ray runs out from the summit.
static int32_t obstruction(const struct land_probe ray[RAY_PROBES], int from, int32_t eye,
                           int32_t level) {
    enum { TALLEST_PERCENT = 40, AT_ARMS_LENGTH = METRES(100) }; // of a thing's distance
    int32_t worst = 0;
    for (int i = 0; i < from; i++) {
        int32_t distance = METRES((from - i) << level) / PROBES_PER_STEP - AT_ARMS_LENGTH;
        int32_t above = ray[i].height - ray[from].height - METRES(eye);
        worst = MAX(worst, above - distance / 100 * TALLEST_PERCENT);
    }
    return worst;
}

// Some water makes a picture, but the land must not be lost beyond it.
static bool has_land_ahead(const struct land_probe ray[RAY_PROBES], int from) {
    enum { FOREGROUND = 3 * PROBES_PER_STEP };
    int32_t wet = 0;
    for (int i = from - FOREGROUND; i < from; i++)
        wet += ray[i].height < 0;
    return ray[from].height >= METRES(1) && wet <= FOREGROUND / 4;
}

// From low dry land with a clear view, a few of its heights away, or nearer where there is none.
static struct spawn view_of_summit(const struct scout *scout, struct summit summit) {
    enum { NEAREST_STEP = RIM / 2, STEP_COST = METRES(8), NEAREST_LEVEL = 7 };
    enum { OBSTRUCTION_COST = 8 };
    int32_t level = MIN(NEAREST_LEVEL, scout->level + 2);
    while (level < WIDEST_LEVEL && METRES(1 << level) * 5 / 2 < summit.height)
        level++;

    for (; level >= FINEST_LEVEL; level--) {
        int32_t best = INT32_MAX, eye = CLAMP(1 << level, LOWEST_EYE, HIGHEST_EYE), facing = 0;
        struct land_probe ray[RAY_PROBES], chosen = {0};
        for (int point = 0; point < (int)COUNT_OF(compass); point++) {
            for (int i = 0; i < RAY_PROBES; i++) {
                ray[i].x = summit.x - compass[point].column * (i << level) / PROBES_PER_STEP;
                ray[i].z = summit.z - compass[point].row * (i << level) / PROBES_PER_STEP;
            }
            land_probe(scout->generator->land, ray, RAY_PROBES);

            for (int steps = NEAREST_STEP; steps <= RIM; steps++) {
                int i = steps * PROBES_PER_STEP;
                int32_t cost = ray[i].height + STEP_COST * steps +

                               OBSTRUCTION_COST * obstruction(ray, i, eye, level);
                if (!has_land_ahead(ray, i) || cost >= best)
                    continue;
                best = cost;
                chosen = ray[i];
                facing = point;
            }
        }
        if (best < INT32_MAX)
            return view_from(scout->generator, chosen.x, chosen.z, eye, facing);
    }
    return view_from(scout->generator, summit.x, summit.z, LOWEST_EYE, 0);
}

// The point of the compass that is nearest to a direction.
static int compass_point(int32_t east, int32_t south) {
    int best = 0;
    int32_t most = INT32_MIN;
    for (int point = 0; point < (int)COUNT_OF(compass); point++) {
        int32_t along = compass[point].column * east + compass[point].row * south;
        along *= point % 2 ? 5 : 7; // 7 / 5 is the root of 2
        best = along > most ? point : best;
        most = MAX(most, along);
    }
    return best;
}

enum { WINDOW = 2, WHOLE_WINDOW = (2 * WINDOW + 1) * (2 * WINDOW + 1) };

struct biome_view {
    struct spawn spawn;
    int32_t around; // cells of its window that have the biome; 0 if there is no view
};

static int32_t count_around(byte_plane biomes, struct lattice_point at) {
    int32_t count = 0;
    for (int row = at.row - WINDOW; row <= at.row + WINDOW; row++)
        for (int column = at.column - WINDOW; column <= at.column + WINDOW; column++)
            count += biomes[row][column] == biomes[at.row][at.column];
    return count;
}

// Deep in the biome, and a fair way from the summit. Its row is 0 if the tile lacks the biome.
static struct lattice_point best_cell(byte_plane biomes, int biome, struct lattice_point summit) {
    enum { FAIR_CELLS = 20, DEPTH_SCORE = 3 };
    struct lattice_point best = {0};
    int32_t best_score = INT32_MIN;
    for (int row = WINDOW; row < SIDE - 1 - WINDOW; row++)
        for (int column = WINDOW; column < SIDE - 1 - WINDOW; column++) {
            if (biomes[row][column] != biome)
                continue;
            struct lattice_point at = {row, column};
            int32_t away = MAX(abs(row - summit.row), abs(column - summit.column));
            int32_t score = DEPTH_SCORE * count_around(biomes, at) - abs(away - FAIR_CELLS);
            best = score > best_score ? at : best;
            best_score = MAX(score, best_score);
        }
    return best;
}

// A tile shows only the wild land, and coarsely, so each choice is checked on the spot.
static struct biome_view view_in_tile(const struct scout *scout, int biome) {
    enum { TRIES = 24 };
    struct generator *generator = scout->generator;
    byte_plane biomes;
    land_survey(generator->land, scout->tile, biomes);
    struct summit summit = summit_of(scout->tile, INT32_MAX);
    int32_t first_x = scout->tile->x, first_z = scout->tile->z, level = scout->tile->level;
    struct lattice_point top = {(summit.z - first_z) >> level, (summit.x - first_x) >> level};

    const char *name = land_params(generator->land)->recipe->biomes.items[biome].name;
    for (int try = 0; try < TRIES && summit.height >= 0; try++) {
        struct lattice_point at = best_cell(biomes, biome, top);
        if (!at.row)
            break;
        int32_t x = first_x + (at.column << level), z = first_z + (at.row << level);
        if (world_locate(generator, x, z).biome == name) {
            int facing = compass_point(top.column - at.column, top.row - at.row);
            return (struct biome_view){view_from(generator, x, z, LOWEST_EYE, facing),
                                       count_around(biomes, at)};
        }
        biomes[at.row][at.column] = UINT8_MAX;
    }
    return (struct biome_view){0};
}

// Tiles are finer than for summits and lie apart, so as to find both a beach and a far desert.
static struct biome_view view_of_biome(const struct scout *scout, int biome) {
    enum { CHOOSY_RINGS = 2, SPREAD = 3 };
    int32_t level = MIN(scout->level, BIOME_LEVEL);
    bool is_bounded = scout->reach < INT32_MAX || land_island_metres(scout->generator->land);
    struct biome_view best = {0};
    for (int32_t ring = 0; ring <= LAST_RING; ring++) {
        int32_t stride = (INNER_SIDE << level) * (ring > CHOOSY_RINGS ? SPREAD : 1);
        FOR_EACH_ON_RING(across, down, ring) {
            place_tile(scout->tile, level, scout->x + across * stride, scout->z + down * stride);
            struct biome_view view = view_in_tile(scout, biome);
            best = view.around > best.around ? view : best;
            if (best.around == WHOLE_WINDOW)
                return best;
        }
        if (best.around && (is_bounded || ring >= CHOOSY_RINGS))
            break;
    }
    return best;
}

struct spawn world_spawn(struct generator *generator) {
    const struct land_recipe *recipe = land_params(generator->land)->recipe;
    struct scout scout = scout_of(generator);
    if (recipe->spawn.biome != NO_NAME) {
        struct biome_view view = view_of_biome(&scout, recipe->spawn.biome);
        if (view.around)
            return view.spawn;
    }

    struct spawn spawn;
    if (!recipe->heightmap && city_spawn(generator->planner, &spawn))
        return spawn;
    return view_of_summit(&scout, find_summit(&scout));
}

bool world_check_spawn(struct generator *generator, struct spawn spawn, struct error *error) {
    const struct land_recipe *recipe = land_params(generator->land)->recipe;
    if (recipe->spawn.biome == NO_NAME)
        return true;

    const char *wanted = recipe->biomes.items[recipe->spawn.biome].name;
    return world_locate(generator, spawn.at[0], spawn.at[2]).biome == wanted ||
           FAIL(error,
                "spawn.biome: found no %s with this seed; try another, or make the land and the "
                "climate fit biomes.%s.where",
                wanted, wanted);
}
