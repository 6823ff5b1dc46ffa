// The points of light that lamps, signals and beacons show at night: soft dots that brighten the
// finished picture.
#include "client/render/cpu/shade.h"

struct flare_lanes {
    floats x, y, radius, nearness; // in the tile
    struct floats3 colour;         // as it is shown, at the middle
    struct pixel_ranges columns, rows;
};

INLINE struct floats3 flare_vector(const struct raster_item *item, size_t offset, lanes indices) {
    return records_vector(
        gather_records(item->flares->bytes + offset, sizeof(struct spotlight), indices));
}

INLINE floats brightness_of(const struct raster_job *job, struct floats3 at, struct floats3 aim,
                            floats metres) {
    floats range = root(dot(at, at));
    return job->lighting->night * FLARE_FACING(aim, at, range) *
           air_clarity(job, &at, range, splat(1)) * FLARE_POWER(metres, range);
}

// Returns a bit for each that reaches into the tile.
INLINE unsigned set_up_flares(const struct raster_tile *tile, const struct raster_item *item,
                              lanes indices, struct flare_lanes *flares) {
    const struct raster_job *job = tile->job;
    struct floats3 at = add3(flare_vector(item, offsetof(struct spotlight, position), indices),
                             splat3(item->origin));
    struct floats3 seen = transform(tile->to_screen, at);
    floats nearness = 1 / seen.z, metres = FLARE_RADIUS(job->pixel_angle * seen.z);
    flares->x = seen.x * nearness;
    flares->y = seen.y * nearness;
    flares->radius = metres * nearness / job->pixel_angle;
    flares->nearness = nearness / FLARE_NEARER(seen.z);
    flares->columns =
        pixels_between(flares->x - flares->radius, flares->x + flares->radius, tile->width);
    flares->rows =
        pixels_between(flares->y - flares->radius, flares->y + flares->radius, tile->height);
    lanes in_tile = (seen.z > job->near) & (flares->columns.first <= flares->columns.last) &
                    (flares->rows.first <= flares->rows.last);
    if (!any(in_tile))
        return 0;

    struct floats3 colour = flare_vector(item, offsetof(struct spotlight, colour), indices),
                   aim = flare_vector(item, offsetof(struct spotlight, direction), indices);
    flares->colour = scale3((struct floats3){root(colour.x), root(colour.y), root(colour.z)},
                            brightness_of(job, at, aim, metres));
    return mask_bits(in_tile);
}

// Takes each channel a share of its way to white.
INLINE void draw_packet(const struct raster_tile *tile, const struct flare_lanes *flares, int lane,
                        struct packet packet) {
    floats away = (square(packet_columns(packet) - flares->x[lane]) +
                   square(packet_rows(packet) - flares->y[lane])) /
                  glm_pow2(flares->radius[lane]);
    lanes shown = (away < 1) & (load_floats(&tile->solids.nearness[packet_index(packet)]) <
                                flares->nearness[lane]);
    if (!any(shown))
        return;

    floats strength = masked(shown, FLARE_PROFILE(away));
    const float colour[] = {flares->colour.x[lane], flares->colour.y[lane], flares->colour.z[lane]};
    lanes texels = packet_read(tile, packet);
    for (int i = 0; i < 3; i++)
        texels +=
            to_ints(to_floats(UINT8_MAX - byte_of(texels, i)) * saturate(strength * colour[i]))
            << 8 * i;
    packet_write(tile, packet, texels);
}

void draw_flares(const struct raster_tile *tile, const struct raster_item *item) {
    int32_t count = (int32_t)LIST_COUNT(struct spotlight, item->flares);
    for (int32_t first = 0; first < count; first += LANES) {
        struct flare_lanes flares;
        lanes indices = first + lane_numbers();
        unsigned drawn = set_up_flares(tile, item, lesser(indices, all(count - 1)), &flares) &
                         mask_bits(indices < count);
        for (; drawn; drawn &= drawn - 1) {
            int lane = __builtin_ctz(drawn);
            for (struct packet_walk walk = walk_over(&flares.columns, &flares.rows, lane);
                 walk_goes_on(walk); walk_on(&walk))
                draw_packet(tile, &flares, lane, walk.packet);
        }
    }
}
