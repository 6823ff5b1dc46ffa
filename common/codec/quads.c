// Quads, as three planes of one byte each (place, size and block) and the numbers that overflow.
#include <string.h>

#include "common/codec/format.h"

enum move { SAME_ROW, ONE_UP, NEXT_SLICE, JUMP };
enum { LARGE = 15 };

struct row {
    int32_t y, z;
};

static struct row reach_of(enum quad_group group, int32_t width, int32_t height) {
    struct quad_axes axes = quad_axes(group);
    return (struct row){axes.height == 1 ? height - 1 : 0, axes.height == 2  ? height - 1
                                                           : axes.width == 2 ? width - 1
                                                                             : 0};
}

void pack_quads(const struct chunk *chunk, struct packed_chunk *packed) {
    uint32_t count = chunk_quad_count(chunk);
    uint8_t *places = pack_room(packed, count);
    end_plane(packed);
    uint8_t *sizes = pack_room(packed, count);
    end_plane(packed);
    uint8_t *blocks = pack_room(packed, count);
    end_plane(packed);
    uint8_t *out = packed->bytes + packed->size;
    for (int group = 0; group < QUAD_GROUPS; group++) {
        const struct quads *quads = &chunk->quads[group];
        int32_t x = 0, first_y = 0;
        struct row row = {0};
        for (uint32_t i = 0; i < quads->count; i++) {
            int width = quads->width[i], height = quads->height[i];
            struct row reach = reach_of(group, width, height);
            int32_t y = quads->y[i] + reach.y, z = quads->z[i] + reach.z;
            enum move move = z == row.z + 1   ? NEXT_SLICE
                             : z != row.z     ? JUMP
                             : y == row.y     ? SAME_ROW
                             : y == row.y + 1 ? ONE_UP
                                              : JUMP;
            if (move == NEXT_SLICE) {
                out = put_number(out, y - first_y);
                first_y = y;
            } else if (move == JUMP) {
                out = put_number(out, (y - row.y) * 2 + (z != row.z));
                if (z != row.z)
                    out = put_number(out, z - row.z);
            }
            *places++ = (uint8_t)(move << 6 | ((quads->x[i] - x) & 63));
            *sizes++ = (uint8_t)(MIN(width - 1, LARGE) | MIN(height - 1, LARGE) << 4);
            if (width > LARGE)
                out = put_number(out, width - 1 - LARGE);
            if (height > LARGE)
                out = put_number(out, height - 1 - LARGE);
            *blocks++ = quads->block[i];
            x = quads->x[i];
            row = (struct row){y, z};
        }
    }
    packed->size = (size_t)(out - packed->bytes);
    end_plane(packed);
}

static int take_size(struct reader *reader, int code) {
    return 1 + code + (code == LARGE ? within(reader, take_number(reader), 0, 63 - LARGE) : 0);
}

void unpack_quads(struct reader *reader, struct chunk *chunk) {
    uint32_t count = chunk_quad_count(chunk);
    const uint8_t *places = reader_take(reader, 3 * count);
    if (!places)
        return;
    const uint8_t *sizes = places + count, *blocks = sizes + count;
    for (int group = 0; group < QUAD_GROUPS; group++) {
        const struct quads *quads = &chunk->quads[group];
        int32_t x = 0, first_y = 0;
        struct row row = {0};
        for (uint32_t i = 0; i < quads->count; i++) {
            enum move move = *places >> 6;
            x = (x + *places++) & 63;
            if (move == NEXT_SLICE) {
                row.y = first_y =
                    within(reader, first_y + take_number(reader), WORLD_BOTTOM, WORLD_TOP);
                row.z++;
            } else if (move == JUMP) {
                int32_t jump = take_number(reader);
                row.y = within(reader, row.y + (jump >> 1), WORLD_BOTTOM, WORLD_TOP);
                if (jump & 1)
                    row.z = within(reader, row.z + take_number(reader), 0, 63);
            } else {
                row.y += move == ONE_UP;
            }
            int width = take_size(reader, *sizes & 15), height = take_size(reader, *sizes >> 4);
            struct row reach = reach_of(group, width, height);
            sizes++;
            quads->x[i] = (uint8_t)x;
            quads->y[i] = (int16_t)(row.y - reach.y);
            quads->z[i] = (uint8_t)within(reader, row.z - reach.z, 0, 63);
            quads->width[i] = (uint8_t)width;
            quads->height[i] = (uint8_t)height;
            quads->block[i] = *blocks++;
        }
    }
}
