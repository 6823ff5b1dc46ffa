// The second half of drawing a tile: the light that each pixel shows. For *.simd.c files, each of
// which calls these on its own vector path.
#pragma once

#include "client/render/cpu/packet.h"
#include "client/render/cpu/sample.h"

#define shade_voxels VECTOR_KERNEL(shade_voxels)
#define shade_grid VECTOR_KERNEL(shade_grid)
#define shade_works VECTOR_KERNEL(shade_works)
#define shade_building VECTOR_KERNEL(shade_building)
#define shade_model VECTOR_KERNEL(shade_model)
#define voxel_water_depth VECTOR_KERNEL(voxel_water_depth)
#define water_opacity VECTOR_KERNEL(water_opacity)
#define shade_water VECTOR_KERNEL(shade_water)
#define sky_colour VECTOR_KERNEL(sky_colour)
#define sky_fill_lattice VECTOR_KERNEL(sky_fill_lattice)
#define shade_sky VECTOR_KERNEL(shade_sky)
#define shade_clouds VECTOR_KERNEL(shade_clouds)
#define air_clarity VECTOR_KERNEL(air_clarity)
#define lamp_map_read VECTOR_KERNEL(lamp_map_read)
#define draw_flares VECTOR_KERNEL(draw_flares)
#define tile_shade VECTOR_KERNEL(tile_shade)

// What a packet sees.
struct fragments {
    struct floats3 at, direction;
    floats depth, range;

    // Of the item that is being shaded. Lanes that it does not own name one of its parts too, and
    // may be given any light.
    lanes parts;

    struct floats3 light;
    floats stands_out; // of the haze at the view's end, from 0 to 1
};

// These set `light`.
void shade_voxels(const struct raster_tile *tile, const struct raster_item *item,
                  struct fragments *fragments);
void shade_grid(const struct raster_tile *tile, const struct raster_item *item,
                struct fragments *fragments);
void shade_works(const struct raster_tile *tile, const struct raster_item *item,
                 struct fragments *fragments);
void shade_building(const struct raster_tile *tile, const struct raster_item *item,
                    struct fragments *fragments);
void shade_model(const struct raster_tile *tile, const struct raster_item *item,
                 struct fragments *fragments);

// In metres, under fragments that lie on the surface.
floats voxel_water_depth(const struct raster_item *item, const struct fragments *fragments);

// How much of its bed water hides.
floats water_opacity(floats depth, floats range);

// Lays water over `light`, in the share of each pixel that is `wet`.
void shade_water(const struct raster_tile *tile, struct fragments *fragments, floats depth,
                 floats wet);

// The clear sky in any direction, and for each block of the tile.
struct floats3 sky_colour(const struct lighting *lighting, const struct floats3 *direction);
void sky_fill_lattice(struct raster_tile *tile);

// 1 where the cosine is, and falling ever more slowly to 0 where that is `edge`.
INLINE floats aureole(floats cosine, float edge) {
    return square(square(square(ramp(edge, 1, cosine))));
}

// Puts clouds before the `light` of what is `drawn`, and of the sky.
void shade_clouds(const struct raster_job *job, lanes drawn, struct fragments *fragments);

// Puts sun, moon and stars before the clear sky in `light`.
void shade_sky(const struct raster_job *job, const struct floats3 *direction,
               struct floats3 *light);

// How much of a point shows through the air.
floats air_clarity(const struct raster_job *job, const struct floats3 *at, floats range,
                   floats stands_out);

struct lamplight {
    struct floats3 light;
    floats shade; // at the foot of things
};

// On the ground, at night. `street` is how far it counts as one beyond the map's reach.
struct lamplight lamp_map_read(const struct raster_job *job, const struct floats3 *at,
                               floats street);

void tile_shade(struct raster_tile *tile);

// Over the finished picture.
void draw_flares(const struct raster_tile *tile, const struct raster_item *item);

// A texture's coordinate on planes, where it grows by `gradient` for each metre.
INLINE struct texture_coordinate coordinate_on_plane(const struct raster_tile *tile,
                                                     const struct fragments *fragments,
                                                     struct floats3 normal, struct floats3 gradient,
                                                     floats value) {
    // A step of one pixel turns the ray, and its point then slides along it back to the plane.
    floats slide = dot(gradient, fragments->direction) / dot(normal, fragments->direction);
    struct floats3 on_plane = sub3(gradient, scale3(normal, slide));
    floats per_pixel = maximum(absolute(dot(on_plane, splat3(tile->to_ray[0]))),
                               absolute(dot(on_plane, splat3(tile->to_ray[1]))));
    return (struct texture_coordinate){value, per_pixel * fragments->depth};
}
