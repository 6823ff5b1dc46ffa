// The roads, buildings, trees and cars of a map tile: their upward faces, drawn with a height test.
#include <math.h>

#include <cglm/mat4.h>

#include "common/basics.h"
#include "common/map/canvas.h"
#include "common/shapes/works.h"

// A face whose normal rises less than this is a wall.
static const float LEAST_NORMAL_Y = 0.05f;

// Pixels count from the chunk's origin, so that a face covers the same ones in every tile.
struct object_pass {
    struct map_canvas *canvas;
    int left, top;
    vec3 paint;
};

// Whether anything within `radius` metres of a place, given in fine units, can show.
static bool near_canvas(const struct object_pass *pass, int32_t x, int32_t z, float radius) {
    float fine = pass->canvas->pixel_metres * FINE_PER_METRE, half = CANVAS_PIXELS / 2.0f;
    float reach = half + radius / pass->canvas->pixel_metres;
    return fabsf((float)pass->left + (float)x / fine - half) < reach &&
           fabsf((float)pass->top + (float)z / fine - half) < reach;
}

// The first of the canvas's pixels whose centre lies beyond so many metres.
static int pixel_after(const struct object_pass *pass, int origin, float metres) {
    float pixel = (float)origin + ceilf(metres / pass->canvas->pixel_metres - 0.5f);
    return (int)CLAMP(pixel, 0, CANVAS_PIXELS);
}

// Where a line along X enters and leaves a convex polygon.
static void span_at(const struct polygon *polygon, float z, float *from, float *to) {
    *from = INFINITY;
    *to = -INFINITY;
    for (int i = 0, before = polygon->corner_count - 1; i < polygon->corner_count; before = i++) {
        const float *a = polygon->corners[before].position, *b = polygon->corners[i].position;
        if ((a[2] <= z) == (b[2] <= z))
            continue;
        float x = glm_lerp(a[0], b[0], (z - a[2]) / (b[2] - a[2]));
        *from = MIN(*from, x);
        *to = MAX(*to, x);
    }
}

static void draw_polygon(void *context, const struct polygon *polygon) {
    struct object_pass *pass = context;
    struct map_canvas *canvas = pass->canvas;
    if (polygon->normal[1] < LEAST_NORMAL_Y)
        return;

    float slope_x = -polygon->normal[0] / polygon->normal[1],
          slope_z = -polygon->normal[2] / polygon->normal[1];
    vec3 colour;
    paint_factor(polygon->paint, colour);
    for (int i = 0; i < 3; i++)
        colour[i] *= canvas->assets->average[polygon->material][i] * pass->paint[i] *
                     map_hillshade(slope_x, slope_z);

    const float *anchor = polygon->corners[0].position;
    float north = anchor[2], south = anchor[2];
    for (int i = 1; i < polygon->corner_count; i++) {
        north = MIN(north, polygon->corners[i].position[2]);
        south = MAX(south, polygon->corners[i].position[2]);
    }

    int end_row = pixel_after(pass, pass->top, south);
    for (int row = pixel_after(pass, pass->top, north); row < end_row; row++) {
        float z = ((float)(row - pass->top) + 0.5f) * canvas->pixel_metres, west, east;
        span_at(polygon, z, &west, &east);
        int end_column = pixel_after(pass, pass->left, east);
        for (int column = pixel_after(pass, pass->left, west); column < end_column; column++) {
            float x = ((float)(column - pass->left) + 0.5f) * canvas->pixel_metres;
            float y = anchor[1] + slope_x * (x - anchor[0]) + slope_z * (z - anchor[2]);
            if (y > canvas->objects.height[row][column]) {
                canvas->objects.height[row][column] = y;
                glm_vec3_copy(colour, canvas->objects.colour[row][column]);
            }
        }
    }
}

// Models without a stand-in for the distance are too small for a map.
static void draw_prop(struct object_pass *pass, const struct prop *prop) {
    const struct model_mesh *mesh = &pass->canvas->assets->far_models[prop->model];
    float radius = glm_vec3_distance((float *)mesh->min, (float *)mesh->max) * (float)prop->scale /
                   PROP_UNIT_SCALE;
    if (mesh->index_count == 0 || !near_canvas(pass, prop->x, prop->z, radius))
        return;

    mat4 transform;
    prop_transform(prop, transform);
    struct polygon face = {.material = pass->canvas->assets->catalogue.models[prop->model].material,
                           .corner_count = 3};
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        vec3 edges[3];
        for (int i = 0; i < 3; i++) {
            float *corner = face.corners[i].position;
            glm_mat4_mulv3(transform, mesh->vertices[mesh->indices[first + i]].position, 1, corner);
            glm_vec3_sub(corner, face.corners[0].position, edges[i]);
        }
        glm_vec3_crossn(edges[1], edges[2], face.normal);
        glm_vec3_one(pass->paint);
        if (mesh->vertices[mesh->indices[first]].finish == FINISH_PAINT)
            paint_colour(prop->paint, pass->paint);
        draw_polygon(pass, &face);
    }
}

void map_add_objects(struct map_canvas *canvas, const struct chunk *chunk, int left, int top) {
    struct object_pass pass = {canvas, left, top, {1, 1, 1}};
    shape_works(chunk, (struct polygon_sink){draw_polygon, &pass});

    // Parapets show once they are a pixel wide.
    enum building_detail detail = canvas->pixel_metres < 1 ? BUILDING_FULL : BUILDING_PLAIN;
    for (uint32_t i = 0; i < chunk->building_count; i++) {
        const struct building *building = &chunk->buildings[i];
        float radius = (float)building_reach(building) / FINE_PER_METRE;
        if (near_canvas(&pass, building->x, building->z, radius))
            shape_building(chunk->key, building, detail,
                           (struct polygon_sink){draw_polygon, &pass});
    }
    for (uint32_t i = 0; i < chunk->prop_count; i++)
        draw_prop(&pass, &chunk->props[i]);
}
