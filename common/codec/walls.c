// Upright quads, or walls, of which little but their blocks is sent.
//
// The flat quads imply nearly all of the faces that walls cover. The mesher gives walls in the
// order of their greatest cells, so taken backwards, each has that "corner" on the last face that
// is still open, and grows from there as far as the mesher would merge. Only surprises are sent.
#include "common/codec/faces.h"
#include "common/codec/format.h"

enum { SAME_BLOCK = MATERIAL_AIR, NEXT_OPEN_FACE = 0 };

// Like the mesher's quads, it is `breadth` runs side by side, each of `length` cells.
struct wall {
    int32_t corner, length, breadth;
};

INLINE int length_axis(enum quad_group group) {
    return quad_axes(group).normal == 0 ? 2 : 1;
}

INLINE int breadth_axis(enum quad_group group) {
    return quad_axes(group).normal == 0 ? 1 : 0;
}

INLINE struct wall wall_of(const struct quads *quads, enum quad_group group, size_t i,
                           struct slabs slabs) {
    struct cell_box box = quad_cells(quads, group, (uint32_t)i);
    return (struct wall){cell_number(slabs, box.max[0] - 1, box.max[1] - 1, box.max[2] - 1),
                         box.max[length_axis(group)] - box.min[length_axis(group)],
                         box.max[breadth_axis(group)] - box.min[breadth_axis(group)]};
}

INLINE void set_quad(const struct quads *quads, enum quad_group group, size_t i, struct slabs slabs,
                     struct wall wall) {
    int32_t size[3] = {1, 1, 1};
    size[length_axis(group)] = wall.length;
    size[breadth_axis(group)] = wall.breadth;
    quads->x[i] = (uint8_t)(cell_coordinate(wall.corner, 0) + 1 - size[0]);
    quads->y[i] = (int16_t)(cell_y(slabs, wall.corner) + 1 - size[1]);
    quads->z[i] = (uint8_t)(cell_coordinate(wall.corner, 2) + 1 - size[2]);
    quads->width[i] = (uint8_t)size[quad_axes(group).width];
    quads->height[i] = (uint8_t)size[quad_axes(group).height];
}

// How many cells there are from one back to the edge of its slab.
INLINE int32_t room(int32_t cell, int axis) {
    return cell_coordinate(cell, axis) + 1;
}

// A run crosses rows that lie so many words apart.
INLINE ptrdiff_t run_stride(enum quad_group group) {
    return cell_stride(length_axis(group)) / CHUNK_CELLS;
}

// The cells of a row from which open faces run back just as far as they do from the wall's corner.
INLINE uint64_t twins_in(const uint64_t *row, enum quad_group group, struct wall wall) {
    uint64_t twins = UINT64_MAX;
    for (int32_t left = wall.length; left > 0; left--, row -= run_stride(group))
        twins &= *row;
    return wall.length < room(wall.corner, length_axis(group)) ? twins & ~*row : twins;
}

// The corner's face is open.
INLINE struct wall expected_wall(struct faces faces, enum quad_group group, int32_t corner) {
    const uint64_t *row = open_row(faces, corner);
    int32_t x = cell_coordinate(corner, 0), longest = room(corner, length_axis(group));
    struct wall wall = {corner, 1, 1};
    while (wall.length < longest && row[-wall.length * run_stride(group)] >> x & 1)
        wall.length++;
    if (breadth_axis(group) == 0)
        wall.breadth += __builtin_clzll(~(twins_in(row, group, wall) << (63 - x) << 1));
    else
        while (wall.breadth < room(corner, 1) && twins_in(--row, group, wall) >> x & 1)
            wall.breadth++;
    return wall;
}

INLINE void close_faces(struct faces faces, enum quad_group group, struct wall wall) {
    int32_t width = breadth_axis(group) == 0 ? wall.breadth : 1, layers = wall.breadth - width + 1;
    uint64_t cells = UINT64_MAX << (64 - width) >> (63 - cell_coordinate(wall.corner, 0));
    for (uint64_t *row = open_row(faces, wall.corner); layers > 0; layers--, row--)
        for (int32_t along = 0; along < wall.length; along++)
            row[-along * run_stride(group)] &= ~cells;
}

INLINE bool group_fits(struct quads quads, enum quad_group group, struct slabs slabs) {
    int32_t corners[MAX_GROUP_QUADS + 1], misfits = 0;
    corners[0] = -1;
    for (size_t i = 0; i < quads.count; i++)
        corners[i + 1] = wall_of(&quads, group, i, slabs).corner;
    for (size_t i = 0; i < quads.count; i++)
        misfits |= (corners[i + 1] <= corners[i]) | (quads.height[i] > room(corners[i + 1], 1));
    return !misfits;
}

static bool walls_fit(const struct chunk *chunk, struct slabs slabs) {
#pragma GCC unroll 7
    for (int group = 0; group < QUAD_GROUPS; group++)
        if (is_wall(group) && !group_fits(chunk->quads[group], group, slabs))
            return false;
    return true;
}

// A chunk does not say where the mesher's slabs began, but that is seldom far under its bounds.
static bool find_slabs(const struct chunk *chunk, struct slabs *slabs) {
    int32_t low = chunk->bounds.min[1] >> chunk->key.level;
    int32_t high = chunk->bounds.max[1] >> chunk->key.level;
    for (int32_t bottom = low; bottom > low - CHUNK_CELLS; bottom--) {
        *slabs = (struct slabs){bottom, MAX(high - bottom - 1, 0) / CHUNK_CELLS + 1};
        if (slabs->count > MAX_SLABS)
            return false;
        if (walls_fit(chunk, *slabs))
            return true;
    }
    return false;
}

