// Keeps ribbons and pads as facets, in batches with a box each.
#include "client/render/cpu/geometry.h"

enum { FIRST_BLURRED_LEVEL = 2 };

void raster_works_fill(struct raster_works *works, int level, const struct buffer *quads) {
    FOR_EACH (const struct works_quad, quad, quads) {
        uint32_t first = LIST_COUNT(struct facet, &works->facets);
        facets_add_quad(&works->facets, quad->corners, level >= FIRST_BLURRED_LEVEL);
        for (uint32_t i = first; i < LIST_COUNT(struct facet, &works->facets); i++) {
            struct facet *facet = &LIST_ITEMS(struct facet, &works->facets)[i];
            memcpy(facet->paint, quad->look.tint, sizeof quad->look.tint);
            facet->paint[3] = quad->look.traits;
            facet->material = (int16_t)quad->look.texture;
            facet->finish = (int16_t)quad->look.label;
        }
        *LIST_ADD(uint32_t, &works->quad_ends) = LIST_COUNT(struct facet, &works->facets);
    }

    list_trim(&works->facets);
    works->boxes = boxes_of_facets(LIST_ITEMS(struct facet, &works->facets),
                                   LIST_COUNT(struct facet, &works->facets));
}

void raster_works_free(struct raster_works *works) {
    buffer_free(&works->facets);
    buffer_free(&works->quad_ends);
    buffer_free(&works->boxes);
}
