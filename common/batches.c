#include "common/batches.h"

#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/shapes/land.h"
#include "common/shapes/works.h"

// The material's batch, with room for so many more vertices, or NULL.
static struct batch *batch_with_room(struct batches *batches, enum material material,
                                     uint32_t vertices) {
    uint32_t place = batches->filling[material];
    if (place && batch_vertex_count(batch_at(batches, place - 1)) + vertices <= MAX_BATCH_VERTICES)
        return batch_at(batches, place - 1);

    struct batch *batch = buffer_extend(&batches->list, sizeof *batch);
    if (!batch) {
        batches->failed = true;
        return NULL;
    }
    *batch = (struct batch){.material = material};
    batches->filling[material] = batch_count(batches);
    return batch;
}

static void *extend(struct batches *batches, struct buffer *buffer, size_t size) {
    void *room = buffer_extend(buffer, size);
    batches->failed |= !room;
    return room;
}

// From the nearest sample: the climate changes far too slowly for the steps to show.
static uint8_t climate_at(const struct chunk *chunk, const float position[3]) {
    float per_metre = 1.0f / (float)(CLIMATE_STEP << chunk->key.level);
    int x = (int)(position[0] * per_metre + 0.5f), z = (int)(position[2] * per_metre + 0.5f);
    return chunk->climate[CLAMP(z, 0, CLIMATE_POINTS - 1)][CLAMP(x, 0, CLIMATE_POINTS - 1)];
}

// Most vertices have the climate of the one before.
static const float *tint_at(struct batches *batches, const float position[3]) {
    uint8_t climate = climate_at(batches->chunk, position);
    if (batches->tint_climate != climate + 1)
        climate_colour(climate, batches->tint);
    batches->tint_climate = climate + 1;
    return batches->tint;
}

static inline void set_vertex(struct batch_vertex *vertex, struct batches *batches,
                              enum material material, const struct corner *corner,
                              const float normal[3]) {
    memcpy(vertex->position, corner->position, sizeof vertex->position);
    memcpy(vertex->normal, normal, sizeof vertex->normal);
    memcpy(vertex->uv, corner->uv, sizeof vertex->uv);
    if (chunk_material(batches->chunk, material)->tinted)
        memcpy(vertex->tint, tint_at(batches, corner->position), sizeof vertex->tint);
    else
        glm_vec3_one(vertex->tint);
}

static void add_polygon(void *context, const struct polygon *polygon) {
    struct batches *batches = context;
    uint32_t corners = (uint32_t)polygon->corner_count;
    struct batch *batch = batch_with_room(batches, polygon->material, corners);
    if (!batch)
        return;

    uint32_t first = batch_vertex_count(batch);
    struct batch_vertex *vertices = extend(batches, &batch->vertices, corners * sizeof *vertices);
    uint16_t *indices = extend(batches, &batch->indices, 3 * sizeof *indices * (corners - 2));
    if (!vertices || !indices)
        return;
    for (uint32_t i = 0; i < corners; i++) {
        set_vertex(&vertices[i], batches, polygon->material, &polygon->corners[i], polygon->normal);
        if (polygon->paint)
            paint_factor(polygon->paint, vertices[i].tint);
    }
    batch->painted |= polygon->paint != 0;
    for (uint32_t i = 2; i < corners; i++) {
        *indices++ = (uint16_t)first;
        *indices++ = (uint16_t)(first + i - 1);
        *indices++ = (uint16_t)(first + i);
    }
}

struct polygon_sink batches_sink(struct batches *batches) {
    return (struct polygon_sink){add_polygon, batches};
}

// The slope between the points on either side, or at the chunk's edge on the one side there is.
static void smooth_normal(const struct chunk *chunk, int x, int z, int step, float normal[3]) {
    const struct grid *grid = chunk->grid;
    int west = MAX(x - step, 0), east = MIN(x + step, CHUNK_CELLS);
    int north = MAX(z - step, 0), south = MIN(z + step, CHUNK_CELLS);
    normal[0] = (float)(grid->height[z][west] - grid->height[z][east]) / (float)(east - west);
    normal[1] = (float)(GRID_UNITS_PER_METRE << chunk->key.level);
    normal[2] = (float)(grid->height[north][x] - grid->height[south][x]) / (float)(south - north);
    glm_vec3_normalize(normal);
}

// The vertex that was made last at a point of the grid, which squares of its block may share.
struct shared_vertex {
    uint8_t block;
    uint32_t place; // of its batch
    uint16_t index;
};

static void add_grid_square(struct batches *batches, struct shared_vertex shared[][GRID_POINTS],
                            int square_x, int square_z, int step) {
    const struct chunk *chunk = batches->chunk;
    uint8_t block = square_block(chunk->grid, square_x, square_z, step);
    struct batch *batch = batch_with_room(batches, block, 4);
    uint16_t *indices = batch ? extend(batches, &batch->indices, 6 * sizeof *indices) : NULL;
    uint32_t place = batches->filling[block];
    for (int i = 0; indices && i < 6; i++) {
        int x = square_x + SQUARE_POINTS[i][0] * step, z = square_z + SQUARE_POINTS[i][1] * step;
        struct shared_vertex *last = &shared[z][x];
        if (last->block != block || last->place != place) {
            *last = (struct shared_vertex){block, place, (uint16_t)batch_vertex_count(batch)};
            struct batch_vertex *vertex = extend(batches, &batch->vertices, sizeof *vertex);
            if (!vertex)
                return;
            struct corner corner = grid_corner(chunk, x, z);
            float normal[3];
            smooth_normal(chunk, x, z, step, normal);
            set_vertex(vertex, batches, batch->material, &corner, normal);
        }
        indices[i] = last->index;
    }
}

void batches_add_land(struct batches *batches, int step) {
    const struct chunk *chunk = batches->chunk;
    for (int group = 0; group < QUAD_GROUPS; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++)
            shape_quad(chunk, group, i, batches_sink(batches));
    shape_works(chunk, batches_sink(batches));
    if (!chunk->grid)
        return;

    struct shared_vertex shared[GRID_POINTS][GRID_POINTS] = {0};
    for (int z = 0; z < CHUNK_CELLS; z += step)
        for (int x = 0; x < CHUNK_CELLS; x += step)
            add_grid_square(batches, shared, x, z, step);
}

void batches_free(struct batches *batches) {
    for (uint32_t i = 0; i < batch_count(batches); i++) {
        buffer_free(&batch_at(batches, i)->vertices);
        buffer_free(&batch_at(batches, i)->indices);
    }
    buffer_free(&batches->list);
    *batches = (struct batches){.chunk = batches->chunk};
}
