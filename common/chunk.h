// A chunk in memory: what the generator makes, the codec carries and the client draws.
// X and Z are relative to the key's origin, and Y to sea level.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/building.h"
#include "common/catalogue.h"
#include "common/key.h"
#include "common/prop.h"
#include "common/ribbon.h"

enum {
    MAX_OVERHANG = 1024, // metres that bounds may reach over a chunk's sides

    MAX_GROUP_QUADS = 1 << 14,
    MAX_EXPOSED_CELLS = 1 << 19, // solid cells that touch air
};

// Quads are grouped by the way they face, so that a client skips the groups that look away.
enum quad_group {
    FACE_POS_X,
    FACE_NEG_X,
    FACE_POS_Y,
    FACE_NEG_Y,
    FACE_POS_Z,
    FACE_NEG_Z,
    FACE_WATER, // tops of cells at y = -1, so at sea level; the ground under them is there too
    QUAD_GROUPS,
};

// Merged faces of voxels, one array per field, in cells. A quad covers one face of each cell in
// a rectangle whose least cell is (x, y, z). Its width and height, 1 to 64, run along:
//     faces of X: Z and Y        faces of Y, and water: X and Z        faces of Z: X and Y
struct quads {
    uint32_t count;
    int16_t *y;
    uint8_t *x, *z, *width, *height, *block;
};

// Numbers of axes: 0 is X, 1 is Y and 2 is Z.
struct quad_axes {
    int normal, width, height;
    bool positive; // the faces look along the normal's axis, not against it
};

static inline struct quad_axes quad_axes(enum quad_group group) {
    int normal = group == FACE_WATER ? 1 : (int)group / 2;
    return (struct quad_axes){normal, normal == 0 ? 2 : 0, normal == 1 ? 2 : 1, group % 2 == 0};
}

// The cells that a quad covers, from `min` up to but not including `max`.
struct cell_box {
    int32_t min[3], max[3];
};

static inline struct cell_box quad_cells(const struct quads *quads, enum quad_group group,
                                         uint32_t i) {
    struct quad_axes axes = quad_axes(group);
    int32_t x = quads->x[i], y = quads->y[i], z = quads->z[i];
    struct cell_box box = {{x, y, z}, {x, y, z}};
    box.max[axes.normal] += 1;
    box.max[axes.width] += quads->width[i];
    box.max[axes.height] += quads->height[i];
    return box;
}

enum { FIRST_GRID_LEVEL = 3 }; // what is finer is made of voxels
enum { GRID_POINTS = CHUNK_CELLS + 1, GRID_UNITS_PER_METRE = 8, GRID_FULL_BLEND = 16 };

// What far levels have instead of voxels, indexed [z][x]. Heights lie at the corners of cells,
// and go on under water. A cell shows `material`, and `blend` sixteenths of `other`.
struct grid {
    int16_t height[GRID_POINTS][GRID_POINTS];
    uint8_t material[CHUNK_CELLS][CHUNK_CELLS];
    uint8_t other[CHUNK_CELLS][CHUNK_CELLS];
    uint8_t blend[CHUNK_CELLS][CHUNK_CELLS]; // at most half: the larger share is `material`
};

// The climate is sampled at the corners of every fourth cell, indexed [z][x]. It colours plants:
// 0 is cold and 255 parched.
enum { CLIMATE_STEP = 4, CLIMATE_POINTS = CHUNK_CELLS / CLIMATE_STEP + 1, TEMPERATE_CLIMATE = 128 };

// Whole metres.
struct bounds {
    int32_t min[3], max[3];
};

// Whoever made the chunk owns the arrays: see world_build_chunk and chunk_decode.
struct chunk {
    struct key key;
    const struct catalogue *catalogue; // outlasts the chunk; NULL stands for the built-in one
    struct bounds bounds; // of everything in it; buildings and props reach over its sides
    struct quads quads[QUAD_GROUPS];
    const struct packed_surface *surface; // what is sent in place of quads; only a generator has it
    struct grid *grid; // NULL at voxel levels; with a grid, the only quads are water
    uint8_t climate[CLIMATE_POINTS][CLIMATE_POINTS];
    uint32_t building_count, prop_count, lawn_count;
    struct building *buildings;
    struct prop *props;
    struct lawn *lawns;
    struct works works;
};

static inline const struct catalogue *chunk_catalogue(const struct chunk *chunk) {
    return chunk->catalogue ? chunk->catalogue : &built_in_catalogue;
}

static inline const struct material_info *chunk_material(const struct chunk *chunk, int material) {
    return &chunk_catalogue(chunk)->materials[material];
}

static inline const struct model_info *prop_model(const struct chunk *chunk,
                                                  const struct prop *prop) {
    return &chunk_catalogue(chunk)->models[prop->model];
}

static inline const struct material_info *prop_material(const struct chunk *chunk,
                                                        const struct prop *prop) {
    return model_material(chunk_catalogue(chunk), prop->model);
}

// The copy has no `surface`. It is a single allocation of *memory bytes, which the caller frees, or
// NULL if memory ran out.
struct chunk *chunk_copy(const struct chunk *chunk, size_t *memory);

static inline uint32_t chunk_quad_count(const struct chunk *chunk) {
    uint32_t count = 0;
    for (int group = 0; group < QUAD_GROUPS; group++)
        count += chunk->quads[group].count;
    return count;
}

// Spotlights, street lamps and signals.
static inline uint32_t chunk_light_count(const struct chunk *chunk) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < chunk->building_count; i++)
        count += spotlight_count(&chunk->buildings[i]);
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        count += prop_model(chunk, &chunk->props[i])->light != LIGHT_NONE;
    return count;
}
