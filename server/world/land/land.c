#include "server/world/land/land.h"

#include <string.h>

#include "common/basics.h"
#include "common/hash.h"
#include "server/world/land/biome_map.h"
#include "server/world/land/climate.h"

struct land {
    struct points points;
    struct land_params params;
    struct rivers *rivers;
    enum vector_path path;
};

// The value of the continent noise below which this much of the world lies.
static int32_t sea_level_for(int32_t sea_percent) {
    // In thousandths, measured at every 5%. At 0% it lies below all the noise.
    static const int32_t levels[] = {-1500, -331, -256, -205, -164, -129, -99, -71, -46, -22,
                                     0,     22,   46,   71,   99,   129,  164, 205, 256, 331};
    static const int32_t first_percents[] = {-1500, -462, -410, -377, -352};
    assert(sea_percent >= 0 && sea_percent / 5 + 1 < (int32_t)COUNT_OF(levels));

    if (sea_percent < 5)
        return PER_MILLE(first_percents[sea_percent]);
    const int32_t *below = &levels[sea_percent / 5];
    return PER_MILLE(below[0] + (below[1] - below[0]) * (sea_percent % 5) / 5);
}

struct land *land_create(const struct world *world, enum vector_path path) {
    struct land *land = aligned_alloc(_Alignof(struct land), sizeof *land);
    if (!land)
        return NULL;

    struct rng rng = {world->seed};
    for (int name = 0; name < NOISE_COUNT; name++)
        land->params.salts[name] = rng_between(&rng, -INT32_MAX, INT32_MAX);

    bool flat = world->settings.preset == PRESET_CITY;
    int32_t sea_percent = world->settings.sea_percent;
    land->params.sea_level = sea_level_for(flat ? (sea_percent + 3) / 4 : sea_percent);
    land->params.mountain_metres = flat ? 0 : world->settings.mountain_metres;
    land->params.flat = flat;

    land->rivers = rivers_create(&land->params, path);
    land->path = path;
    if (land->rivers)
        return land;
    free(land);
    return NULL;
}

void land_destroy(struct land *land) {
    if (!land)
        return;
    rivers_destroy(land->rivers);
    free(land);
}

const struct land_params *land_params(const struct land *land) {
    return &land->params;
}

// How many points of SAMPLE_LEVEL it takes to surround `count` samples.
static int32_t points_around(int32_t first, int32_t count, int32_t level) {
    if (level >= SAMPLE_LEVEL)
        return count;
    return ((first + ((count - 1) << level)) >> SAMPLE_LEVEL) - (first >> SAMPLE_LEVEL) + 2;
}

static void leave_unbuilt(struct ground *ground) {
    ground->bored = false;
    for (int row = 0; row < ground->rows; row++)
        for (int column = 0; column < GROUND_SIDE; column++)
            ground->deck[row][column] = NO_DECK;

    size_t bytes = ground->rows * sizeof ground->wild[0];
    memset(ground->wild, UNTOUCHED, bytes);
    memset(ground->block, MATERIAL_AIR, bytes);
    memset(ground->other, MATERIAL_AIR, bytes);
    memset(ground->blend, 0, bytes);
}

static void fill_planes(struct land *land, struct ground *ground, plane *const *planes, int count) {
    int32_t level = MAX(ground->level, SAMPLE_LEVEL);
    int32_t columns = points_around(ground->x, ground->columns, ground->level);
    int32_t rows = points_around(ground->z, ground->rows, ground->level);
    int32_t x = ground->x & -(1 << SAMPLE_LEVEL), z = ground->z & -(1 << SAMPLE_LEVEL);

    struct points *points = &land->points;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            points->x[row * columns + column] = x + (column << level);
            points->z[row * columns + column] = z + (row << level);
        }
    points->count = rows * columns;
    points_pad(points);

    struct reaches reaches = {0};
    if (level <= LAST_RIVER_LEVEL)
        reaches = rivers_near(land->rivers, x, z, points->x[points->count - 1],
                              points->z[points->count - 1]);
    VECTOR_PICK(measure_banks, land->path)(&land->params, &reaches, level, points);
    VECTOR_PICK(relief_at, land->path)(&land->params, level, count, points);

    for (int field = 0; field < count; field++)
        VECTOR_PICK(upsample, land->path)(points->fields[field], columns, ground, *planes[field]);
    leave_unbuilt(ground);
}

void land_sample(struct land *land, struct ground *ground) {
    fill_planes(land, ground, (plane *[]){&ground->height}, 1);
}

void land_probe(struct land *land, struct land_probe probes[], int count) {
    assert(count >= 1 && count <= MAX_POINTS);
    struct points *points = &land->points;
    int32_t min_x = INT32_MAX, min_z = INT32_MAX, max_x = INT32_MIN, max_z = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int32_t x = points->x[i] = probes[i].x, z = points->z[i] = probes[i].z;
        min_x = MIN(min_x, x);
        min_z = MIN(min_z, z);
        max_x = MAX(max_x, x);
        max_z = MAX(max_z, z);
    }
    points->count = count;
    points_pad(points);

    struct reaches reaches = rivers_near(land->rivers, min_x, min_z, max_x, max_z);
    VECTOR_PICK(measure_banks, land->path)(&land->params, &reaches, SAMPLE_LEVEL, points);
    VECTOR_PICK(relief_at, land->path)(&land->params, SAMPLE_LEVEL, 1, points);
    for (int i = 0; i < count; i++) {
        probes[i].height = points->fields[FIELD_HEIGHT][i];
        probes[i].bank = points->bank[i] / REACH_PER_METRE;
    }
}

// A network of rivers has a wide margin, so one large one costs less than a few small ones.
void land_expect(struct land *land, const int32_t min[2], const int32_t max[2]) {
    if (MAX(max[0] - min[0], max[1] - min[1]) <= GROUND_SIDE << LAST_RIVER_LEVEL)
        rivers_near(land->rivers, min[0], min[1], max[0], max[1]);
}

void land_sample_biomes(struct land *land, struct ground *ground, struct biome_map *biomes) {
    plane *planes[FIELD_COUNT] = {
        [FIELD_HEIGHT] = &ground->height,   [FIELD_INLAND] = &biomes->inland,
        [FIELD_HEAT] = &biomes->heat,       [FIELD_WOODS] = &biomes->woods,
        [FIELD_PATCHES] = &biomes->patches, [FIELD_VARIETY] = &biomes->variety,
    };
    fill_planes(land, ground, planes, FIELD_COUNT);
}

const char *const climate_zone_names[] = {"snowy", "cold", "temperate", "tropical", "arid", NULL};

struct climate land_climate(struct land *land, int32_t x, int32_t z) {
    struct points *points = &land->points;
    points->x[0] = x;
    points->z[0] = z;
    points->count = 1;
    points_pad(points);
    VECTOR_PICK(measure_banks, land->path)(&land->params, &(struct reaches){0}, 0, points);
    VECTOR_PICK(relief_at, land->path)(&land->params, SAMPLE_LEVEL, FIELD_COUNT, points);

    int32_t heat = points->fields[FIELD_HEAT][0];
    return (struct climate){
        .zone = (heat > HEAT_SNOW) + (heat > HEAT_CONIFERS) + (heat > HEAT_DESERT / 2) +
                (heat > HEAT_DESERT),
        .heat = heat * 100 / ONE,
        .dryness = CLAMP(heat * 100 / HEAT_DESERT, 0, 100),
        .snow = CLAMP((heat - HEAT_TREE_LINE) * 100 / (HEAT_SNOW - HEAT_TREE_LINE), 0, 100),
    };
}
