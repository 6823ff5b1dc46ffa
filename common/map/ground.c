// The ground of a map tile: voxels or a grid, with its climate, hill shading and water.
#include <string.h>

#include <cglm/vec3.h>

#include "common/basics.h"
#include "common/map/sheet.h"
#include "common/shapes.h"

enum {
    SHEET_CELLS = CHUNK_CELLS + 2 * MARGIN_CELLS,
    FINEST_SWATCH = BLOCK_TILE_METRES * CELL_PIXELS
};

// A block's texture at the map's scale.
struct swatch {
    bool made;
    vec3 colours[FINEST_SWATCH][FINEST_SWATCH];
};

struct painter {
    struct sheet *sheet;
    const struct chunk *chunk;
    uint8_t blocks[SHEET_CELLS][SHEET_CELLS];
    int swatch_pixels;
    struct swatch swatches[ATLAS_TILES];
};

static float bilinear(float corners[2][2], float x, float z) {
    return glm_lerp(glm_lerp(corners[0][0], corners[0][1], x),
                    glm_lerp(corners[1][0], corners[1][1], x), z);
}

// In these two, (left, top) is the cell of the sheet at the chunk's origin.
static void raise_grid(struct sheet *sheet, const struct grid *grid, int left, int top) {
    for (int row = MAX(top, 0); row < MIN(top + CHUNK_CELLS, SHEET_CELLS); row++) {
        for (int column = MAX(left, 0); column < MIN(left + CHUNK_CELLS, SHEET_CELLS); column++) {
            const int16_t *near = &grid->height[row - top][column - left];
            const int16_t *far = &grid->height[row - top + 1][column - left];
            float corners[2][2] = {{near[0], near[1]}, {far[0], far[1]}};
            for (int z = 0; z < CELL_PIXELS; z++) {
                for (int x = 0; x < CELL_PIXELS; x++)
                    sheet->ground[row * CELL_PIXELS + z][column * CELL_PIXELS + x] =
                        bilinear(corners, ((float)x + 0.5f) / CELL_PIXELS,
                                 ((float)z + 0.5f) / CELL_PIXELS) /
                        GRID_UNITS_PER_METRE;
            }
        }
    }
}

static void raise_voxels(struct painter *painter, const struct chunk *chunk, int left, int top) {
    const struct quads *tops = &chunk->quads[FACE_POS_Y];
    for (uint32_t i = 0; i < tops->count; i++) {
        int x = left + tops->x[i], z = top + tops->z[i];
        float height = (float)((tops->y[i] + 1) * key_cell_metres(chunk->key));
        for (int row = MAX(z, 0); row < MIN(z + tops->height[i], SHEET_CELLS); row++) {
            for (int column = MAX(x, 0); column < MIN(x + tops->width[i], SHEET_CELLS); column++) {
                float(*ground)[SHEET_PIXELS] = &painter->sheet->ground[row * CELL_PIXELS];
                if (height <= ground[0][column * CELL_PIXELS])
                    continue;
                painter->blocks[row][column] = tops->block[i];
                for (int pixel = 0; pixel < CELL_PIXELS * CELL_PIXELS; pixel++)
                    ground[pixel / CELL_PIXELS][column * CELL_PIXELS + pixel % CELL_PIXELS] =
                        height;
            }
        }
    }
}

static void raise_ground(struct painter *painter, const struct chunk *around[3][3]) {
    for (int z = 0; z < SHEET_PIXELS; z++) {
        for (int x = 0; x < SHEET_PIXELS; x++)
            painter->sheet->ground[z][x] = WORLD_BOTTOM;
    }
    for (int i = 0; i < 9; i++) {
        const struct chunk *chunk = around[i / 3][i % 3];
        int left = MARGIN_CELLS + (i % 3 - 1) * CHUNK_CELLS,
            top = MARGIN_CELLS + (i / 3 - 1) * CHUNK_CELLS;
        if (chunk && chunk->grid)
            raise_grid(painter->sheet, chunk->grid, left, top);
        else if (chunk)
            raise_voxels(painter, chunk, left, top);
    }
    memcpy(painter->sheet->top, painter->sheet->ground, sizeof painter->sheet->top);
}

