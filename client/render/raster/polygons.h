// Fills triangles and parallelograms into a tile: set up a lane each, then drawn a spot at a time.
//
// A corner is (x * depth, y * depth, depth). The cross product of two is then the line through
// them on the screen, even if one lies behind the eye, so nothing is ever clipped.
#pragma once

#include "client/render/raster/spot.h"

// Pixels by which edges move outwards, so that rounding opens no pinhole between neighbours.
static const float GROWTH = 0.02f;

// Metres. Nearer to a plane than this, rounding would decide which side of it the eye is on.
static const float LEAST_CLEARANCE = 1e-3f;

enum shape { TRIANGLE = 3, PARALLELOGRAM = 4 };

// A corner and the two sides that leave it, counter-clockwise from outside.
struct polygons {
    struct triple corner, first, second;
    enum shape shape;
    lanes present;
};

INLINE struct polygons moved(const vec3 columns[3], struct polygons polygons) {
    polygons.corner = transformed(columns, polygons.corner);
    polygons.first = transformed(columns, polygons.first);
    polygons.second = transformed(columns, polygons.second);
    return polygons;
}

struct range {
    lanes first, last;
};

// The pixels along one axis of the screen that lie between the corners. A corner behind the eye
// draws the polygon out to the edge on its side.
INLINE struct range pixel_range(const reals along[4], const reals depths[4],
                                const reals nearness[4], bool any_behind, int size) {
    const reals before = every(-1), after = every((float)size);
    reals low = after, high = before;
    for (int i = 0; i < 4; i++) {
        reals place = along[i] * nearness[i];
        lanes behind = any_behind ? depths[i] < LEAST_DEPTH : all(0);
        low = least(low, pick(behind, after, place - GROWTH));
        high = most(high, pick(behind, before, place + GROWTH));
    }
    for (int i = 0; any_behind && i < 4; i++) {
        lanes behind = depths[i] < LEAST_DEPTH;
        low = pick(behind & (along[i] < low * depths[i]), before, low);
        high = pick(behind & (along[i] > high * depths[i]), after, high);
    }
    return (struct range){size - truncated(after - most(low, every(0))),
                          truncated(least(high, after - 1) + 1) - 1};
}

INLINE struct triple grown(struct triple line) {
    line.z += GROWTH * (absolute(line.x) + absolute(line.y));
    return line;
}

// Each triple is a line: a value that changes evenly across the screen.
struct setup {
    struct triple edges[4]; // positive inside
    struct triple nearness;
    struct triple shares[2]; // of each side that lead to a pixel's point, times its nearness
    reals nearest;           // a polygon that is seen edge on would leave its plane as it grows
    struct range columns, rows;
};

INLINE lanes faces_the_eye(const struct lens *lens, struct triple plane, reals volume) {
    reals normal_length = {0};
    for (int axis = 0; axis < 3; axis++)
        normal_length += absolute(dot(plane, everywhere(lens->to_screen[axis])));
    return volume > LEAST_CLEARANCE * normal_length;
}

