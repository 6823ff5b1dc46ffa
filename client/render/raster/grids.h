// shaders/grid.vert and grid.frag, in lanes. An owner is the number of its piece, over the mipmap
// level that suits its polygon.
#pragma once

#include "client/render/raster/light.h"
#include "client/render/raster/polygons.h"
#include "client/render/raster/texture.h"

enum { LEVEL_BITS = 3 };

// Water is painted on, so the grid is raised to sea level.
INLINE struct triple grid_points(const struct grid_piece *grid, lanes x, lanes z) {
    // Heights come in twos. The last has no partner, but the grid goes on after it.
    lanes index = z * GRID_POINTS + x, twos = gather(grid->grid, index >> 1);
    lanes heights = greater(choose((index & 1) == 0, twos << 16, twos) >> 16, all(0));
    return plus(everywhere(grid->origin),
                (struct triple){real(x) * grid->cell_metres,
                                real(heights) * (1.0f / GRID_UNITS_PER_METRE),
                                real(z) * grid->cell_metres});
}

INLINE void cover_facets(struct tile *tile, const struct piece *piece, struct polygons facets,
                         struct triple normal) {
    struct polygons seen = moved(tile->lens.to_screen, facets);
    reals span_squared = slide_squared(&tile->lens, facets.corner, normal) *
                         square(seen.corner.z / piece->grid.cell_metres);
    lanes level = mipmap_level(span_squared, PAINT_LEVELS - 1);
    fill_polygons(tile, &seen, owned_by(piece, number_of(tile, piece) << LEVEL_BITS | level));
}

static void cover_surface(struct tile *tile, const struct piece *piece) {
    const struct grid_piece *grid = &piece->grid;
    int step = grid->step, along = CHUNK_CELLS / step;
    for (int first = 0; first < along * along; first += LANES) {
        lanes place = (first + lane_numbers()) * step;
        lanes x = place & (CHUNK_CELLS - 1), z = place / CHUNK_CELLS * step;
        struct triple corner = grid_points(grid, x, z);
        struct triple sides[3] = {minus(grid_points(grid, x, z + step), corner),
                                  minus(grid_points(grid, x + step, z + step), corner),
                                  minus(grid_points(grid, x + step, z), corner)};
        for (int i = 0; i < 2; i++)
            cover_facets(tile, piece,
                         (struct polygons){corner, sides[i], sides[i + 1], TRIANGLE, all(-1)},
                         cross(sides[i], sides[i + 1]));
    }
}

static void cover_skirt(struct tile *tile, const struct piece *piece, enum quad_group side) {
    const struct grid_piece *grid = &piece->grid;
    struct quad_axes axes = quad_axes(side);
    lanes border = all(axes.positive ? CHUNK_CELLS : 0);
    struct triple down = everywhere((vec3){0, -grid->skirt_metres[side], 0});
    int left = axes.positive != (axes.normal == 2); // the end that is so from outside
    for (int first = 0; first < CHUNK_CELLS; first += LANES * grid->step) {
        lanes from = first + lane_numbers() * grid->step;
        struct triple ends[2];
        for (int i = 0; i < 2; i++) {
            lanes along = lesser(from + i * grid->step, all(CHUNK_CELLS));
            ends[i] = axes.normal == 0 ? grid_points(grid, border, along)
                                       : grid_points(grid, along, border);
        }
        struct polygons walls = {ends[left], down, minus(ends[!left], ends[left]), PARALLELOGRAM,
                                 from < CHUNK_CELLS};
        cover_facets(tile, piece, walls, everywhere(GLM_YUP));
    }
}

INLINE void cover_grid(struct tile *tile, const struct piece *piece) {
    cover_surface(tile, piece);
    for (enum quad_group side = 0; side < FACE_WATER; side++)
        if (piece->grid.skirt_metres[side] > 0)
            cover_skirt(tile, piece, side);
}

// All four bytes at once.
INLINE lanes blend_texels(lanes from, lanes to, reals share) {
    const int32_t even = 0x00ff00ff, half = 0x00800080;
    lanes weight = truncated(share * 256);
    lanes low = (from & even) * (256 - weight) + (to & even) * weight + half,
          high = (from >> 8 & even) * (256 - weight) + (to >> 8 & even) * weight + half;
    return (low >> 8 & even) | (high & ~even);
}

INLINE void read_paint(const struct grid_piece *grid, const struct sight *sight, lanes own,
                       lanes texels[PAINTS]) {
    lanes size = all(CHUNK_CELLS) >> field(sight->own, 0, LEVEL_BITS);
    float per_metre = 1 / (CHUNK_CELLS * grid->cell_metres);
    struct between x = between_texels((sight->at.x - grid->origin[0]) * per_metre, size),
                   z = between_texels((sight->at.z - grid->origin[2]) * per_metre, size);
    struct words rows[2];
    for (int row = 0; row < 2; row++)
        rows[row] = gather_words(grid->paint->cells, sizeof *grid->paint->cells,
                                 PYRAMID_START(size) + (z.first + row) * size + x.first);
    for (int i = 0; i < PAINTS; i++) {
        lanes near = blend_texels(rows[0].word[i], rows[0].word[PAINTS + i], x.share),
              far = blend_texels(rows[1].word[i], rows[1].word[PAINTS + i], x.share);
        texels[i] = choose(own, blend_texels(near, far, z.share), texels[i]);
    }
}

INLINE struct triple shade_grids(const struct tile *tile, const struct sight *sight) {
    const struct sitting *sitting = tile->sitting;
    lanes texels[PAINTS] = {0}, pieces = sight->own >> LEVEL_BITS;
    for (lanes left = sight->wanted; any(left);) {
        int32_t piece = first_of(left, pieces);
        read_paint(&sitting->pieces[piece].grid, sight, pieces == piece, texels);
        left &= pieces != piece;
    }
    struct triple form = plus(scaled(channels(texels[PAINT_FORM]), every(2)),
                              everywhere((vec3){-256.0f / 255, -256.0f / 255, -256.0f / 255}));
    struct triple normal = {form.x, root(saturate(1 - square(form.x) - square(form.y))), form.y};
    struct triple light = times(scaled(decoded(texels[PAINT_COLOUR]), 0.55f + 0.45f * normal.y),
                                daylight(sitting, sight->at, normal, every(1), every(1)));
    reals lamplit = 0.55f * sitting->frame->night * square(channel(texels[PAINT_COLOUR], 3));
    light = plus(light, scaled(everywhere(STREET_GLOW), lamplit));

    reals wet = only(sight->wanted, ramp(-0.04f, 0.06f, form.z));
    if (!any(wet > 0))
        return light;
    reals depth = 0.5f + square(form.z) * (float)DEEPEST_WATER;
    return mixed(light, under_water(sitting->frame, sight, light, depth), wet);
}