static bool make_swatch(struct painter *painter, enum material material) {
    struct swatch *swatch = &painter->swatches[material];
    const struct image *texture = &painter->sheet->assets->textures[material];
    int size = painter->swatch_pixels;
    if (swatch->made || !texture->rgba)
        return true;
    swatch->made = true;
    if (size == 1) {
        memcpy(swatch->colours, painter->sheet->assets->average[material], sizeof(vec3));
        return true;
    }
    struct srgb_table srgb = srgb_table();
    struct image small =
        image_cut(texture, (struct rectangle){0, 0, texture->width, texture->height}, size, &srgb);
    if (!small.rgba)
        return false;
    for (int pixel = 0; pixel < size * size; pixel++) {
        for (int i = 0; i < 3; i++)
            swatch->colours[pixel / size][pixel % size][i] = srgb.linear[small.rgba[4 * pixel + i]];
    }
    free(small.rgba);
    return true;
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
static bool add_block(struct painter *painter, int column, int row, uint8_t block, float share) {
    enum material material = block_material(block);
    if (share == 0)
        return true;
    if (!make_swatch(painter, material))
        return false;
    vec3 factor = {1, 1, 1};
    if (material_info[material].tinted)
        cell_tint(painter->chunk, column, row, factor);
    glm_vec3_scale(factor, share, factor);

    int last = painter->swatch_pixels - 1;
    for (int z = row * CELL_PIXELS; z < (row + 1) * CELL_PIXELS; z++) {
        for (int x = column * CELL_PIXELS; x < (column + 1) * CELL_PIXELS; x++) {
            const int turned[] = {x, z, ~x, ~z, x};
            const int *uv = &turned[block_turns(block)];
            glm_vec3_muladd(painter->swatches[material].colours[uv[1] & last][uv[0] & last], factor,
                            painter->sheet->colour[MARGIN_PIXELS + z][MARGIN_PIXELS + x]);
        }
    }
    return true;
}

static bool colour_cell(struct painter *painter, int column, int row) {
    const struct grid *grid = painter->chunk->grid;
    if (!grid)
        return add_block(painter, column, row,
                         painter->blocks[MARGIN_CELLS + row][MARGIN_CELLS + column], 1);
    float other = (float)grid->blend[row][column] / GRID_FULL_BLEND;
    return add_block(painter, column, row, grid->material[row][column], 1 - other) &&
           add_block(painter, column, row, grid->other[row][column], other);
}

static void shade_and_flood(struct sheet *sheet, int x, int z) {
    // Wide cells flatten slopes, so those of coarse levels are drawn steeper than they are.
    float steepening = MIN(1 + sheet->pixel_metres / 16, 3);
    float *colour = sheet->colour[z][x], run = 2 * CELL_PIXELS * sheet->pixel_metres / steepening;
    float slope_x = (sheet->ground[z][x + CELL_PIXELS] - sheet->ground[z][x - CELL_PIXELS]) / run;
    float slope_z = (sheet->ground[z + CELL_PIXELS][x] - sheet->ground[z - CELL_PIXELS][x]) / run;
    glm_vec3_scale(colour, map_light(slope_x, slope_z), colour);

    float depth = -sheet->ground[z][x];
    if (depth <= 0)
        return;
    vec3 water;
    glm_vec3_lerp((vec3){0.05f, 0.25f, 0.33f}, (vec3){0.01f, 0.06f, 0.17f}, depth / (depth + 25),
                  water);
    glm_vec3_lerp(water, colour, 1 / (2.5f + depth * depth / 2), colour);
}

bool sheet_paint_ground(struct sheet *sheet, const struct chunk *around[3][3]) {
    struct painter *painter = calloc(1, sizeof *painter);
    if (!painter)
        return false;
    painter->sheet = sheet;
    painter->chunk = around[1][1];
    painter->swatch_pixels = MAX(FINEST_SWATCH >> painter->chunk->key.level, 1);
    raise_ground(painter, around);
    bool painted = true;
    for (int cell = 0; painted && cell < CHUNK_CELLS * CHUNK_CELLS; cell++)
        painted = colour_cell(painter, cell % CHUNK_CELLS, cell / CHUNK_CELLS);
    free(painter);

    for (int z = MARGIN_PIXELS; z < MARGIN_PIXELS + MAP_TILE_PIXELS; z++) {
        for (int x = MARGIN_PIXELS; x < MARGIN_PIXELS + MAP_TILE_PIXELS; x++)
            shade_and_flood(sheet, x, z);
    }
    return painted;
}
