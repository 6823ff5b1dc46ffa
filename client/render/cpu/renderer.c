// Makes a job of each frame, and deals the screen's tiles out to the threads.
#include "client/render/cpu/renderer.h"

#include <assert.h>
#include <stdatomic.h>

#include "client/render/backend.h"
#include "client/render/cpu/thread_pool.h"
#include "client/render/cpu/tile.h"

struct cpu_renderer {
    struct renderer base;
    enum vector_path path;
    struct cpu_textures textures;
    struct raster_model models[MODEL_SHAPES];
    struct lighting lighting;
    struct lamp_map lamp_map;

    struct raster_job job;
    struct thread_pool *pool;
    struct raster_tile *tiles; // one for each thread
    atomic_int next_tile;
};

static struct cpu_renderer *cpu_of(const struct renderer *renderer) {
    return CONTAINER_OF(renderer, struct cpu_renderer, base);
}

static void place_tile(struct raster_tile *tile, const struct raster_job *job, int x, int y) {
    tile->job = job;
    tile->x = x;
    tile->y = y;
    tile->width = roundup(MIN(job->width - x, TILE_WIDTH), BLOCK_SIDE);
    tile->height = roundup(MIN(job->height - y, TILE_HEIGHT), BLOCK_SIDE);

    const float half[2] = {(float)job->width / 2, (float)job->height / 2};
    const float first_centre[2] = {(float)x + 0.5f, (float)y + 0.5f};
    glm_mat3_copy((vec3 *)job->to_ray, tile->to_ray);
    for (int i = 0; i < 2; i++) {
        glm_vec3_divs(tile->to_ray[i], half[i], tile->to_ray[i]);
        glm_vec3_muladds(tile->to_ray[i], first_centre[i] - half[i], tile->to_ray[2]);
    }
    glm_mat3_inv(tile->to_ray, tile->to_screen);
}

static int tile_count(const struct raster_job *job) {
    return howmany(job->width, TILE_WIDTH) * howmany(job->height, TILE_HEIGHT);
}

// From the bottom up, so that the last tiles are the sky's and no thread waits long for another.
static void draw_tiles(void *context, int thread) {
    struct cpu_renderer *cpu = context;
    struct raster_tile *tile = &cpu->tiles[thread];
    int columns = howmany(cpu->job.width, TILE_WIDTH);
    for (int next; (next = cpu->next_tile++) < tile_count(&cpu->job);) {
        place_tile(tile, &cpu->job, next % columns * TILE_WIDTH, next / columns * TILE_HEIGHT);
        VECTOR_PICK(tile_draw, cpu->path)(tile);
    }
}

static void run_job(struct cpu_renderer *cpu) {
    cpu->next_tile = 0;
    if (tile_count(&cpu->job) == 1)
        draw_tiles(cpu, 0);
    else
        thread_pool_run(cpu->pool, draw_tiles, cpu);
}

static void resize(struct memory_picture *picture, int width, int height) {
    if (width == picture->width && height == picture->height)
        return;
    free(picture->texels);
    *picture = (struct memory_picture){NULL, width, height, roundup(width, BLOCK_SIDE)};
    picture->texels =
        malloc_or_exit(sizeof(struct texel) * picture->stride * roundup(height, BLOCK_SIDE));
}

static void take_haze(struct raster_job *job, const struct lighting *lighting) {
    uint8_t roots[HAZE_HEIGHTS][HAZE_RANGES];
    for (int row = 0; row < HAZE_HEIGHTS; row++)
        for (int column = 0; column < HAZE_RANGES; column++)
            roots[row][column] = light_byte(lighting->haze[row][column]);
    corner_values_fill(job->haze[0], roots[0], HAZE_RANGES, HAZE_HEIGHTS);
}

