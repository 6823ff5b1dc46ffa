#include "server/world/world.h"

#include <string.h>

#include "common/basics.h"
#include "common/mesh/mesher.h"
#include "server/world/city/city.h"
#include "server/world/country/country.h"
#include "server/world/generator.h"
#include "server/world/land/far_grid.h"
#include "server/world/land/land.h"
#include "server/world/recipe.h"
#include "server/world/roads/roads.h"

struct generator *generator_create(const struct world *world, enum vector_path path) {
    struct generator *generator = aligned_alloc(_Alignof(struct generator), sizeof *generator);
    if (!generator)
        return NULL;

    memset(generator, 0, sizeof *generator);
    generator->path = path;
    generator->source.ground = &generator->ground;
    generator->source.cover = &generator->cover;
    generator->chunk.catalogue = world->recipe->catalogue;
    generator->land = land_create(world, path);
    generator->tree_cache = tree_cache_create(world->recipe->land);
    generator->planner = planner_create(world, path);
    generator->country = country_create(world, generator->land, generator->planner);
    generator->mesher = mesher_create(path);
    generator->builder = builder_create();
    if (generator->builder && generator->land && generator->tree_cache && generator->planner &&
        generator->country && generator->mesher)
        return generator;
    generator_destroy(generator);
    return NULL;
}

void generator_destroy(struct generator *generator) {
    if (!generator)
        return;
    surface_free(&generator->surface);
    builder_destroy(generator->builder);
    mesher_destroy(generator->mesher);
    country_destroy(generator->country);
    planner_destroy(generator->planner);
    tree_cache_destroy(generator->tree_cache);
    land_destroy(generator->land);
    free(generator);
}

void generator_prepare(struct generator *generator) {
    const struct land_params *params = land_params(generator->land);
    struct ground *ground = &generator->ground;
    land_sample_biomes(generator->land, ground, &generator->biomes);
    city_grade(generator->planner, ground);
    roads_grade(generator->planner, ground);
    country_sow(generator->country, ground);

    cover_kernel *cover = VECTOR_PICK(cover_ground, generator->path);
    strata_kernel *stack = VECTOR_PICK(stack_strata, generator->path);
    cover(params, ground, &generator->biomes, &generator->cover);
    if (ground->level < FIRST_GRID_LEVEL)
        stack(params, ground, &generator->biomes, &generator->cover, &generator->source.strata);
}

// The chunk's origin is `margin` samples into the biome map.
static void take_climate(const struct generator *generator, int margin, struct chunk *chunk) {
    enum { SHADE_DIVISOR = 32, QUANTUM = 4 }; // woods are cooler; coarse steps compress
    const struct biome_map *biomes = &generator->biomes;
    const struct climate_recipe *recipe = &land_params(generator->land)->climate;
    int32_t parched = PERCENT(recipe->desert_heat), frozen = PERCENT(-recipe->snow_heat);
    for (int z = 0; z < CLIMATE_POINTS; z++)
        for (int x = 0; x < CLIMATE_POINTS; x++) {
            int row = margin + z * CLIMATE_STEP, column = margin + x * CLIMATE_STEP;
            int32_t heat = biomes->heat[row][column] - biomes->woods[row][column] / SHADE_DIVISOR;
            int32_t climate =
                TEMPERATE_CLIMATE + heat * TEMPERATE_CLIMATE / (heat > 0 ? parched : frozen);
            chunk->climate[z][x] = (uint8_t)(CLAMP(climate, 0, UINT8_MAX) & -QUANTUM);
        }
}

static void build_voxels(struct generator *generator, struct chunk *chunk, bool meshed,
                         uint64_t wet[CHUNK_CELLS]) {
    struct key key = chunk->key;
    struct voxel_source *source = &generator->source;
    struct slab *slab = &generator->slab;
    int32_t margin = VOXEL_MARGIN << key.level;
    ground_place(&generator->ground, key.level, key_origin_x(key) - margin,
                 key_origin_z(key) - margin, GROUND_SIDE, GROUND_SIDE);
    choose_tree_sites(source, land_params(generator->land), generator->cover.needs);
    generator_prepare(generator);
    take_climate(generator, VOXEL_MARGIN, chunk);
    plant_trees(source, generator->tree_cache);

    VECTOR_PICK(measure_voxels, generator->path)(source, wet);
    for (slab->y = source->bottom; slab->y < source->top; slab->y += SLAB_LAYERS) {
        VECTOR_PICK(fill_slab, generator->path)(source, slab);
        surface_add_slab(&generator->surface, slab, generator->path);
        if (meshed)
            mesh_slab(generator->mesher, slab, chunk->quads);
    }
}

static void build_grid(struct generator *generator, struct chunk *chunk,
                       uint64_t wet[CHUNK_CELLS]) {
    struct key key = chunk->key;
    ground_place(&generator->ground, key.level, key_origin_x(key), key_origin_z(key), FAR_GRID_SIDE,
                 FAR_GRID_SIDE);
    generator_prepare(generator);
    take_climate(generator, 0, chunk);

    chunk->grid = &generator->grid;
    far_grid_fill(&generator->ground, &generator->cover, chunk->grid, wet, &chunk->bounds);
}

static void dress_land(struct generator *generator, struct chunk *chunk) {
    const struct land_params *params = land_params(generator->land);
    chunk->lawns = generator->lawns;
    scatter_grass(&generator->source, params, chunk);
    strew_small_things(&generator->source, params, generator->builder);
}

static void build_land(struct generator *generator, struct chunk *chunk, bool meshed) {
    struct packed_surface *surface = &generator->surface;
    surface_begin(surface);
    mesh_begin(generator->mesher, chunk->quads);

    uint64_t wet[CHUNK_CELLS];
    if (chunk->key.level < FIRST_GRID_LEVEL)
        build_voxels(generator, chunk, meshed, wet);
    else
        build_grid(generator, chunk, wet);
    surface_add_water(surface, wet);
    if (meshed)
        mesh_water(generator->mesher, wet, chunk->quads);

    chunk->surface = surface;
    chunk->bounds.max[0] = chunk->bounds.max[2] = key_metres(chunk->key);
    if (!chunk->grid) {
        chunk->bounds.min[1] = surface->low * key_cell_metres(chunk->key);
        chunk->bounds.max[1] = surface->high * key_cell_metres(chunk->key);
    }
}

static const struct chunk *build_chunk(struct generator *generator, struct key key, bool meshed) {
    assert(key_is_valid(key));
    struct chunk *chunk = &generator->chunk;
    *chunk = (struct chunk){.key = key, .catalogue = chunk->catalogue};
    build_land(generator, chunk, meshed);
    builder_begin(generator->builder, chunk);
    roads_populate(generator->planner, generator->builder, &generator->cover);
    city_populate(generator->planner, generator->builder);
    country_populate(generator->country, generator->builder);
    if (key.level == 0)
        dress_land(generator, chunk);
    return chunk;
}

const struct chunk *world_build_chunk(struct generator *generator, struct key key) {
    return build_chunk(generator, key, true);
}

const struct chunk *world_build_unmeshed(struct generator *generator, struct key key) {
    return build_chunk(generator, key, false);
}