// Returns a bit for each polygon that faces the eye and may have pixels in the tile.
INLINE unsigned set_up(struct setup *setup, const struct lens *lens,
                       const struct polygons *polygons) {
    struct triple a = polygons->corner, b = plus(a, polygons->first), d = plus(a, polygons->second),
                  c = polygons->shape == TRIANGLE ? d : plus(b, polygons->second);
    const reals across[4] = {a.x, b.x, c.x, d.x}, up[4] = {a.y, b.y, c.y, d.y},
                depths[4] = {a.z, b.z, c.z, d.z},
                nearness[4] = {1 / a.z, 1 / b.z, 1 / c.z, 1 / d.z};
    reals least_depth = least(least(a.z, b.z), least(c.z, d.z));
    bool any_behind = any(least_depth < LEAST_DEPTH);
    setup->columns = pixel_range(across, depths, nearness, any_behind, TILE_WIDTH);
    setup->rows = pixel_range(up, depths, nearness, any_behind, TILE_HEIGHT);
    lanes in_tile = polygons->present & (most(most(a.z, b.z), most(c.z, d.z)) >= LEAST_DEPTH) &
                    (setup->columns.first <= setup->columns.last) &
                    (setup->rows.first <= setup->rows.last);
    if (!any(in_tile))
        return 0;

    struct triple plane = cross(polygons->first, polygons->second);
    reals volume = dot(a, plane);
    struct triple first = setup->shares[0] = scaled(cross(polygons->second, a), 1 / volume),
                  second = setup->shares[1] = scaled(cross(a, polygons->first), 1 / volume);
    setup->nearness = scaled(plane, 1 / volume);
    setup->nearest = 1 / most(least_depth, every(LEAST_DEPTH));
    struct triple rest = minus(setup->nearness, first);
    setup->edges[0] = grown(first);
    setup->edges[1] = grown(second);
    setup->edges[2] = grown(polygons->shape == TRIANGLE ? minus(rest, second) : rest);
    setup->edges[3] = grown(minus(setup->nearness, second));
    return bits_of(in_tile & faces_the_eye(lens, plane, volume));
}

// For a value at the corner and at the ends of the two sides, that value times the nearness.
INLINE struct triple line_through(const struct setup *setup, reals corner, reals first,
                                  reals second) {
    return plus(scaled(setup->nearness, corner), plus(scaled(setup->shares[0], first - corner),
                                                      scaled(setup->shares[1], second - corner)));
}

INLINE reals value_at(const struct triple *lines, int lane, struct spot spot) {
    return lines->x[lane] * spot_columns(spot) +
           (lines->y[lane] * spot_rows(spot) + lines->z[lane]);
}

// Goes over a polygon's spots in one loop, since each loop's end is a branch that the CPU cannot
// foresee.
struct walk {
    struct spot spot;
    int left, right, top;
};

INLINE struct walk walk_over(const struct setup *setup, int lane) {
    int left = setup->columns.first[lane] & -SPOT_WIDTH;
    return (struct walk){{left, setup->rows.first[lane] & -SPOT_HEIGHT},
                         left,
                         setup->columns.last[lane],
                         setup->rows.last[lane]};
}

INLINE bool walk_goes_on(struct walk walk) {
    return walk.spot.y <= walk.top;
}

INLINE void walk_on(struct walk *walk) {
    int next = walk->spot.x + SPOT_WIDTH, wraps = -(next > walk->right);
    walk->spot.x = (walk->left & wraps) | (next & ~wraps);
    walk->spot.y += SPOT_HEIGHT & wraps;
}

// Gives one polygon the pixels that it has and is the nearest in, and returns them as a mask.
INLINE lanes claim(struct tile *tile, const struct setup *setup, int lane, enum shape shape,
                   struct spot spot, int32_t owner) {
    reals in_plane = value_at(&setup->nearness, lane, spot);
    reals nearness = least(in_plane, every(setup->nearest[lane]));
    lanes signs =
        (lanes)(nearness - spot_nearness(tile, spot)) | (lanes)(1 / LEAST_DEPTH - in_plane);
    for (unsigned i = 0; i < shape; i++)
        signs |= (lanes)value_at(&setup->edges[i], lane, spot);
    lanes won = ~signs >> 31;
    replace((int32_t *)&tile->nearness[spot_index(spot)], won, (lanes)nearness);
    replace(&tile->owners[spot_index(spot)], won, all(owner));
    return won;
}

// Returns whether any reached into the tile.
INLINE bool fill_polygons(struct tile *tile, const struct polygons *polygons, lanes owners) {
    struct setup setup;
    unsigned drawn = set_up(&setup, &tile->lens, polygons);
    for (unsigned left = drawn; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        for (struct walk walk = walk_over(&setup, lane); walk_goes_on(walk); walk_on(&walk))
            claim(tile, &setup, lane, polygons->shape, walk.spot, owners[lane]);
    }
    return drawn;
}
