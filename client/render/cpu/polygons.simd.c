// Fills flat, convex quadrangles: they are set up a lane each, then drawn a packet at a time.
//
// A corner is (x * depth, y * depth, depth). The cross product of two is then the line through
// them on the screen, even if one lies behind the eye, so nothing is ever clipped.
#include <float.h>

#include "client/render/cpu/rasterise.h"

// Pixels by which edges move outwards, so that rounding opens no pinhole between neighbours. The
// pixels of a tiny frame are so wide that even this would show, so there they move by an angle.
static const float GROWTH = 0.02f, MOST_GROWTH_RADIANS = 1e-3f;

// Nearer to a plane than this share of its corner's distance, rounding would decide which side of
// it the eye is on.
static const float LEAST_CLEARANCE = 4e-6f;

static const float OUTLINE_PIXELS = 0.75f; // in a wireframe

enum { CORNERS = 4 }; // a triangle has one in the middle of a side

// Most of a long, slanting polygon's rectangle is empty, so from this size on each row is narrowed.
enum { NARROWED_WIDTH = 3 * PACKET_WIDTH, NARROWED_AREA = 12 * LANES };

// A line is a value that changes evenly across the screen: dot(line, (x, y, 1)).
struct polygon_setup {
    struct floats3 edges[CORNERS]; // lines that are positive inside
    struct floats3 nearness;
    floats nearest; // a polygon that is seen edge on would leave its plane as it grows
    struct pixel_ranges columns, rows;
};

// The pixels along one axis of the screen that lie between the corners. A corner behind the eye
// draws the polygon out to the edge on its side.
INLINE struct pixel_ranges pixels_spanned(const floats along[CORNERS], const floats depths[CORNERS],
                                          const floats nearness[CORNERS], float near,
                                          bool any_behind, int size) {
    const floats before = splat(-1), after = splat((float)size);
    floats low = after, high = before;
    for (int i = 0; i < CORNERS; i++) {
        floats place = along[i] * nearness[i];
        lanes behind = any_behind ? depths[i] < near : all(0);
        low = minimum(low, pick(behind, after, place));
        high = maximum(high, pick(behind, before, place));
    }
    for (int i = 0; any_behind && i < CORNERS; i++) {
        lanes behind = depths[i] < near;
        low = pick(behind & (along[i] < low * depths[i]), before, low);
        high = pick(behind & (along[i] > high * depths[i]), after, high);
    }
    return pixels_between(low - GROWTH, high + GROWTH, size);
}

// Returns a mask of the polygons that may have pixels in the tile.
INLINE lanes set_up_bounds(struct polygon_setup *setup, const struct raster_tile *tile,
                           const struct polygons *polygons) {
    struct floats3 a = polygons->corner, b = add3(a, polygons->sides[0]),
                   d = add3(a, polygons->sides[1]),
                   c = add3(a, add3(scale3(polygons->sides[0], polygons->opposite[0]),
                                    scale3(polygons->sides[1], polygons->opposite[1])));
    const floats across[] = {a.x, b.x, c.x, d.x}, up[] = {a.y, b.y, c.y, d.y},
                 depths[] = {a.z, b.z, c.z, d.z}, nearness[] = {1 / a.z, 1 / b.z, 1 / c.z, 1 / d.z};
    floats least_depth = minimum(minimum(a.z, b.z), minimum(c.z, d.z)),
           most_depth = maximum(maximum(a.z, b.z), maximum(c.z, d.z));

    float near = tile->job->near;
    bool any_behind = any(least_depth < near);
    setup->columns = pixels_spanned(across, depths, nearness, near, any_behind, tile->width);
    setup->rows = pixels_spanned(up, depths, nearness, near, any_behind, tile->height);
    setup->nearest = 1 / maximum(least_depth, splat(near));
    return (polygons->owners != NO_OWNER) & (most_depth >= near) &
           (setup->columns.first <= setup->columns.last) & (setup->rows.first <= setup->rows.last);
}

INLINE floats change_per_pixel(struct floats3 line) {
    return absolute(line.x) + absolute(line.y);
}

// Returns a mask of the polygons that face the eye.
INLINE lanes set_up_lines(struct polygon_setup *setup, const struct raster_tile *tile,
                          const struct polygons *polygons) {
    struct floats3 corner = polygons->corner, plane = cross(polygons->sides[0], polygons->sides[1]);
    floats volume = dot(corner, plane), per_volume = 1 / volume;
    setup->nearness = scale3(plane, per_volume);

    // The share of each side that leads to a pixel's point, times that point's nearness.
    struct floats3 first = scale3(cross(polygons->sides[1], corner), per_volume),
                   second = scale3(cross(corner, polygons->sides[0]), per_volume);
    setup->edges[0] = first;
    setup->edges[1] = second;
    const floats *opposite = polygons->opposite;
    setup->edges[2] =
        add3(scale3(sub3(setup->nearness, first), opposite[1]), scale3(second, opposite[0] - 1));
    setup->edges[3] =
        add3(scale3(sub3(setup->nearness, second), opposite[0]), scale3(first, opposite[1] - 1));
    float growth = MIN(GROWTH, MOST_GROWTH_RADIANS / tile->job->pixel_angle);
    for (int i = 0; i < CORNERS; i++)
        setup->edges[i].z += growth * change_per_pixel(setup->edges[i]);

    struct floats3 normal = transform_back(tile->to_screen, plane);
    floats normal_length = absolute(normal.x) + absolute(normal.y) + absolute(normal.z);
    floats distance =
        absolute(corner.z) + (absolute(corner.x) + absolute(corner.y)) * tile->job->pixel_angle;
    return volume > LEAST_CLEARANCE * distance * normal_length;
}