static uint32_t draw(struct renderer *renderer, const struct draw_list *list) {
    struct cpu_renderer *cpu = cpu_of(renderer);
    const struct frame *frame = list->view.frame;
    if (lighting_update(&cpu->lighting, &renderer->scene, list) & HAZE_CHANGED)
        take_haze(&cpu->job, &cpu->lighting);
    bool night = cpu->lighting.night > 0;
    if (night && ground_splats_update(&cpu->lamp_map.splats, &renderer->scene, list) &&
        cpu->lamp_map.splats.list.size)
        VECTOR_PICK(lamp_map_paint, cpu->path)(&cpu->lamp_map);
    ground_splats_eye(list, cpu->lamp_map.eye);
    resize(&renderer->picture, frame->width, frame->height);

    FOR_EACH (const struct model_draw, model, &list->models)
        cpu_textures_need(&cpu->textures, cpu->models[model->shape].material->texture);

    struct raster_job *job = &cpu->job;
    raster_job_fill(job, list, cpu->models, night);
    job->layers = NULL;
    job->picture = renderer->picture.texels;
    job->stride = renderer->picture.stride;
    job->has_backdrop = frame->backdrop;
    for (int i = 0; frame->backdrop && i < 4; i++)
        job->backdrop.rgba[i] = unit_byte(frame->backdrop[i]);
    run_job(cpu);
    return 0;
}

static void read_picture(struct renderer *renderer, uint8_t *rgb) {
    struct memory_picture picture = renderer->picture;
    for (int y = picture.height; y-- > 0;) {
        const struct texel *row = &picture.texels[(size_t)y * picture.stride];
        for (int x = 0; x < picture.width; x++, rgb += 3)
            memcpy(rgb, row[x].rgba, 3);
    }
}

static void read_layers(struct renderer *renderer, const struct draw_list *list,
                        const struct layers *layers) {
    struct cpu_renderer *cpu = cpu_of(renderer);
    raster_job_fill(&cpu->job, list, cpu->models, false);
    cpu->job.layers = layers;
    run_job(cpu);
}

static void load_chunk(struct renderer *renderer, struct scene_chunk *chunk,
                       struct chunk_mesh *mesh) {
    struct cpu_textures *textures = &cpu_of(renderer)->textures;
    struct raster_chunk *made = raster_chunk_create(chunk, mesh);
    chunk->backend_data = made;

    FOR_EACH (const struct raster_quad, quad, &made->land.quads)
        cpu_textures_need(textures, quad->block);
    FOR_EACH (const struct facet, facet, &made->facets)
        cpu_textures_need(textures, facet->material);
    FOR_EACH (const struct facet, facet, &made->works.facets)
        cpu_textures_need(textures, facet->material);
}

static void unload_chunk(struct renderer *renderer, struct scene_chunk *chunk) {
    (void)renderer;
    raster_chunk_destroy(chunk->backend_data);
}

static void destroy(struct renderer *renderer) {
    struct cpu_renderer *cpu = cpu_of(renderer);
    thread_pool_destroy(cpu->pool);
    free(cpu->tiles);
    free(renderer->picture.texels);
    raster_job_free(&cpu->job);
    ground_splats_free(&cpu->lamp_map.splats);

    for (int shape = 0; shape < MODEL_SHAPES; shape++)
        raster_model_free(&cpu->models[shape]);
    cpu_textures_free(&cpu->textures);
    free(cpu);
}

static const struct render_backend CPU_BACKEND = {load_chunk,   unload_chunk, draw,
                                                  read_picture, read_layers,  destroy};

void cpu_renderer_mesh_on_sight(struct renderer *renderer) {
    assert(renderer->backend == &CPU_BACKEND);
    renderer->meshes_on_sight = true;
}

struct renderer *cpu_renderer_create(const struct assets *assets, enum vector_path path,
                                     int threads) {
    struct cpu_renderer *cpu = or_exit(calloc(1, sizeof *cpu));
    cpu->base = renderer_base(&CPU_BACKEND, QUALITY_LOW, assets);
    cpu->path = path;
    cpu->textures = cpu_textures_of(assets);
    for (int shape = 0; shape < MODEL_SHAPES; shape++)
        cpu->models[shape] = raster_model_of(
            model_shape(assets, shape), model_material(&assets->catalogue, shape % MAX_MODELS));

    cpu->job.catalogue = &assets->catalogue;
    cpu->job.textures = &cpu->textures;
    cpu->job.lighting = &cpu->lighting;
    cpu->job.lamp_map = &cpu->lamp_map;
    threads = CLAMP(threads, 1, MOST_RENDER_THREADS);
    cpu->pool = thread_pool_create(threads);
    cpu->tiles = or_exit(aligned_alloc(_Alignof(struct raster_tile), threads * sizeof *cpu->tiles));
    return &cpu->base;
}
