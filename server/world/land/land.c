#include "server/world/land/land.h"

#include <string.h>

#include "common/basics.h"
#include "server/world/land/climate.h"
#include "server/world/land/cover.h"
#include "server/world/land/heightmap.h"

struct land {
    struct points points;
    struct land_params params;
    struct rivers *rivers;
    enum vector_path path;

    // For questions about biomes.
    struct ground ground;
    struct biome_map biomes;
    struct cover cover;
};

struct land *land_create(const struct world *world, enum vector_path path) {
    struct land *land = aligned_alloc(_Alignof(struct land), sizeof *land);
    if (!land)
        return NULL;

    land_params_compile(&land->params, world);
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

int32_t land_island_metres(const struct land *land) {
    return 2 * land->params.island_radius;
}

// The first `count` fields of the points.
static void shape_points(struct land *land, struct reaches reaches, int32_t level, int count) {
    const struct heightmap *heightmap = land->params.recipe->heightmap;
    struct points *points = &land->points;
    points_pad(points);
    points->is_laid = heightmap && heightmap_lay_points(heightmap, points);
    VECTOR_PICK(measure_banks, land->path)(&land->params, &reaches, level, points);
    VECTOR_PICK(relief_at, land->path)(&land->params, level, count, points);
}

// How many points of SAMPLE_LEVEL it takes to surround `count` samples.
static int32_t points_around(int32_t first, int32_t count, int32_t level) {
    if (level >= SAMPLE_LEVEL)
        return count;
    return ((first + ((count - 1) << level)) >> SAMPLE_LEVEL) - (first >> SAMPLE_LEVEL) + 2;
}

static void leave_unbuilt(struct ground *ground) {
    ground->bored = false;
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

    struct reaches reaches = {0};
    if (level <= LAST_RIVER_LEVEL)
        reaches = rivers_near(land->rivers, x, z, points->x[points->count - 1],
                              points->z[points->count - 1]);
    shape_points(land, reaches, level, count);

    for (int field = 0; field < MIN(count, FIELD_AIR); field++)
        VECTOR_PICK(upsample, land->path)(points->fields[field], columns, ground, *planes[field]);
    if (points->is_laid && ground->level < FIRST_GRID_LEVEL)
        heightmap_lay_ground(land->params.recipe->heightmap, ground);
    leave_unbuilt(ground);
}

void land_sample(struct land *land, struct ground *ground) {
    fill_planes(land, ground, (plane *[]){&ground->height}, 1);
}

static void probe_points(struct land *land, struct land_probe probes[], int count, int fields) {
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

    shape_points(land, rivers_near(land->rivers, min_x, min_z, max_x, max_z), SAMPLE_LEVEL, fields);
    for (int i = 0; i < count; i++) {
        probes[i].height = points->fields[FIELD_HEIGHT][i];
        probes[i].bank = points->bank[i] / REACH_PER_METRE;
    }
}

void land_probe(struct land *land, struct land_probe probes[], int count) {
    probe_points(land, probes, count, 1);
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

static void cover_wild_ground(struct land *land, struct ground *ground) {
    land_sample_biomes(land, ground, &land->biomes);
    VECTOR_PICK(cover_ground, land->path)(&land->params, ground, &land->biomes, &land->cover);
}

void land_survey(struct land *land, struct ground *ground, uint8_t biomes[][GROUND_SIDE]) {
    assert(ground->level >= FIRST_GRID_LEVEL);
    cover_wild_ground(land, ground);
    for (int row = 0; row < ground->rows - 1; row++)
        for (int column = 0; column < ground->columns - 1; column++)
            biomes[row][column] = word_byte(land->cover.traits[row][column], WORD_BIOME);
}

static enum climate_zone zone_of(const struct climate_recipe *climate, int32_t heat) {
    if (heat > climate->desert_heat)
        return CLIMATE_ARID;
    if (heat < climate->snow_heat)
        return CLIMATE_SNOWY;
    if (heat < climate->cold_heat)
        return CLIMATE_COLD;
    return heat > climate->tropical_heat ? CLIMATE_TROPICAL : CLIMATE_TEMPERATE;
}

struct climate land_climate(struct land *land, int32_t x, int32_t z) {
    enum { CELL = 1 << SAMPLE_LEVEL, THAW = 10 }; // snow thins out over this much heat
    ground_place(&land->ground, SAMPLE_LEVEL, x & -CELL, z & -CELL, 2, 2);
    memset(land->cover.needs[0], NEEDS_GROUND, WIDEST_VECTOR);
    cover_wild_ground(land, &land->ground);

    const struct climate_recipe *climate = &land->params.climate;
    int32_t heat = land->points.fields[FIELD_AIR][0] * 100 / ONE;
    int biome = word_byte(land->cover.traits[0][0], WORD_BIOME);
    return (struct climate){
        .zone = zone_of(climate, heat),
        .heat = heat,
        .dryness = CLAMP(heat * 100 / climate->desert_heat, 0, 100),
        .snow = CLAMP((climate->snow_heat + THAW - heat) * 100 / THAW, 0, 100),
        .biome = land->params.recipe->biomes.items[biome].name,
    };
}

void land_probe_climates(struct land *land, struct land_probe probes[], int count) {
    probe_points(land, probes, count, FIELD_COUNT);
    for (int i = 0; i < count; i++) {
        probes[i].zone =
            zone_of(&land->params.climate, land->points.fields[FIELD_AIR][i] * 100 / ONE);
        probes[i].woods = land->points.fields[FIELD_WOODS][i] * 100 / ONE;
    }
}
