#include "client/lib/query/parts.h"

#include <assert.h>

#include <cglm/box.h>

#include "common/basics.h"
#include "common/shapes/works.h"

enum { PATCH_CELLS = 2, PATCHES = CHUNK_CELLS / PATCH_CELLS };

static struct bounds quad_box(const struct chunk *chunk, enum quad_group group, uint32_t index) {
    struct cell_box cells = quad_cells(&chunk->quads[group], group, index);
    struct quad_axes axes = quad_axes(group);
    cells.min[axes.normal] = cells.max[axes.normal] = cells.min[axes.normal] + axes.positive;
    struct bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = cells.min[axis] * key_cell_metres(chunk->key);
        box.max[axis] = cells.max[axis] * key_cell_metres(chunk->key);
    }
    return box;
}

static struct bounds patch_box(const struct chunk *chunk, int index) {
    int x0 = index % PATCHES * PATCH_CELLS, z0 = index / PATCHES * PATCH_CELLS;
    int32_t low = INT16_MAX, high = INT16_MIN, cell = key_cell_metres(chunk->key);
    for (int z = z0; z <= z0 + PATCH_CELLS; z++) {
        for (int x = x0; x <= x0 + PATCH_CELLS; x++) {
            low = MIN(low, chunk->grid->height[z][x]);
            high = MAX(high, chunk->grid->height[z][x]);
        }
    }

    low = (int32_t)floor_div(low, GRID_UNITS_PER_METRE);
    high = (int32_t)-floor_div(-high, GRID_UNITS_PER_METRE);
    return (struct bounds){{x0 * cell, low, z0 * cell},
                           {(x0 + PATCH_CELLS) * cell, high, (z0 + PATCH_CELLS) * cell}};
}

// Around an upright cylinder whose axis is given in fine units.
static struct bounds cylinder_box(int32_t x, int32_t z, double radius, double low, double high) {
    double centre_x = (double)x / FINE_PER_METRE, centre_z = (double)z / FINE_PER_METRE;
    return (struct bounds){
        {(int32_t)floor(centre_x - radius), (int32_t)floor(low), (int32_t)floor(centre_z - radius)},
        {(int32_t)ceil(centre_x + radius), (int32_t)ceil(high), (int32_t)ceil(centre_z + radius)}};
}

static struct bounds building_box(const struct building *building) {
    double radius = (double)building_reach(building) / FINE_PER_METRE;
    double low = building->y - building->plinth, high = building->y + building_top(building);
    return cylinder_box(building->x, building->z, radius, low / FINE_PER_METRE,
                        high / FINE_PER_METRE);
}

static struct bounds whole_metres(vec3 box[2]) {
    struct bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = (int32_t)floorf(box[0][axis]);
        bounds.max[axis] = (int32_t)ceilf(box[1][axis]);
    }
    return bounds;
}

static struct bounds prop_box(const struct prop *prop, const struct model_mesh *mesh) {
    mat4 transform;
    prop_transform(prop, transform);
    vec3 own[2], placed[2];
    glm_vec3_copy((float *)mesh->min, own[0]);
    glm_vec3_copy((float *)mesh->max, own[1]);
    glm_aabb_transform(own, transform, placed);
    return whole_metres(placed);
}

static void add(struct buffer *items, int kind, uint32_t index, struct bounds box) {
    assert(part_index(index) == index);
    struct bvh_item *item = buffer_extend(items, sizeof *item);
    if (item)
        *item = (struct bvh_item){box, (uint32_t)kind << PART_KIND_SHIFT | index};
}

static void grow_box(void *context, const struct polygon *polygon) {
    vec3 *box = context;
    polygon_grow_box(polygon, box[0], box[1]);
}

static void add_pieces(struct buffer *items, const struct chunk *chunk) {
    for (uint32_t i = 0; i < piece_count(&chunk->works); i++) {
        vec3 box[2];
        glm_aabb_invalidate(box);
        shape_piece(chunk, i, (struct polygon_sink){grow_box, box});
        if (glm_aabb_isvalid(box))
            add(items, PART_PIECE, i, whole_metres(box));
    }
}

struct bvh *parts_tree(const struct chunk *chunk, struct models *models) {
    struct buffer items = {0};
    for (int group = 0; group < QUAD_GROUPS; group++)
        for (uint32_t i = 0; i < chunk->quads[group].count; i++)
            add(&items, group, i, quad_box(chunk, group, i));
    for (int i = 0; chunk->grid && i < PATCHES * PATCHES; i++)
        add(&items, PART_PATCH, i, patch_box(chunk, i));
    add_pieces(&items, chunk);
    for (uint32_t i = 0; i < chunk->building_count; i++)
        add(&items, PART_BUILDING, i, building_box(&chunk->buildings[i]));
    for (uint32_t i = 0; i < chunk->prop_count && !items.failed; i++) {
        const struct model_mesh *mesh = models_get(models, chunk->props[i].model);
        items.failed = !mesh;
        if (mesh)
            add(&items, PART_PROP, i, prop_box(&chunk->props[i], mesh));
    }
    return bvh_build(&items);
}

static void shape_patch(const struct chunk *chunk, int index, struct polygon_sink sink) {
    for (int z = 0; z < PATCH_CELLS; z++)
        for (int x = 0; x < PATCH_CELLS; x++)
            shape_grid_square(chunk, index % PATCHES * PATCH_CELLS + x,
                              index / PATCHES * PATCH_CELLS + z, 1, sink);
}

// A ray meets what one sees from close by. A box meets flat walls, which it slides along without
// catching on every sill.
static void shape_building_for_probe(const struct chunk *chunk, const struct building *building,
                                     const struct probe *probe, struct polygon_sink sink) {
    const double *half = probe->half_size;
    struct shape_path path = {
        .until = (float)probe->until,
        .radius = (float)sqrt(half[0] * half[0] + half[1] * half[1] + half[2] * half[2])};
    for (int axis = 0; axis < 3; axis++) {
        path.from[axis] = (float)probe->from[axis];
        path.motion[axis] = (float)probe->motion[axis];
    }
    bool close = path.radius == 0 && chunk->key.level == 0;
    shape_building_along(chunk->key, building, close ? BUILDING_CLOSE : BUILDING_FULL, &path, sink);
}

void part_shape(const struct chunk *chunk, const struct models *models, uint32_t part,
                const struct probe *probe, struct polygon_sink sink) {
    uint32_t index = part_index(part);
    switch (part_kind(part)) {
    case PART_PATCH:
        shape_patch(chunk, (int)index, sink);
        break;
    case PART_PIECE:
        shape_piece(chunk, index, sink);
        break;
    case PART_BUILDING:
        shape_building_for_probe(chunk, &chunk->buildings[index], probe, sink);
        break;
    case PART_PROP:
        models_shape_prop(models, chunk, &chunk->props[index], probe, sink);
        break;
    default:
        shape_quad(chunk, part_kind(part), index, sink);
    }
}
