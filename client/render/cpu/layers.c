// Depth, labels and instances, from the owners of a tile's pixels.
#include "client/render/cpu/tile.h"

static enum label label_of_block(const struct raster_tile *tile, uint8_t block) {
    return tile->job->catalogue->materials[block].label;
}

static enum label label_on_grid(const struct raster_tile *tile, const struct raster_item *item,
                                int x, int y, float depth) {
    vec3 ray;
    glm_mat3_mulv((vec3 *)tile->to_ray, (vec3){(float)x, (float)y, 1}, ray);
    int cell[2];
    for (int i = 0; i < 2; i++) {
        float cells = (ray[2 * i] * depth - item->origin[2 * i]) / item->grid.cell_metres;
        cell[i] = (int)glm_clamp(cells, 0, CHUNK_CELLS - 1);
    }
    return label_of_block(tile, item->grid.grid->material[cell[1]][cell[0]]);
}

struct layer_pixel {
    float depth;
    enum label label;
    uint64_t id;
};

static struct layer_pixel pixel_of(const struct raster_tile *tile, int x, int y) {
    int32_t owner = tile->solids.owners[tile_index(x, y)];
    if (owner == NO_OWNER)
        return (struct layer_pixel){.label = LABEL_SKY};

    const struct raster_item *item = raster_job_item(tile->job, owner);
    float depth = 1 / tile->solids.nearness[tile_index(x, y)];
    int32_t part = owner - item->first_owner;
    if (item->kind == ITEM_VOXELS) {
        const struct raster_quad *quads = LIST_ITEMS(struct raster_quad, &item->voxels.set->quads);
        return (struct layer_pixel){depth, .label = label_of_block(tile, quads[part].block)};
    }
    if (item->kind == ITEM_WORKS)
        return (struct layer_pixel){depth, .label = (enum label)item->mesh.facets[part].finish};
    if (item->kind == ITEM_GRID)
        return (struct layer_pixel){depth, .label = part == GRID_SEA
                                                        ? LABEL_WATER
                                                        : label_on_grid(tile, item, x, y, depth)};
    return (struct layer_pixel){depth, item->mesh.label, item->mesh.id};
}

void tile_write_layers(const struct raster_tile *tile) {
    const struct raster_job *job = tile->job;
    const struct layers layers = *job->layers;
    int width = MIN(tile->width, job->width - tile->x),
        height = MIN(tile->height, job->height - tile->y);
    for (int y = 0; y < height; y++) {
        size_t index = (size_t)(job->height - 1 - tile->y - y) * job->width + tile->x;
        for (int x = 0; x < width; x++, index++) {
            struct layer_pixel pixel = pixel_of(tile, x, y);
            if (layers.depth)
                layers.depth[index] = pixel.depth;
            if (layers.labels)
                layers.labels[index] = (uint8_t)pixel.label;
            if (layers.instances)
                layers.instances[index] = pixel.id;
        }
    }
}
