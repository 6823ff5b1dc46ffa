// The terrain of a map tile: voxels or a grid, with its climate, hill shading and water.
#include <string.h>

#include <cglm/vec3.h>

#include "common/assets/image.h"
#include "common/basics.h"
#include "common/map/canvas.h"
#include "common/shapes.h"

enum {
    CANVAS_CELLS = CHUNK_CELLS + 2 * MARGIN_CELLS,
    FINEST_SWATCH = BLOCK_TILE_METRES * CELL_PIXELS
};

// Wide cells flatten slopes, so the relief is exaggerated by one more for each such width of a
// pixel.
static const float EXAGGERATION_METRES = 16, MOST_EXAGGERATION = 3;

static const vec3 SHALLOW_WATER = {0.05f, 0.25f, 0.33f}, DEEP_WATER = {0.01f, 0.06f, 0.17f};
static const float HALF_DEEP_METRES = 25;
// The bed shows through the shallowest water by this share, and by half of it at the second depth.
static const float WATER_CLARITY = 0.4f, HALF_CLEAR_METRES = 2.2f;

// A block's texture at the map's scale.
struct map_swatch {
    bool made;
    vec3 colours[FINEST_SWATCH][FINEST_SWATCH];
};

// What colouring the tile's own chunk needs.
struct terrain_painter {
    struct map_canvas *canvas;
    const struct chunk *chunk;
    int swatch_pixels;
    struct map_swatch swatches[BLOCK_NUMBERS];
};

typedef uint8_t top_blocks[CANVAS_CELLS][CANVAS_CELLS];

static float bilinear(float corners[2][2], float x, float z) {
    return glm_lerp(glm_lerp(corners[0][0], corners[0][1], x),
                    glm_lerp(corners[1][0], corners[1][1], x), z);
}

// In these two, (left, top) is the cell of the canvas at the chunk's origin.
static void raise_grid(struct map_layer *terrain, const struct grid *grid, int left, int top) {
    for (int row = MAX(top, 0); row < MIN(top + CHUNK_CELLS, CANVAS_CELLS); row++) {
        for (int column = MAX(left, 0); column < MIN(left + CHUNK_CELLS, CANVAS_CELLS); column++) {
            const int16_t *near = &grid->height[row - top][column - left];
            const int16_t *far = &grid->height[row - top + 1][column - left];
            float corners[2][2] = {{near[0], near[1]}, {far[0], far[1]}};
            for (int z = 0; z < CELL_PIXELS; z++) {
                for (int x = 0; x < CELL_PIXELS; x++)
                    terrain->height[row * CELL_PIXELS + z][column * CELL_PIXELS + x] =
                        bilinear(corners, ((float)x + 0.5f) / CELL_PIXELS,
                                 ((float)z + 0.5f) / CELL_PIXELS) /
                        GRID_UNITS_PER_METRE;
            }
        }
    }
}

static void raise_voxels(struct map_layer *terrain, const struct chunk *chunk, int left, int top,
                         top_blocks blocks) {
    const struct quads *tops = &chunk->quads[FACE_POS_Y];
    for (uint32_t i = 0; i < tops->count; i++) {
        int x = left + tops->x[i], z = top + tops->z[i];
        float height = (float)((tops->y[i] + 1) * key_cell_metres(chunk->key));
        for (int row = MAX(z, 0); row < MIN(z + tops->height[i], CANVAS_CELLS); row++) {
            for (int column = MAX(x, 0); column < MIN(x + tops->width[i], CANVAS_CELLS); column++) {
                float(*ground)[CANVAS_PIXELS] = &terrain->height[row * CELL_PIXELS];
                if (height <= ground[0][column * CELL_PIXELS])
                    continue;
                blocks[row][column] = tops->block[i];
                for (int pixel = 0; pixel < CELL_PIXELS * CELL_PIXELS; pixel++)
                    ground[pixel / CELL_PIXELS][column * CELL_PIXELS + pixel % CELL_PIXELS] =
                        height;
            }
        }
    }
}

static void make_swatch(struct terrain_painter *painter, enum material material) {
    struct map_swatch *swatch = &painter->swatches[material];
    const struct image *texture = material_texture(painter->canvas->assets, material);
    int size = painter->swatch_pixels;
    if (swatch->made || !texture->rgba)
        return;
    swatch->made = true;
    if (size == 1) {
        memcpy(swatch->colours, painter->canvas->assets->average[material], sizeof(vec3));
        return;
    }

    struct srgb_table srgb = srgb_table();
    struct rectangle whole = {0, 0, texture->width, texture->height};
    uint8_t *rgba = or_exit(image_cut(texture, whole, size, &srgb).rgba);
    for (int pixel = 0; pixel < size * size; pixel++) {
        for (int i = 0; i < 3; i++)
            swatch->colours[pixel / size][pixel % size][i] = srgb.linear[rgba[4 * pixel + i]];
    }
    free(rgba);
}

