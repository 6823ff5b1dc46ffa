// A skirt is the cut through a chunk's solid ground along one side, less the faces that are there
// already. With it the chunk is a closed body down to the bottom of the world, so whatever stands
// beside it, no crack shows. Beside a chunk of its own level all of it lies inside the ground.
#include <string.h>

#include "common/basics.h"
#include "common/shapes/land.h"

enum { MAX_LAYERS = WORLD_TOP - WORLD_BOTTOM };

// A chunk's outermost cells on one side, with a bit for each along it, and layers from `floor` up.
struct edge_profile {
    const struct chunk *chunk;
    enum quad_group side;
    struct polygon_sink sink;
    int32_t floor;
    uint64_t faced[MAX_LAYERS]; // the mesh has a face here
    uint64_t ends[MAX_LAYERS];  // a skirt that comes down stops before this cell
};

static float side_plane(const struct chunk *chunk, enum quad_group side) {
    return quad_axes(side).positive ? (float)key_metres(chunk->key) : 0;
}

// The outermost cells that a quad touches.
static uint64_t edge_cells(const struct edge_profile *section, struct cell_box box) {
    struct quad_axes axes = quad_axes(section->side);
    bool touches = axes.positive ? box.max[axes.normal] == CHUNK_CELLS : box.min[axes.normal] == 0;
    int32_t from = box.min[axes.width], length = box.max[axes.width] - from;
    return touches ? UINT64_MAX >> (64 - length) << from : 0;
}

// Marks the cells that the group's quads touch, moved down by `drop` layers.
static void mark(struct edge_profile *section, enum quad_group group, int32_t drop,
                 uint64_t *layers) {
    const struct quads *quads = &section->chunk->quads[group];
    for (uint32_t i = 0; i < quads->count; i++) {
        struct cell_box box = quad_cells(quads, group, i);
        uint64_t cells = edge_cells(section, box);
        for (int32_t y = MAX(box.min[1] - drop, section->floor); cells && y < box.max[1] - drop;
             y++)
            layers[y - section->floor] |= cells;
    }
}

static void put_walls(const struct edge_profile *section, uint64_t cells, int32_t bottom,
                      int32_t top, uint8_t block) {
    float cell = (float)key_cell_metres(section->chunk->key);
    struct wall wall = {.facing = section->side,
                        .block = block,
                        .plane = side_plane(section->chunk, section->side),
                        .bottom = (float)bottom * cell,
                        .top_at_from = (float)top * cell,
                        .top_at_to = (float)top * cell};
    uint64_t firsts = cells & ~(cells << 1), lasts = cells & ~(cells >> 1);
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        wall.from = (float)__builtin_ctzll(firsts) * cell;
        wall.to = (float)(__builtin_ctzll(lasts) + 1) * cell;
        shape_wall(&wall, section->sink);
    }
}

// Goes down through the solid cells under a top face, in walls as tall as they stay alike.
static void extrude_down(struct edge_profile *section, uint64_t solid, int32_t top, uint8_t block) {
    uint64_t bare = 0;
    for (int32_t y = top - 1; solid; y--) {
        uint64_t next_bare = 0;
        solid = y < section->floor ? 0 : solid & ~section->ends[y - section->floor];
        if (solid) {
            next_bare = solid & ~section->faced[y - section->floor];
            section->ends[y - section->floor] |=
                solid; // a false mesh must not get a cell many times over
        }
        if (next_bare != bare) {
            put_walls(section, bare, y + 1, top, block);
            bare = next_bare;
            top = y + 1;
        }
    }
}

static void shape_voxel_skirt(const struct chunk *chunk, enum quad_group side,
                              struct polygon_sink sink) {
    struct edge_profile section;
    section.chunk = chunk;
    section.side = side;
    section.sink = sink;
    section.floor = WORLD_BOTTOM >> chunk->key.level;

    size_t layers = (size_t)((chunk->bounds.max[1] >> chunk->key.level) - section.floor);
    memset(section.faced, 0, layers * sizeof section.faced[0]);
    memset(section.ends, 0, layers * sizeof section.ends[0]);
    mark(&section, side, 0, section.faced);
    mark(&section, FACE_NEG_Y, 1, section.ends);

    const struct quads *tops = &chunk->quads[FACE_POS_Y];
    for (uint32_t i = 0; i < tops->count; i++)
        extrude_down(&section, edge_cells(&section, quad_cells(tops, FACE_POS_Y, i)),
                     tops->y[i] + 1, tops->block[i]);
}

static void shape_grid_skirt(const struct chunk *chunk, enum quad_group side, int step,
                             struct polygon_sink sink) {
    struct quad_axes axes = quad_axes(side);
    int from[3] = {0}, to[3] = {0};
    from[axes.normal] = to[axes.normal] = axes.positive ? CHUNK_CELLS : 0;
    for (int along = 0; along < CHUNK_CELLS; along += step) {
        from[axes.width] = along;
        to[axes.width] = along + step;
        struct corner first = grid_corner(chunk, from[0], from[2]);
        struct corner second = grid_corner(chunk, to[0], to[2]);
        struct wall wall = {
            .facing = side,
            .block =
                chunk->grid->material[MIN(from[2], CHUNK_CELLS - 1)][MIN(from[0], CHUNK_CELLS - 1)],
            .plane = side_plane(chunk, side),
            .from = first.position[axes.width],
            .to = second.position[axes.width],
            .bottom = WORLD_BOTTOM,
            .top_at_from = first.position[1],
            .top_at_to = second.position[1],
        };
        shape_wall(&wall, sink);
    }
}

void shape_skirt(const struct chunk *chunk, enum quad_group side, int step,
                 struct polygon_sink sink) {
    if (chunk->grid)
        shape_grid_skirt(chunk, side, step, sink);
    else
        shape_voxel_skirt(chunk, side, sink);
}
