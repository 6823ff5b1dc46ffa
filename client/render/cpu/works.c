// Keeps ribbons and pads as facets, in batches with a box each.
#include "client/render/cpu/geometry.h"

static struct box box_around(const struct facet *facets, uint32_t count) {
    struct box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const struct facet *facet = facets; facet < facets + count; facet++)
        for (int axis = 0; axis < 3; axis++) {
            float first = facet->sides[0][axis], second = facet->sides[1][axis];
            float both = facet->corner_count == 4 ? first + second : 0, at = facet->corner[axis];
            box.min[axis] = MIN(box.min[axis], at + MIN(MIN(first, second), MIN(both, 0)));
            box.max[axis] = MAX(box.max[axis], at + MAX(MAX(first, second), MAX(both, 0)));
        }
    return box;
}

void raster_works_fill(struct raster_works *works, const struct buffer *quads) {
    FOR_EACH (const struct works_quad, quad, quads) {
        uint32_t first = LIST_COUNT(struct facet, &works->facets);
        facets_add_quad(&works->facets, quad->corners);
        for (uint32_t i = first; i < LIST_COUNT(struct facet, &works->facets); i++)
            *LIST_ADD(struct works_surface, &works->surfaces) = (struct works_surface){.look = quad->look};
        *LIST_ADD(uint32_t, &works->quad_ends) = LIST_COUNT(struct facet, &works->facets);
    }

    uint32_t count = LIST_COUNT(struct facet, &works->facets);
    for (uint32_t first = 0; first < count; first += BATCH) {
        struct box box =
            box_around(LIST_ITEMS(struct facet, &works->facets) + first, MIN(count - first, BATCH));
        box_batches_add(&works->boxes, first / BATCH, &box);
    }
}

void raster_works_free(struct raster_works *works) {
    buffer_free(&works->facets);
    buffer_free(&works->surfaces);
    buffer_free(&works->quad_ends);
    buffer_free(&works->boxes);
}