INLINE floats value_at(const struct floats3 *lines, int lane, struct packet packet) {
    return lines->x[lane] * packet_columns(packet) +
           (lines->y[lane] * packet_rows(packet) + lines->z[lane]);
}

// A mask of the pixels that are just inside some edge.
INLINE lanes on_outline(const struct polygon_setup *setup, int lane, struct packet packet) {
    lanes outline = {0};
    for (int i = 0; i < CORNERS; i++)
        outline |= value_at(&setup->edges[i], lane, packet) <
                   change_per_pixel(setup->edges[i])[lane] * OUTLINE_PIXELS;
    return outline;
}

// Each test that a pixel can fail is a sign bit, and one sets none to win.
INLINE void fill_packet(struct visibility *target, const struct polygon_setup *setup, int lane,
                        struct packet packet, float most_nearness, int32_t owner, bool wireframe) {
    float *old_nearness = &target->nearness[packet_index(packet)];
    int32_t *old_owners = &target->owners[packet_index(packet)];
    floats in_plane = value_at(&setup->nearness, lane, packet);
    floats nearness = minimum(in_plane, splat(setup->nearest[lane]));

    lanes signs = (lanes)(nearness - load_floats(old_nearness)) | (lanes)(most_nearness - in_plane);
    for (int i = 0; i < CORNERS; i++)
        signs |= (lanes)value_at(&setup->edges[i], lane, packet);
    if (wireframe)
        signs |= ~on_outline(setup, lane, packet);

    lanes lost = signs >> 31;
    store_floats(old_nearness, pick(lost, load_floats(old_nearness), nearness));
    store(old_owners, choose(lost, load(old_owners), all(owner)));
}

// The columns that a polygon may cover in each of LANES rows of packets, from the one at `y` up.
INLINE struct pixel_ranges columns_by_row(const struct polygon_setup *setup, int lane, int y) {
    floats rows = to_floats(y + lane_numbers() * PACKET_HEIGHT);
    floats low = splat((float)setup->columns.first[lane]),
           high = splat((float)setup->columns.last[lane]);
    for (const struct floats3 *edge = setup->edges; edge < setup->edges + CORNERS; edge++) {
        floats across = splat(edge->x[lane]), up = splat(edge->y[lane]);
        floats most = up * rows + edge->z[lane] + maximum(up * (PACKET_HEIGHT - 1), splat(0)) +
                      GROWTH * (absolute(across) + absolute(up));
        floats reach = most / maximum(absolute(across), splat(FLT_MIN));
        low = pick(across >= 0, maximum(low, -reach), low);
        high = pick(across >= 0, high, minimum(high, reach));
    }
    return pixels_between(low, high, TILE_WIDTH);
}

INLINE void fill_narrowed(struct visibility *target, const struct polygon_setup *setup, int lane,
                          float most_nearness, int32_t owner, bool wireframe) {
    int top = setup->rows.last[lane];
    for (int y = setup->rows.first[lane] & -PACKET_HEIGHT; y <= top; y += LANES * PACKET_HEIGHT) {
        struct pixel_ranges columns = columns_by_row(setup, lane, y);
        lanes rows = y + lane_numbers() * PACKET_HEIGHT;
        for (unsigned left = mask_bits((columns.first <= columns.last) & (rows <= top)); left;
             left &= left - 1) {
            int row = __builtin_ctz(left), last = columns.last[row];
            for (struct packet packet = {columns.first[row] & -PACKET_WIDTH, rows[row]};
                 packet.x <= last; packet.x += PACKET_WIDTH)
                fill_packet(target, setup, lane, packet, most_nearness, owner, wireframe);
        }
    }
}

INLINE void fill_each(struct visibility *target, const struct polygon_setup *setup, unsigned drawn,
                      float most_nearness, const lanes *owners, bool wireframe) {
    lanes width = setup->columns.last - setup->columns.first,
          height = setup->rows.last - setup->rows.first;
    unsigned large = mask_bits((width >= NARROWED_WIDTH) & (width * height >= NARROWED_AREA));
    for (; drawn; drawn &= drawn - 1) {
        int lane = __builtin_ctz(drawn);
        int32_t owner = (*owners)[lane];
        if (large >> lane & 1) {
            fill_narrowed(target, setup, lane, most_nearness, owner, wireframe);
            continue;
        }
        for (struct packet_walk walk = walk_over(&setup->columns, &setup->rows, lane);
             walk_goes_on(walk); walk_on(&walk))
            fill_packet(target, setup, lane, walk.packet, most_nearness, owner, wireframe);
    }
}

void fill_polygons(const struct raster_tile *tile, struct visibility *target,
                   const struct polygons *polygons) {
    struct polygon_setup setup;
    lanes in_tile = set_up_bounds(&setup, tile, polygons);
    if (!any(in_tile))
        return;

    unsigned drawn = mask_bits(in_tile & set_up_lines(&setup, tile, polygons));
    if (tile->job->wireframe)
        fill_each(target, &setup, drawn, 1 / tile->job->near, &polygons->owners, true);
    else
        fill_each(target, &setup, drawn, 1 / tile->job->near, &polygons->owners, false);
}
