// Finds the pixels of buildings, models and works. A part is a facet.
#include "client/render/cpu/rasterise.h"

// From a mesh's own axes.
struct mesh_projection {
    mat3 to_screen;
    vec3 origin;
};

INLINE void fill_facets(struct raster_tile *tile, const struct raster_item *item,
                        const struct mesh_projection *projection, int32_t first, int32_t end) {
    for (; first < end; first += LANES) {
        lanes indices = lesser(first + lane_numbers(), all(end - 1));
        struct floats3 corners = records_vector(FACET_LINE(&item->mesh, corner, indices));
        struct polygons polygons;
        polygons.corner =
            add3(transform(projection->to_screen, corners), splat3(projection->origin));
        for (int i = 0; i < 2; i++) {
            struct records sides = FACET_LINE(&item->mesh, sides[i], indices);
            polygons.sides[i] = transform(projection->to_screen, records_vector(sides));
            polygons.opposite[i] = (floats)sides.word[3];
        }
        polygons.owners = (first + lane_numbers() < end) & (item->first_owner + indices);
        fill_polygons(tile, &tile->solids, &polygons);
    }
}

void rasterise_mesh(struct raster_tile *tile, const struct raster_item *item) {
    const struct mesh_item *mesh = &item->mesh;
    struct mesh_projection projection;
    glm_mat3_mul(tile->to_screen,
                 item->kind == ITEM_MODEL ? (vec3 *)mesh->model->axes : GLM_MAT3_IDENTITY,
                 projection.to_screen);
    glm_mat3_mulv(tile->to_screen, (float *)item->origin, projection.origin);

    int32_t count = (int32_t)mesh->facet_count;
    if (!mesh->boxes) {
        fill_facets(tile, item, &projection, 0, count);
        return;
    }

    int32_t batches = howmany(count, BATCH);
    for (int32_t first = 0; first < batches; first += LANES) {
        struct screen_boxes boxes;
        unsigned left = cull_boxes(tile, mesh->boxes, first, batches, item->origin, &boxes);
        for (; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            int32_t start = (first + lane) * BATCH;
            if (!box_is_hidden(tile, &boxes, lane))
                fill_facets(tile, item, &projection, start, MIN(start + BATCH, count));
        }
    }
}
