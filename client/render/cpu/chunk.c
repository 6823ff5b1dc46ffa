// Keeps a chunk's mesh in the rasteriser's own form.
#include "client/render/cpu/geometry.h"
#include "client/render/scene/lamps.h"
#include "common/ids.h"

static void add_building(struct raster_chunk *made, const struct chunk *chunk,
                         const struct scene_building *placed, const struct chunk_mesh *mesh) {
    const struct building *data = &chunk->buildings[placed->index];
    struct raster_building *building = LIST_ADD(struct raster_building, &made->buildings);
    *building = (struct raster_building){.id = building_id(chunk->key, data)};
    building_base(data, building->base);
    building->look = building_look(chunk->key, data);

    if (spotlight_count(data))
        building->spotlights = malloc_or_exit(BUILDING_SPOTLIGHTS * sizeof *building->spotlights);
    for (int i = 0; i < (int)spotlight_count(data); i++) {
        struct spotlight *light = &building->spotlights[i];
        *light = building_spotlight(data, i);
        glm_vec3_sub(light->position, building->base, light->position);
        glm_vec3_scale(light->colour, SPOTLIGHT_POWER, light->colour);
    }

    const struct building_vertex(*quads)[4] = (const void *)mesh->building_vertices.bytes;
    for (int i = 0; i < BUILDING_MESHES && placed->quads[i].count; i++) {
        uint32_t first = LIST_COUNT(struct facet, &made->facets);
        facets_add_building(&made->facets, quads + placed->quads[i].first, placed->quads[i].count,
                            chunk->key, building->base);
        building->facets[i] = LIST_SINCE(struct facet, &made->facets, first);
        if (i == MESH_CLOSE)
            building->close_boxes = boxes_of_facets(LIST_ITEMS(struct facet, &made->facets) + first,
                                                    building->facets[i].count);
    }
}

static void add_paint(struct raster_chunk *made, const struct grid_paint *paint) {
    made->paint = or_exit(malloc(COUNT_OF(paint->colours) * sizeof *made->paint));
    for (size_t i = 0; i < COUNT_OF(paint->colours); i++) {
        made->paint[i][PAINT_COLOUR] = paint->colours[i];
        made->paint[i][PAINT_FORM] = paint->forms[i];
    }
}

struct raster_chunk *raster_chunk_create(const struct scene_chunk *chunk,
                                         const struct chunk_mesh *mesh) {
    struct raster_chunk *made = or_exit(calloc(1, sizeof *made));
    if (chunk->grid)
        add_paint(made, &chunk->grid->paint);
    quad_set_fill(&made->land, chunk, mesh, FACE_POS_X, FACE_NEG_Z);
    quad_set_fill(&made->water, chunk, mesh, FACE_WATER, FACE_WATER);
    raster_works_fill(&made->works, chunk->data->key.level, &mesh->works);
    FOR_EACH (const struct scene_building, building, &chunk->buildings)
        add_building(made, chunk->data, building, mesh);
    list_trim(&made->facets);
    list_trim(&made->buildings);
    FOR_EACH (const struct spotlight, flare, &mesh->flares)
        *LIST_ADD(struct spotlight, &made->flares) = *flare;
    return made;
}

static void quad_set_free(struct quad_set *set) {
    buffer_free(&set->quads);
    buffer_free(&set->faces);
    buffer_free(&set->batches);
    buffer_free(&set->boxes);
}

void raster_chunk_destroy(struct raster_chunk *chunk) {
    quad_set_free(&chunk->land);
    quad_set_free(&chunk->water);
    raster_works_free(&chunk->works);
    free(chunk->paint);
    FOR_EACH (struct raster_building, building, &chunk->buildings) {
        buffer_free(&building->close_boxes);
        free(building->spotlights);
    }
    buffer_free(&chunk->buildings);
    buffer_free(&chunk->facets);
    buffer_free(&chunk->flares);
    free(chunk);
}
