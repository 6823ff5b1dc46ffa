// The first half of drawing a tile: who owns each pixel. For *.simd.c files, each of which calls
// these on its own vector path.
#pragma once

#include "client/render/cpu/packet.h"

#define cull_boxes VECTOR_KERNEL(cull_boxes)
#define box_is_hidden VECTOR_KERNEL(box_is_hidden)
#define fill_polygons VECTOR_KERNEL(fill_polygons)
#define rasterise_voxels VECTOR_KERNEL(rasterise_voxels)
#define rasterise_grid VECTOR_KERNEL(rasterise_grid)
#define rasterise_mesh VECTOR_KERNEL(rasterise_mesh)

// Where in the tile boxes may show, and how near.
struct screen_boxes {
    struct pixel_ranges columns, rows;
    floats nearness;
};

// Places the boxes from `first` on, a lane each, of `count` in all that are relative to `origin`.
// Returns a bit for each that may reach into the tile.
unsigned cull_boxes(const struct raster_tile *tile, const struct buffer *batches, uint32_t first,
                    uint32_t count, const vec3 origin, struct screen_boxes *boxes);

// By the solids that have been drawn so far.
bool box_is_hidden(const struct raster_tile *tile, const struct screen_boxes *boxes, int lane);

// A corner and the two sides that leave it, counter-clockwise from outside, through `to_screen`.
struct polygons {
    struct floats3 corner, sides[2];
    floats opposite[2]; // the shares of the sides that lead to the fourth corner
    lanes owners;       // NO_OWNER where there is no polygon
};

// As `opposite`.
#define BOTH_SHARES(share) \
    { splat(share), splat(share) }

// Gives those that face the eye the pixels where they are the nearest so far.
void fill_polygons(const struct raster_tile *tile, struct visibility *target,
                   const struct polygons *polygons);

void rasterise_voxels(const struct raster_tile *tile, struct visibility *target,
                      const struct raster_item *item);
void rasterise_grid(struct raster_tile *tile, const struct raster_item *item);
void rasterise_mesh(struct raster_tile *tile, const struct raster_item *item);

INLINE struct records facet_line(const struct mesh_item *mesh, size_t offset, lanes indices) {
    return gather_records((const char *)mesh->facets + offset, sizeof *mesh->facets, indices);
}

#define FACET_LINE(mesh, member, indices) facet_line(mesh, offsetof(struct facet, member), indices)
