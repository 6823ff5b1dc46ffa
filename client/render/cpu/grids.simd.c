// The height grids of far chunks, whose detail is in their paint.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/shade.h"

// In a picture water is painted on, so the grid is raised to sea level.
INLINE struct floats3 grid_points(const struct raster_job *job, const struct raster_item *item,
                                  lanes x, lanes z) {
    // Heights are read in twos. The last has no partner, but the grid goes on after it.
    lanes index = z * GRID_POINTS + x, twos = gather(item->grid.grid, index >> 1);
    lanes heights = choose((index & 1) == 0, short_of(twos, 0), short_of(twos, 1));
    if (!job->layers)
        heights = greater(heights, all(0));
    struct floats3 metres = {to_floats(x) * item->grid.cell_metres,
                             to_floats(heights) * (1.0f / GRID_UNITS_PER_METRE),
                             to_floats(z) * item->grid.cell_metres};
    return add3(metres, splat3(item->origin));
}

INLINE void fill_from_world(struct raster_tile *tile, struct polygons polygons) {
    polygons.corner = transform(tile->to_screen, polygons.corner);
    for (int i = 0; i < 2; i++)
        polygons.sides[i] = transform(tile->to_screen, polygons.sides[i]);
    fill_polygons(tile, &tile->solids, &polygons);
}

// The size of the paint for planes through `at`. At a slant it errs towards sharpness.
INLINE lanes paint_owners(const struct raster_job *job, const struct raster_item *item,
                          struct floats3 at, struct floats3 normal) {
    const float least_cosine = 0.02f, sharpening = 1.5f;
    floats range = root(dot(at, at));
    floats cosine = absolute(dot(at, normalize(normal))) / range;
    floats metres = job->pixel_angle * range / clamp_floats(sharpening * cosine, least_cosine, 1);
    floats size = level_size(CHUNK_CELLS, metres / (CHUNK_CELLS * item->grid.cell_metres));
    return item->first_owner + greater(to_ints(size), all(2));
}

static void rasterise_surface(struct raster_tile *tile, const struct raster_item *item) {
    const struct raster_job *job = tile->job;
    int step = item->grid.step, along = CHUNK_CELLS / step;
    for (int first = 0; first < along * along; first += LANES) {
        lanes place = (first + lane_numbers()) * step;
        lanes x = place & (CHUNK_CELLS - 1), z = place / CHUNK_CELLS * step;
        struct floats3 corner = grid_points(job, item, x, z);
        struct floats3 sides[3] = {sub3(grid_points(job, item, x, z + step), corner),
                                   sub3(grid_points(job, item, x + step, z + step), corner),
                                   sub3(grid_points(job, item, x + step, z), corner)};
        for (int i = 0; i < 2; i++) {
            lanes owners = paint_owners(job, item, corner, cross(sides[i], sides[i + 1]));
            fill_from_world(
                tile,
                (struct polygons){corner, {sides[i], sides[i + 1]}, BOTH_SHARES(TRIANGLE), owners});
        }
    }
}

static void rasterise_skirt(struct raster_tile *tile, const struct raster_item *item,
                            enum quad_group side) {
    struct quad_axes axes = quad_axes(side);
    lanes border = all(axes.positive ? CHUNK_CELLS : 0);
    float cells = item->grid.long_skirts >> side & 1 ? SKIRT_CELLS : SHORT_SKIRT_CELLS;
    struct floats3 down = splat3((vec3){0, -cells * item->grid.cell_metres, 0});
    int step = item->grid.step;
    int left = axes.positive != (axes.normal == 2); // the end that is so from outside

    for (int first = 0; first < CHUNK_CELLS; first += LANES * step) {
        lanes from = first + lane_numbers() * step;
        struct floats3 ends[2];
        for (int i = 0; i < 2; i++) {
            lanes along = lesser(from + i * step, all(CHUNK_CELLS));
            ends[i] = axes.normal == 0 ? grid_points(tile->job, item, border, along)
                                       : grid_points(tile->job, item, along, border);
        }
        lanes owners = paint_owners(tile->job, item, ends[left], splat3(GLM_YUP));
        fill_from_world(tile, (struct polygons){ends[left],
                                                {down, sub3(ends[!left], ends[left])},
                                                BOTH_SHARES(PARALLELOGRAM),
                                                (from < CHUNK_CELLS) & owners});
    }
}

// The layers want the true shore, so there the sea is a surface of its own.
static void rasterise_sea(struct raster_tile *tile, const struct raster_item *item) {
    float side = CHUNK_CELLS * item->grid.cell_metres;
    fill_from_world(tile,
                    (struct polygons){splat3(item->origin),
                                      {splat3((vec3){0, 0, side}), splat3((vec3){side, 0, 0})},
                                      BOTH_SHARES(PARALLELOGRAM),
                                      (lanes){item->first_owner + GRID_SEA}});
}

void rasterise_grid(struct raster_tile *tile, const struct raster_item *item) {
    rasterise_surface(tile, item);
    for (enum quad_group side = 0; side < FACE_WATER; side++)
        if (quad_axes(side).normal != 1)
            rasterise_skirt(tile, item, side);
    if (item->grid.sea)
        rasterise_sea(tile, item);
}

// A record is both paints of two cells side by side.
INLINE void sample_paint(const struct raster_item *item, const struct fragments *fragments,
                         lanes texels[PAINTS]) {
    lanes size = fragments->parts;
    floats per_metre = to_floats(size) * (1 / (CHUNK_CELLS * item->grid.cell_metres));
    struct interval x = interval_at((fragments->at.x - item->origin[0]) * per_metre - 0.5f, size),
                    z = interval_at((fragments->at.z - item->origin[2]) * per_metre - 0.5f, size);

    lanes first = pyramid_start(size) + z.first * size + x.first;
    struct records upper = gather_records(item->grid.paint, sizeof *item->grid.paint, first),
                   lower = gather_records(item->grid.paint, sizeof *item->grid.paint, first + size);
    for (int i = 0; i < PAINTS; i++)
        texels[i] =
            lerp_texels(lerp_texels(upper.word[i], upper.word[PAINTS + i], x.share),
                        lerp_texels(lower.word[i], lower.word[PAINTS + i], x.share), z.share);
}

INLINE floats signed_channel(lanes texels, int index) {
    return SIGNED_VALUE(channel(texels, index));
}

void shade_grid(const struct raster_tile *tile, const struct raster_item *item,
                struct fragments *fragments) {
    const struct lighting *lighting = tile->job->lighting;
    lanes texels[PAINTS];
    sample_paint(item, fragments, texels);

    struct floats3 normal = {.x = signed_channel(texels[PAINT_FORM], FORM_X),
                             .z = signed_channel(texels[PAINT_FORM], FORM_Z)};
    normal.y = NORMAL_Y(normal.x, normal.z);
    floats open = SLOPE_OPENNESS(normal.y);
    struct floats3 light = mul3(texel_colour(texels[PAINT_COLOUR]),
                                outdoor_light(lighting, fragments->at, normal, open));
    fragments->light =
        add_scaled(light, lighting->street_glow, GLOW_ON_GRID(channel(texels[PAINT_COLOUR], 3)));

    floats root_of_depth = signed_channel(texels[PAINT_FORM], FORM_DEPTH);
    floats wet = WETNESS(root_of_depth);
    if (any(wet > 0))
        shade_water(tile, fragments, WATER_DEPTH(root_of_depth), wet);
}
