// The height of the ground under trees, which takes all the faces of one column to find: where a
// trunk stands, the ground has no top face.
#include "client/lib/query/parts.h"
#include "client/lib/query/query.h"
#include "common/basics.h"
#include "common/shapes/works.h"

// In cells.
struct ground_column {
    const struct chunk *chunk;
    int32_t x, z;
    int32_t ground;    // the top of the highest cell of ground that has a face
    int32_t foot;      // the lowest cell of a tree above that
    int32_t underside; // the lowest one with air under it
};

// False unless the part is a quad on this column's cells, and of a tree or not as asked.
static bool find_cells(const struct ground_column *column, uint32_t part, bool of_tree,
                       struct cell_box *cells) {
    if (part_kind(part) >= FACE_WATER)
        return false;
    const struct quads *quads = &column->chunk->quads[part_kind(part)];
    *cells = quad_cells(quads, part_kind(part), part_index(part));
    enum label label = chunk_material(column->chunk, quads->block[part_index(part)])->label;
    return (label == LABEL_TREE) == of_tree && column->x >= cells->min[0] &&
           column->x < cells->max[0] && column->z >= cells->min[2] && column->z < cells->max[2];
}

static void note_ground(void *context, uint32_t part) {
    struct ground_column *column = context;
    struct cell_box cells;
    if (find_cells(column, part, false, &cells))
        column->ground = MAX(column->ground, cells.max[1]);
}

static void note_tree(void *context, uint32_t part) {
    struct ground_column *column = context;
    struct cell_box cells;
    if (!find_cells(column, part, true, &cells) || cells.min[1] < column->ground)
        return;
    column->foot = MIN(column->foot, cells.min[1]);
    if (part_kind(part) == FACE_NEG_Y)
        column->underside = MIN(column->underside, cells.min[1]);
}

static double voxel_ground(const struct chunk *chunk, const struct bvh *parts, double x, double z) {
    struct ground_column column = {chunk, (int32_t)x, (int32_t)z, INT32_MIN, INT32_MAX, INT32_MAX};
    double cell = key_cell_metres(chunk->key);
    const struct probe ray = {
        .from = {(column.x + 0.5) * cell, WORLD_TOP, (column.z + 0.5) * cell},
        .motion = {0, WORLD_BOTTOM - WORLD_TOP, 0},
        .half_size = {cell / 2, 0, cell / 2},
        .until = 1,
    };

    bvh_search(parts, &ray, note_ground, &column);
    bvh_search(parts, &ray, note_tree, &column);
    if (column.foot < column.underside)
        return column.foot * cell;
    return column.ground == INT32_MIN ? chunk->bounds.min[1] : column.ground * cell;
}

static void cast_down(void *probe, const struct polygon *polygon) {
    probe_ray_meets(probe, polygon);
}

static double grid_ground(const struct chunk *chunk, double x, double z) {
    double cell = key_cell_metres(chunk->key);
    struct probe ray = {.from = {x * cell, WORLD_TOP, z * cell},
                        .motion = {0, -1, 0},
                        .until = WORLD_TOP - WORLD_BOTTOM};
    shape_grid_square(chunk, (int)x, (int)z, 1, (struct polygon_sink){cast_down, &ray});
    return WORLD_TOP - ray.until;
}

// Roads, pavements and lawns, which may belong to any chunk that reaches over the place.
struct paving_search {
    struct query_scene *scene;
    struct probe ray, local;
    const struct chunk *chunk;
    double *y;
};

static void note_paving(void *context, const struct polygon *polygon) {
    struct paving_search *search = context;
    const double *at = search->local.from;
    if (label_is_ground(chunk_material(search->chunk, polygon->material)->label))
        *search->y = MAX(*search->y, polygon_height_at(polygon, (float)at[0], (float)at[2]));
}

static void search_piece(void *context, uint32_t part) {
    struct paving_search *search = context;
    if (part_kind(part) == PART_PIECE)
        shape_piece(search->chunk, part_index(part), (struct polygon_sink){note_paving, search});
}

static void search_chunk(void *context, uint32_t place) {
    struct paving_search *search = context;
    sprawl_chunk *held = scene_chunks(search->scene)[place];
    search->chunk = held->data;
    search->local = probe_in_chunk(search->ray, held->data->key);
    if (piece_count(&held->data->works) && scene_parts(search->scene, held))
        bvh_search(scene_parts(search->scene, held), &search->local, search_piece, search);
}

static void raise_to_paving(struct query_scene *scene, double x, double z, double *y) {
    struct paving_search search = {
        .scene = scene,
        .ray = {.from = {x, WORLD_TOP, z}, .motion = {0, WORLD_BOTTOM - WORLD_TOP, 0}, .until = 1},
        .y = y};
    if (!isnan(*y) && scene_tree(scene))
        bvh_search(scene_tree(scene), &search.ray, search_chunk, &search);
}

sprawl_answer query_ground(struct query_scene *scene, double x, double z, double *y) {
    *y = NAN;
    sprawl_chunk *held = scene_find_at(scene, x, z);
    if (!held)
        return SPRAWL_NOT_LOADED;

    const struct chunk *chunk = held->data;
    // Rounding could carry a place just short of zero over the chunk's far side.
    const double last = nextafter(CHUNK_CELLS, 0);
    double column = MIN((x - key_origin_x(chunk->key)) / key_cell_metres(chunk->key), last);
    double row = MIN((z - key_origin_z(chunk->key)) / key_cell_metres(chunk->key), last);

    if (chunk->grid)
        *y = grid_ground(chunk, column, row);
    else if (scene_parts(scene, held))
        *y = voxel_ground(chunk, scene_parts(scene, held), column, row);
    raise_to_paving(scene, x, z, y);
    return chunk->key.level == 0 && !isnan(*y) ? SPRAWL_HIT : SPRAWL_NOT_LOADED;
}
