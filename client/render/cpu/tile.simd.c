// The order in which a tile is drawn: solids, water, the shading of both, then flares.
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/shade.h"

// Starts a layer with no owners, and as near as `behind` is, or else at the end of the view.
static void clear(const struct raster_tile *tile, struct visibility *layer,
                  const struct visibility *behind) {
    floats farthest = splat(1 / tile->job->far);
    for (int y = 0; y < tile->height; y += BLOCK_SIDE)
        for (int i = tile_index(0, y), end = i + tile->width * BLOCK_SIDE; i < end; i += LANES) {
            store_floats(&layer->nearness[i],
                         behind ? load_floats(&behind->nearness[i]) : farthest);
            store(&layer->owners[i], all(NO_OWNER));
        }
}

static void draw_solid(struct raster_tile *tile, const struct raster_item *item) {
    if (item->kind == ITEM_VOXELS)
        rasterise_voxels(tile, &tile->solids, item);
    else if (item->kind == ITEM_GRID)
        rasterise_grid(tile, item);
    else
        rasterise_mesh(tile, item);
}

// In the layers water hides its bed.
static void draw_water(struct raster_tile *tile, const struct raster_item *item) {
    if (tile->job->layers) {
        rasterise_voxels(tile, &tile->solids, item);
        return;
    }
    if (!tile->has_water)
        clear(tile, &tile->water, &tile->solids);
    tile->has_water = true;
    rasterise_voxels(tile, &tile->water, item);
}

static void draw_stage(struct raster_tile *tile, enum raster_stage stage) {
    const struct item_list *list = &tile->job->stages[stage];
    const struct raster_item *items = LIST_ITEMS(struct raster_item, &tile->job->items);
    const uint32_t *indices = LIST_ITEMS(uint32_t, &list->indices);
    uint32_t count = LIST_COUNT(uint32_t, &list->indices);
    for (uint32_t first = 0; first < count; first += LANES) {
        struct screen_boxes boxes;
        unsigned left = cull_boxes(tile, &list->boxes, first, count, GLM_VEC3_ZERO, &boxes);
        for (; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            if (box_is_hidden(tile, &boxes, lane))
                continue;
            const struct raster_item *item = &items[indices[first + lane]];
            if (stage == STAGE_SOLIDS)
                draw_solid(tile, item);
            else if (stage == STAGE_WATER)
                draw_water(tile, item);
            else
                draw_flares(tile, item);
        }
    }
}

void VECTOR_KERNEL(tile_draw)(struct raster_tile *tile) {
    clear(tile, &tile->solids, NULL);
    tile->has_water = false;
    draw_stage(tile, STAGE_SOLIDS);
    draw_stage(tile, STAGE_WATER);
    if (tile->job->layers) {
        tile_write_layers(tile);
        return;
    }
    tile_shade(tile);
    draw_stage(tile, STAGE_FLARES);
}
