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
enum { SAME_Z, NEXT_Z, OTHER_Z, JUMP_KINDS = 4 };

struct row {
    int32_t y, z;
};

// By the low bits of Y.
struct last_quads {
    uint8_t x[64], block[64];
};

// How far a quad's row lies from its least cell.
INLINE int32_t reach(struct quad_axes axes, int axis, int32_t width, int32_t height) {
    return (axes.width == axis ? width : axes.height == axis ? height : 1) - 1;
}

// A jump to another Z counts its rise from `first_y`, the height at which the Z before began.
INLINE uint8_t *put_jump(uint8_t *out, struct row from, struct row to, int32_t *first_y) {
    int32_t kind = (to.z != from.z) + ((uint32_t)(to.z - from.z) > 1);
    out = put_number(out, (to.y - (kind == SAME_Z ? from.y : *first_y)) * JUMP_KINDS + kind);
    *first_y = kind == SAME_Z ? *first_y : to.y;
    return kind == OTHER_Z ? put_count(out, to.z) : out;
}

static struct row take_jump(struct reader *reader, struct row from, int32_t *first_y) {
    int32_t jump = take_number(reader);
    int32_t kind = within(reader, jump & (JUMP_KINDS - 1), SAME_Z, OTHER_Z);
    int32_t y = (kind == SAME_Z ? from.y : *first_y) + (jump - kind) / JUMP_KINDS;
    int32_t z = kind == OTHER_Z ? take_count(reader) : from.z + kind;
    struct row to = {within(reader, y, WORLD_BOTTOM, WORLD_TOP),
                     within(reader, z, 0, CHUNK_CELLS - 1)};
    *first_y = kind == SAME_Z ? *first_y : to.y;
    return to;
}

struct planes {
    uint8_t *places, *shapes, *blocks, *overflow;
};

// Packing goes in passes, because no branch on a quad can be predicted: the first suits vectors,
// the second has no branch, and the third sees only the quads that overflow.
struct passes {
    int16_t y[1 + MAX_GROUP_QUADS]; // the rows, after one of zeros
    uint8_t z[1 + MAX_GROUP_QUADS];
    uint8_t overflows[MAX_GROUP_QUADS];
    uint16_t overflowing[MAX_GROUP_QUADS];
};

INLINE void pack_rows_and_sizes(struct quads quads, struct quad_axes axes,
                                struct passes *restrict passes, uint8_t *restrict places,
                                uint8_t *restrict shapes) {
    int16_t *y = passes->y + 1;
    uint8_t *z = passes->z + 1;
    y[-1] = z[-1] = 0;
    for (size_t i = 0; i < quads.count; i++) {
        y[i] = (int16_t)(quads.y[i] + reach(axes, 1, quads.width[i], quads.height[i]));
        z[i] = (uint8_t)(quads.z[i] + reach(axes, 2, quads.width[i], quads.height[i]));
    }
    for (size_t i = 0; i < quads.count; i++) {
        uint16_t step = (uint16_t)(y[i] - passes->y[i]);
        uint8_t rise = (uint8_t)MIN(step, JUMP) | (z[i] == passes->z[i] ? 0 : JUMP);
        uint8_t width = MIN((uint8_t)(quads.width[i] - 1), WIDE);
        uint8_t height = MIN((uint8_t)(quads.height[i] - 1), TALL);
        places[i] = (uint8_t)(rise << X_BITS);
        shapes[i] = (uint8_t)(height << WIDTH_BITS | width);
        passes->overflows[i] = (rise == JUMP) | (width == WIDE) | (height == TALL);
    }
}

// Returns how many quads overflow.
INLINE size_t pack_x_and_blocks(struct quads quads, struct passes *passes, struct planes *out) {
    struct last_quads last = {0};
    size_t overflowing = 0;
    for (size_t i = 0; i < quads.count; i++) {
        uint8_t x = quads.x[i], block = quads.block[i], slot = passes->y[i + 1] & 63;
        bool is_new = block != last.block[slot];
        out->places[i] |= (x - last.x[slot]) & X_MASK;
        out->shapes[i] |= (uint8_t)(is_new * NEW_BLOCK);
        last.x[slot] = x;
        last.block[slot] = *out->blocks = block;
        out->blocks += is_new;
        passes->overflowing[overflowing] = (uint16_t)i;
        overflowing += passes->overflows[i];
    }
    return overflowing;
}

INLINE void pack_group(struct quads quads, struct quad_axes axes, struct planes *out) {
    struct passes passes;
    pack_rows_and_sizes(quads, axes, &passes, out->places, out->shapes);
    size_t overflowing = pack_x_and_blocks(quads, &passes, out);
    int32_t first_y = 0;
    for (size_t next = 0; next < overflowing; next++) {
        size_t i = passes.overflowing[next];
        if (out->places[i] >> X_BITS == JUMP)
            out->overflow = put_jump(out->overflow, (struct row){passes.y[i], passes.z[i]},
                                     (struct row){passes.y[i + 1], passes.z[i + 1]}, &first_y);
        if (quads.width[i] > WIDE)
            out->overflow = put_count(out->overflow, quads.width[i] - 1 - WIDE);
        if (quads.height[i] > TALL)
            out->overflow = put_count(out->overflow, quads.height[i] - 1 - TALL);
    }
    out->places += quads.count;
    out->shapes += quads.count;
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
        pack_group(chunk->quads[group], quad_axes(group), &out);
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
    struct last_quads last = {0};
    struct row row = {0};
    int32_t first_y = 0;
    for (size_t i = 0; i < quads.count; i++) {
        uint8_t place = *in.places++, shape = *in.shapes++;
        if (place >> X_BITS == JUMP)
            row = take_jump(overflow, row, &first_y);
        else
            row.y += place >> X_BITS;
        int32_t width = take_size(overflow, shape & WIDE, WIDE);
        int32_t height = take_size(overflow, shape >> WIDTH_BITS & TALL, TALL);

        int slot = row.y & 63;
        quads.x[i] = last.x[slot] = (last.x[slot] + place) & X_MASK;
        quads.block[i] = last.block[slot] = shape & NEW_BLOCK ? *in.blocks++ : last.block[slot];
        // What wraps round here lies far outside the chunk, and chunk_check refuses it.
        quads.y[i] = (int16_t)(row.y - reach(axes, 1, width, height));
        quads.z[i] = (uint8_t)(row.z - reach(axes, 2, width, height));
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
    if (!in.places || !in.shapes)
        return;
    for (size_t i = 0; i < count; i++)
        new_blocks += in.shapes[i] / NEW_BLOCK;
    in.blocks = reader_take(reader, new_blocks);
    for (int group = 0; in.blocks && group < QUAD_GROUPS; group++)
        in = unpack_group(reader, in, quad_axes(group), chunk->quads[group]);
}
