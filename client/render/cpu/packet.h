// The pixels that one vector holds: a block of a tile, or some of its rows.
#pragma once

#include "client/render/cpu/gather.h"
#include "client/render/cpu/tile.h"

enum { PACKET_WIDTH = BLOCK_SIDE, PACKET_HEIGHT = LANES / PACKET_WIDTH };

struct packet {
    int x, y; // of its first pixel, in the tile
};

INLINE int packet_index(struct packet packet) {
    int within = packet.y & (BLOCK_SIDE - PACKET_HEIGHT);
    return (packet.y - within) * TILE_WIDTH + (packet.x + within) * BLOCK_SIDE;
}

INLINE floats packet_columns(struct packet packet) {
    return to_floats(lane_numbers() % PACKET_WIDTH) + (float)packet.x;
}

INLINE floats packet_rows(struct packet packet) {
    return to_floats(lane_numbers() / PACKET_WIDTH) + (float)packet.y;
}

// The rays through its pixels, with a depth of 1.
INLINE struct floats3 packet_rays(const struct raster_tile *tile, struct packet packet) {
    return transform(tile->to_ray,
                     (struct floats3){packet_columns(packet), packet_rows(packet), splat(1)});
}

INLINE struct texel *packet_row_in_picture(const struct raster_tile *tile, struct packet packet,
                                           int row) {
    const struct raster_job *job = tile->job;
    return job->picture + (size_t)(tile->y + packet.y + row) * job->stride + tile->x + packet.x;
}

INLINE lanes packet_read(const struct raster_tile *tile, struct packet packet) {
    int32_t texels[LANES];
    for (int row = 0; row < PACKET_HEIGHT; row++)
        memcpy(&texels[row * PACKET_WIDTH], packet_row_in_picture(tile, packet, row),
               sizeof(struct texel[PACKET_WIDTH]));
    return load(texels);
}

INLINE void packet_write(const struct raster_tile *tile, struct packet packet, lanes texels) {
    for (int row = 0; row < PACKET_HEIGHT; row++)
        memcpy(packet_row_in_picture(tile, packet, row),
               (const int32_t *)&texels + row * PACKET_WIDTH, sizeof(struct texel[PACKET_WIDTH]));
}

// Pixels from `first` to `last`, both included, along one axis of the tile.
struct pixel_ranges {
    lanes first, last;
};

// Those whose centres lie from `low` to `high`.
INLINE struct pixel_ranges pixels_between(floats low, floats high, int size) {
    const float end = (float)size;
    return (struct pixel_ranges){size - to_ints(end - clamp_floats(low, 0, end)),
                                 to_ints(clamp_floats(high, -1, end - 1) + 1) - 1};
}

// Goes over the packets of a rectangle in one loop, since each loop's end is a branch that the CPU
// cannot foresee.
struct packet_walk {
    struct packet packet;
    int left, right, top;
};

INLINE struct packet_walk walk_over(const struct pixel_ranges *columns,
                                    const struct pixel_ranges *rows, int lane) {
    int left = columns->first[lane] & -PACKET_WIDTH;
    return (struct packet_walk){
        {left, rows->first[lane] & -PACKET_HEIGHT}, left, columns->last[lane], rows->last[lane]};
}

INLINE bool walk_goes_on(struct packet_walk walk) {
    return walk.packet.y <= walk.top;
}

INLINE void walk_on(struct packet_walk *walk) {
    int next = walk->packet.x + PACKET_WIDTH, wraps = -(next > walk->right);
    walk->packet.x = (walk->left & wraps) | (next & ~wraps);
    walk->packet.y += PACKET_HEIGHT & wraps;
}
