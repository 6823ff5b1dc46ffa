#include "server/world/world.h"

#include <string.h>

#include "common/basics.h"
#include "common/mesh/mesher.h"
#include "server/world/city/city.h"
#include "server/world/generator.h"
#include "server/world/land/far_grid.h"
#include "server/world/land/land.h"

struct generator *generator_create(const struct world *world, enum vector_path path) {
    struct generator *generator =
        or_abort(aligned_alloc(_Alignof(struct generator), sizeof *generator));
    memset(generator, 0, sizeof *generator);
    generator->path = path;
    generator->scene.ground = &generator->ground;
    generator->land = land_create(world, path);
    generator->nursery = nursery_create();
    generator->planner = planner_create(world, path);
    generator->mesher = or_abort(mesher_create(path));
    return generator;
}

void generator_destroy(struct generator *generator) {
    mesher_destroy(generator->mesher);
    planner_destroy(generator->planner);
    nursery_destroy(generator->nursery);
    land_destroy(generator->land);
    free(generator);
}

void generator_prepare(struct generator *generator) {
    const struct geology *geology = land_geology(generator->land);
    struct ground *ground = &generator->ground;
    land_survey(generator->land, ground, &generator->survey);
    city_grade(generator->planner, ground);
    VECTOR_PICK(cover_ground, generator->path)
    (geology, ground, &generator->survey, &generator->cover);
    if (ground->level < FIRST_GRID_LEVEL)
        VECTOR_PICK(stack_strata, generator->path)
    (geology, ground, &generator->survey, &generator->cover, &generator->scene.strata);
}

// The chunk's origin is `margin` samples into the survey.
static void take_climate(const struct survey *survey, int margin, struct chunk *chunk) {
    for (int z = 0; z < CLIMATE_POINTS; z++)
        for (int x = 0; x < CLIMATE_POINTS; x++) {
            int row = margin + z * CLIMATE_STEP, column = margin + x * CLIMATE_STEP;
            int32_t heat = survey->heat[row][column] - survey->woods[row][column] / 32;
            int32_t climate = 128 + heat * 128 / (heat > 0 ? HEAT_DESERT : -HEAT_SNOW);
            chunk->climate[z][x] = (uint8_t)(CLAMP(climate, 0, 255) & ~3);
        }
}

static void build_voxels(struct generator *generator, struct chunk *chunk) {
    struct key key = chunk->key;
    struct scene *scene = &generator->scene;
    struct slab *slab = &generator->slab;
    int32_t margin = VOXEL_MARGIN << key.level;
    ground_place(&generator->ground, key.level, key_origin_x(key) - margin,
                 key_origin_z(key) - margin, GROUND_SIDE, GROUND_SIDE);
    stake_plots(scene, land_geology(generator->land), generator->cover.needs);
    generator_prepare(generator);
    take_climate(&generator->survey, VOXEL_MARGIN, chunk);
    plant_trees(scene, generator->nursery);

    uint64_t wet[CHUNK_CELLS];
    VECTOR_PICK(measure_scene, generator->path)(scene, wet);
    for (slab->y = scene->bottom; slab->y < scene->top; slab->y += SLAB_LAYERS) {
        VECTOR_PICK(fill_slab, generator->path)(scene, slab);
        mesh_slab(generator->mesher, slab, chunk->quads);
    }
    mesh_water(generator->mesher, wet, chunk->quads);
    mesh_bounds(chunk->quads, key.level, &chunk->bounds);
}

static void build_grid(struct generator *generator, struct chunk *chunk) {
    struct key key = chunk->key;
    ground_place(&generator->ground, key.level, key_origin_x(key), key_origin_z(key), FAR_GRID_SIDE,
                 FAR_GRID_SIDE);
    generator_prepare(generator);
    take_climate(&generator->survey, 0, chunk);

    uint64_t wet[CHUNK_CELLS];
    chunk->grid = &generator->grid;
    chunk->bounds.max[0] = chunk->bounds.max[2] = key_metres(key);
    far_grid_fill(&generator->ground, &generator->cover, chunk->grid, wet, &chunk->bounds);
    mesh_water(generator->mesher, wet, chunk->quads);
}

static void add_wild_grass(struct generator *generator, struct chunk *chunk) {
    for (uint32_t i = 0; i < chunk->lawn_count; i++)
        generator->lawns[i] = chunk->lawns[i];
    chunk->lawns = generator->lawns;
    sow_grass(&generator->scene, land_geology(generator->land), chunk);
}

const struct chunk *world_build_chunk(struct generator *generator, struct key key) {
    struct chunk *chunk = &generator->chunk;
    *chunk = (struct chunk){.key = key};
    mesh_begin(generator->mesher, chunk->quads);
    if (key.level < FIRST_GRID_LEVEL)
        build_voxels(generator, chunk);
    else
        build_grid(generator, chunk);
    city_furnish(generator->planner, chunk);
    if (key.level == 0)
        add_wild_grass(generator, chunk);
    return chunk;
}