struct planes {
    uint8_t *blocks, *surprises;
};

// An open corner is taken for the last open face, with no search. Were there a later one, no wall
// to come could close it, so it is enough to return whether all are closed in the end.
INLINE bool pack_group(struct quads quads, enum quad_group group, struct faces faces,
                       struct planes *restrict out) {
    uint8_t last_blocks[CHUNK_CELLS] = {0};
    int32_t last_corner = slabs_cells(faces.slabs), as_expected = 0;
    faces_open(faces, group);
    for (uint32_t i = quads.count; i-- > 0; as_expected++) {
        struct wall wall = wall_of(&quads, group, i, faces.slabs);
        bool is_open = face_is_open(faces, wall.corner);
        struct wall expected =
            is_open ? expected_wall(faces, group, wall.corner) : (struct wall){0};
        if (wall.length != expected.length || wall.breadth != expected.breadth) {
            uint8_t *next = put_count(out->surprises, as_expected);
            next = put_count(next, is_open ? NEXT_OPEN_FACE : last_corner - wall.corner);
            out->surprises = put_count(put_count(next, wall.length), wall.breadth);
            as_expected = -1;
        }
        close_faces(faces, group, wall);
        last_corner = wall.corner;

        uint8_t *last = &last_blocks[cell_coordinate(wall.corner, 1)], block = quads.block[i];
        *out->blocks++ = block == *last ? SAME_BLOCK : block;
        *last = block;
    }
    out->surprises = put_count(out->surprises, as_expected);
    return face_open_before(faces, slabs_cells(faces.slabs)) < 0;
}

static uint32_t count_walls(const struct chunk *chunk) {
    uint32_t count = 0;
    for (int group = 0; group < QUAD_GROUPS; group++)
        count += is_wall(group) ? chunk->quads[group].count : 0;
    return count;
}

bool pack_walls(const struct chunk *chunk, struct packed_chunk *packed) {
    struct faces faces;
    struct slabs slabs;
    if (!find_slabs(chunk, &slabs) || !faces_init(&faces, chunk, slabs))
        return false;
    pack_number(packed, slabs.bottom);
    pack_count(packed, slabs.count);
    end_plane(packed);
    struct planes out = {.blocks = pack_room(packed, count_walls(chunk))};
    end_plane(packed);
    out.surprises = packed_end(packed);
    bool traced = true;
#pragma GCC unroll 7
    for (int group = 0; group < QUAD_GROUPS; group++)
        if (is_wall(group))
            traced &= pack_group(chunk->quads[group], group, faces, &out);
    pack_up_to(packed, out.surprises);
    faces_free(faces);
    return traced;
}

// The wall lies within one slab, even where the reader fails.
INLINE struct wall take_surprise(struct reader *reader, struct faces faces, enum quad_group group,
                                 int32_t last_corner) {
    int32_t step = take_count(reader);
    int32_t corner =
        step == NEXT_OPEN_FACE ? face_open_before(faces, last_corner) : last_corner - step;
    struct wall wall = {.corner = within(reader, corner, 0, last_corner)};
    wall.length = within(reader, take_count(reader), 1, room(wall.corner, length_axis(group)));
    wall.breadth = within(reader, take_count(reader), 1, room(wall.corner, breadth_axis(group)));
    return wall;
}

INLINE void unpack_group(struct reader *reader, const uint8_t *blocks, struct faces faces,
                         enum quad_group group, struct quads quads) {
    uint8_t last_blocks[CHUNK_CELLS] = {0};
    int32_t as_expected = take_count(reader), area = 0;
    struct wall wall = {.corner = slabs_cells(faces.slabs)};
    faces_open(faces, group);
    for (uint32_t i = quads.count; i-- > 0 && !reader->failed; blocks++) {
        if (as_expected-- > 0) {
            int32_t corner = within(reader, face_open_before(faces, wall.corner), 0, wall.corner);
            wall = expected_wall(faces, group, corner);
        } else {
            wall = take_surprise(reader, faces, group, wall.corner);
            as_expected = take_count(reader);
        }
        close_faces(faces, group, wall);
        area = within(reader, area + wall.length * wall.breadth, 0, MAX_GROUP_FACES);
        set_quad(&quads, group, i, faces.slabs, wall);

        uint8_t *last = &last_blocks[cell_coordinate(wall.corner, 1)];
        quads.block[i] = *last = *blocks == SAME_BLOCK ? *last : *blocks;
    }
    reader->failed |= as_expected != 0;
}

bool unpack_walls(struct reader *reader, struct chunk *chunk) {
    struct slabs slabs;
    slabs.bottom = within(reader, take_number(reader), WORLD_BOTTOM - CHUNK_CELLS, WORLD_TOP);
    slabs.count = within(reader, take_count(reader), 1, MAX_SLABS);
    const uint8_t *blocks = reader_take(reader, count_walls(chunk));
    struct faces faces;
    if (!faces_init(&faces, chunk, slabs))
        return false;
#pragma GCC unroll 7
    for (int group = 0; group < QUAD_GROUPS; group++)
        if (is_wall(group) && !reader->failed) {
            unpack_group(reader, blocks, faces, group, chunk->quads[group]);
            blocks += chunk->quads[group].count;
        }
    faces_free(faces);
    return true;
}