static void cell_tint(const struct chunk *chunk, int column, int row, vec3 tint) {
    const uint8_t *near = &chunk->climate[row / CLIMATE_STEP][column / CLIMATE_STEP];
    const uint8_t *far = &chunk->climate[row / CLIMATE_STEP + 1][column / CLIMATE_STEP];
    float climate = bilinear((float[2][2]){{near[0], near[1]}, {far[0], far[1]}},
                             ((float)(column % CLIMATE_STEP) + 0.5f) / CLIMATE_STEP,
                             ((float)(row % CLIMATE_STEP) + 0.5f) / CLIMATE_STEP);
    climate_colour((uint8_t)(climate + 0.5f), tint);
}

// Adds `share` of a block's colour to the pixels of a cell of the chunk.
static void add_block(struct terrain_painter *painter, int column, int row, uint8_t material,
                      float share) {
    if (share == 0)
        return;
    make_swatch(painter, material);

    vec3 factor = {1, 1, 1};
    if (chunk_material(painter->chunk, material)->tinted)
        cell_tint(painter->chunk, column, row, factor);
    glm_vec3_scale(factor, share, factor);

    int last = painter->swatch_pixels - 1;
    for (int z = row * CELL_PIXELS; z < (row + 1) * CELL_PIXELS; z++) {
        for (int x = column * CELL_PIXELS; x < (column + 1) * CELL_PIXELS; x++) {
            glm_vec3_muladd(painter->swatches[material].colours[z & last][x & last], factor,
                            painter->canvas->terrain.colour[MARGIN_PIXELS + z][MARGIN_PIXELS + x]);
        }
    }
}

static void colour_cells(struct map_canvas *canvas, const struct chunk *chunk, top_blocks blocks) {
    struct terrain_painter *painter = or_exit(calloc(1, sizeof *painter));
    painter->canvas = canvas;
    painter->chunk = chunk;
    painter->swatch_pixels = MAX(FINEST_SWATCH >> chunk->key.level, 1);

    const struct grid *grid = chunk->grid;
    for (int row = 0; row < CHUNK_CELLS; row++) {
        for (int column = 0; column < CHUNK_CELLS; column++) {
            if (!grid) {
                add_block(painter, column, row, blocks[MARGIN_CELLS + row][MARGIN_CELLS + column],
                          1);
                continue;
            }
            float other = (float)grid->blend[row][column] / GRID_FULL_BLEND;
            add_block(painter, column, row, grid->material[row][column], 1 - other);
            add_block(painter, column, row, grid->other[row][column], other);
        }
    }
    free(painter);
}

void map_add_terrain(struct map_canvas *canvas, const struct chunk *chunk, int left, int top) {
    top_blocks blocks = {0};
    if (chunk->grid)
        raise_grid(&canvas->terrain, chunk->grid, left / CELL_PIXELS, top / CELL_PIXELS);
    else
        raise_voxels(&canvas->terrain, chunk, left / CELL_PIXELS, top / CELL_PIXELS, blocks);

    if (key_equals(chunk->key, canvas->key))
        colour_cells(canvas, chunk, blocks);
}

static void flood(vec3 colour, float depth) {
    vec3 water;
    glm_vec3_lerp((float *)SHALLOW_WATER, (float *)DEEP_WATER, depth / (depth + HALF_DEEP_METRES),
                  water);
    glm_vec3_lerp(water, colour, WATER_CLARITY / (1 + glm_pow2(depth / HALF_CLEAR_METRES)), colour);
}

void map_shade_terrain(struct map_canvas *canvas) {
    float exaggeration = MIN(1 + canvas->pixel_metres / EXAGGERATION_METRES, MOST_EXAGGERATION);
    float run = 2 * CELL_PIXELS * canvas->pixel_metres / exaggeration;
    float(*height)[CANVAS_PIXELS] = canvas->terrain.height;
    for (int z = MARGIN_PIXELS; z < MARGIN_PIXELS + MAP_TILE_PIXELS; z++) {
        for (int x = MARGIN_PIXELS; x < MARGIN_PIXELS + MAP_TILE_PIXELS; x++) {
            float *colour = canvas->terrain.colour[z][x];
            float slope_x = (height[z][x + CELL_PIXELS] - height[z][x - CELL_PIXELS]) / run;
            float slope_z = (height[z + CELL_PIXELS][x] - height[z - CELL_PIXELS][x]) / run;
            glm_vec3_scale(colour, map_hillshade(slope_x, slope_z), colour);
            if (height[z][x] < 0)
                flood(colour, -height[z][x]);
        }
    }
}
