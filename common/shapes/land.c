// The polygons of voxels and of grids.
#include "common/shapes/land.h"

#include <cglm/vec3.h>

// Leaves the corners alone: there is room for thirty, and clearing them would be most of the work.
static void begin_polygon(struct polygon *polygon, uint8_t block, int corner_count) {
    polygon->material = block;
    polygon->paint = 0;
    polygon->surface = SURFACE_PLAIN;
    polygon->instance = 0;
    polygon->corner_count = corner_count;
    glm_vec3_zero(polygon->normal);
}

static struct corner wall_corner(const struct wall *wall, float along, float y) {
    struct quad_axes axes = quad_axes(wall->facing);
    float right = runs_rightwards(wall->facing) ? along : -along;
    struct corner corner = {{0, y, 0}, {right / BLOCK_TILE_METRES, -y / BLOCK_TILE_METRES}};
    corner.position[axes.normal] = wall->plane;
    corner.position[axes.width] = along;
    return corner;
}

void shape_wall(const struct wall *wall, struct polygon_sink sink) {
    struct quad_axes axes = quad_axes(wall->facing);
    struct polygon polygon;
    begin_polygon(&polygon, wall->block, 4);
    polygon.normal[axes.normal] = axes.positive ? 1 : -1;
    int mirror = runs_rightwards(wall->facing) ? 0 : 1;
    polygon.corners[0 ^ mirror] = wall_corner(wall, wall->from, wall->bottom);
    polygon.corners[1 ^ mirror] = wall_corner(wall, wall->to, wall->bottom);
    polygon.corners[2 ^ mirror] = wall_corner(wall, wall->to, wall->top_at_to);
    polygon.corners[3 ^ mirror] = wall_corner(wall, wall->from, wall->top_at_from);
    sink.take(sink.context, &polygon);
}

void shape_quad(const struct chunk *chunk, enum quad_group group, uint32_t index,
                struct polygon_sink sink) {
    struct quad_axes axes = quad_axes(group);
    struct cell_box cells = quad_cells(&chunk->quads[group], group, index);
    uint8_t block = chunk->quads[group].block[index];
    float min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = (float)(cells.min[axis] * key_cell_metres(chunk->key));
        max[axis] = (float)(cells.max[axis] * key_cell_metres(chunk->key));
    }

    float plane = (axes.positive ? max : min)[axes.normal];
    if (axes.normal != 1) {
        struct wall wall = {group,           block,  plane,  min[axes.width],
                            max[axes.width], min[1], max[1], max[1]};
        shape_wall(&wall, sink);
        return;
    }
    struct polygon polygon;
    begin_polygon(&polygon, block, 4);
    polygon.normal[1] = axes.positive ? 1 : -1;
    polygon.corners[0] = level_corner(min[0], plane, min[2]);
    polygon.corners[axes.positive ? 1 : 3] = level_corner(min[0], plane, max[2]);
    polygon.corners[2] = level_corner(max[0], plane, max[2]);
    polygon.corners[axes.positive ? 3 : 1] = level_corner(max[0], plane, min[2]);
    sink.take(sink.context, &polygon);
}

void shape_grid_square(const struct chunk *chunk, int x, int z, int step,
                       struct polygon_sink sink) {
    uint8_t block = square_block(chunk->grid, x, z, step);
    for (int half = 0; half < 2; half++) {
        struct polygon polygon;
        struct corner *corners = polygon.corners;
        begin_polygon(&polygon, block, 3);
        for (int i = 0; i < 3; i++) {
            const uint8_t *point = SQUARE_POINTS[3 * half + i];
            corners[i] = grid_corner(chunk, x + point[0] * step, z + point[1] * step);
        }

        vec3 first, second;
        glm_vec3_sub(corners[1].position, corners[0].position, first);
        glm_vec3_sub(corners[2].position, corners[0].position, second);
        glm_vec3_crossn(first, second, polygon.normal);
        sink.take(sink.context, &polygon);
    }
}
