// Quads, in two bytes each and a little that overflows.
//
// The mesher gives them row by row, where a quad's row is its greatest Y and Z, so the row is sent
// as a step from the one before. Slopes and trees change little from one Z to the next, so X and
// the block are sent as they differ from the last quad's at that height.
#include <string.h>

#include "common/codec/format.h"

// The place byte is a rise of the row in its top two bits, then the step in X. The shape byte is a
// bit for a new block, then the height less one in four bits, then the width less one in three.
enum { X_BITS = 6, X_MASK = (1 << X_BITS) - 1, JUMP = 3 };
enum { NEW_BLOCK = 128, WIDTH_BITS = 3, WIDE = 7, TALL = 15 };
enum { SAME_Z, NEXT_Z, OTHER_Z, JUMP_BITS = 2 };

// What both ends remember as they go through a group.
struct trail {
    int32_t y, z;
    int32_t first_y; // at this Z
    struct last_quad {
        uint8_t x, block;
    } last[64]; // by the low bits of Y
};

// How far a quad's row lies from its least cell.
static inline int32_t reach(struct quad_axes axes, int axis, int32_t width, int32_t height) {
    return (axes.width == axis ? width : axes.height == axis ? height : 1) - 1;
}

struct planes {
    uint8_t *places, *shapes, *blocks, *overflow;
};

static uint8_t *put_jump(uint8_t *out, struct trail *trail, int32_t y, int32_t z) {
    if (z == trail->z)
        return put_number(out, (y - trail->y) * (1 << JUMP_BITS) + SAME_Z);
    bool is_next = z == trail->z + 1;
    out = put_number(out, (y - trail->first_y) * (1 << JUMP_BITS) + (is_next ? NEXT_Z : OTHER_Z));
    trail->first_y = y;
    return is_next ? out : put_count(out, z);
}

static void take_jump(struct reader *reader, struct trail *trail) {
    int32_t jump = take_number(reader);
    int32_t kind = within(reader, jump & ((1 << JUMP_BITS) - 1), SAME_Z, OTHER_Z);
    int32_t from = kind == SAME_Z ? trail->y : trail->first_y;
    trail->y = within(reader, from + (jump >> JUMP_BITS), WORLD_BOTTOM, WORLD_TOP);
    if (kind == SAME_Z)
        return;
    trail->first_y = trail->y;
    trail->z =
        within(reader, kind == NEXT_Z ? trail->z + 1 : take_count(reader), 0, CHUNK_CELLS - 1);
}

__attribute__((always_inline)) static inline struct planes
pack_group(struct quads quads, struct quad_axes axes, struct planes out) {
    struct trail trail = {0};
    for (size_t i = 0; i < quads.count; i++) {
        int32_t width = quads.width[i], height = quads.height[i];
        int32_t y = quads.y[i] + reach(axes, 1, width, height);
        int32_t z = quads.z[i] + reach(axes, 2, width, height);
        uint32_t rise = (uint32_t)(y - trail.y);
        if ((z != trail.z) | (rise >= JUMP)) {
            out.overflow = put_jump(out.overflow, &trail, y, z);
            rise = JUMP;
        }
        trail.y = y;
        trail.z = z;
        if (width > WIDE) {
            out.overflow = put_count(out.overflow, width - 1 - WIDE);
            width = WIDE + 1;
        }
        if (height > TALL) {
            out.overflow = put_count(out.overflow, height - 1 - TALL);
            height = TALL + 1;
        }

        struct last_quad *last = &trail.last[y & 63], now = {quads.x[i], quads.block[i]};
        bool is_new = now.block != last->block;
        out.places[i] = (uint8_t)(rise << X_BITS | ((now.x - last->x) & X_MASK));
        out.shapes[i] = (uint8_t)(is_new * NEW_BLOCK + ((height - 1) << WIDTH_BITS) + width - 1);
        *out.blocks = now.block;
        out.blocks += is_new;
        *last = now;
    }
    out.places += quads.count;
    out.shapes += quads.count;
    return out;
}

void pack_quads(const struct chunk *chunk, struct packed_chunk *packed) {
    uint32_t count = chunk_quad_count(chunk);
    struct planes out = {.overflow = packed->scratch};
    out.places = pack_room(packed, count);
    end_plane(packed);
    out.shapes = pack_room(packed, count);
    end_plane(packed);
    out.blocks = packed_end(packed);
#pragma GCC unroll 7
    for (int group = 0; group < QUAD_GROUPS; group++)
        out = pack_group(chunk->quads[group], quad_axes(group), out);
    pack_up_to(packed, out.blocks);
    end_plane(packed);
    size_t overflow = (size_t)(out.overflow - packed->scratch);
    memcpy(pack_room(packed, overflow), packed->scratch, overflow);
}

static int32_t take_size(struct reader *reader, int32_t code, int32_t large) {
    if (code < large)
        return code + 1;
    return within(reader, code + 1 + take_count(reader), 1, CHUNK_CELLS);
}

struct plane_readers {
    const uint8_t *places, *shapes, *blocks;
};

static struct plane_readers unpack_group(struct reader *overflow, struct plane_readers in,
                                         struct quad_axes axes, struct quads quads) {
    struct trail trail = {0};
    for (size_t i = 0; i < quads.count; i++) {
        uint8_t place = *in.places++, shape = *in.shapes++;
        if (place >> X_BITS == JUMP)
            take_jump(overflow, &trail);
        else
            trail.y += place >> X_BITS;
        int32_t width = take_size(overflow, shape & WIDE, WIDE);
        int32_t height = take_size(overflow, shape >> WIDTH_BITS & TALL, TALL);

        struct last_quad *last = &trail.last[trail.y & 63];
        quads.x[i] = last->x = (last->x + place) & X_MASK;
        quads.block[i] = last->block = shape & NEW_BLOCK ? *in.blocks++ : last->block;
        // What wraps round here lies far outside the chunk, and chunk_check refuses it.
        quads.y[i] = (int16_t)(trail.y - reach(axes, 1, width, height));
        quads.z[i] = (uint8_t)(trail.z - reach(axes, 2, width, height));
        quads.width[i] = (uint8_t)width;
        quads.height[i] = (uint8_t)height;
    }
    return in;
}

void unpack_quads(struct reader *reader, struct chunk *chunk) {
    size_t count = chunk_quad_count(chunk), new_blocks = 0;
    struct plane_readers in;
    in.places = reader_take(reader, count);
    in.shapes = reader_take(reader, count);
    for (size_t i = 0; in.shapes && i < count; i++)
        new_blocks += in.shapes[i] / NEW_BLOCK;
    in.blocks = reader_take(reader, new_blocks);
    for (int group = 0; in.blocks && group < QUAD_GROUPS; group++)
        in = unpack_group(reader, in, quad_axes(group), chunk->quads[group]);
}
