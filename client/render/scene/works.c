#include "client/render/scene/works.h"

#include "client/render/scene/land.h"
#include "common/shapes/works.h"

static const float LAMP_METRES = 8; // above the ground: what reaches higher is out of their light

struct works_mesher {
    const struct chunk *chunk;
    struct buffer ranks[WORKS_RANKS];
};

static int rank_of(float thickness) {
    int rank = 0;
    while (rank + 1 < WORKS_RANKS && thickness * (float)(1 << rank) <= 1)
        rank++;
    return rank;
}

static struct works_look look_of(const struct chunk *chunk, const struct works_face *face) {
    const struct material_info *material = chunk_material(chunk, face->polygon.material);
    vec3 tint = GLM_VEC3_ONE_INIT;
    if (face->polygon.paint) {
        paint_factor(face->polygon.paint, tint);
    } else if (material->tinted) {
        const float *at = face->polygon.corners[0].position;
        float cell = (float)key_cell_metres(chunk->key);
        climate_colour(climate_at(chunk, glm_clamp(at[0] / cell, 0, CHUNK_CELLS),
                                  glm_clamp(at[2] / cell, 0, CHUNK_CELLS)),
                       tint);
    }

    struct works_look look = {.traits =
                                  (uint8_t)((material->lamplit ? WORKS_LAMPLIT : 0) |
                                            (material->label == LABEL_LAMP ? WORKS_GLOWS : 0) |
                                            face->layer << WORKS_LAYER_SHIFT),
                              .texture = material->texture,
                              .label = (uint16_t)material->label};
    for (int i = 0; i < 3; i++)
        look.tint[i] = (uint8_t)MIN(lrintf(tint[i] * WORKS_TINT_UNIT), UINT8_MAX);
    return look;
}

static void take_polygon(void *context, const struct polygon *polygon) {
    struct works_mesher *mesher = context;
    const struct works_face *face = works_face_of(polygon);
    struct works_quad *quad = LIST_ADD(struct works_quad, &mesher->ranks[rank_of(face->thickness)]);
    for (int i = 0; i < 4; i++)
        quad->corners[i] = polygon->corners[MIN(i, polygon->corner_count - 1)];
    memcpy(quad->normal, polygon->normal, sizeof quad->normal);
    quad->look = look_of(mesher->chunk, face);
}

static float top_of(const struct works_quad *quad) {
    float top = -INFINITY;
    for (int i = 0; i < 4; i++)
        top = fmaxf(top, quad->corners[i].position[1]);
    return top;
}

// The ground map knows no heights, so it would floodlight a bridge's towers and arches.
static void mark_aloft(struct buffer *quads) {
    float ground = -INFINITY;
    FOR_EACH (const struct works_quad, quad, quads)
        if (quad->look.label != LABEL_BUILDING && quad->look.label != LABEL_LAMP)
            ground = fmaxf(ground, top_of(quad));

    FOR_EACH (struct works_quad, quad, quads)
        if (top_of(quad) > ground + LAMP_METRES)
            quad->look.traits |= WORKS_ALOFT;
}

struct scene_works works_mesh(const struct chunk *chunk, struct buffer *quads) {
    struct works_mesher mesher = {chunk, .ranks[0] = *quads};
    shape_works(chunk, (struct polygon_sink){take_polygon, &mesher});

    *quads = mesher.ranks[0];
    struct scene_works works = {{LIST_COUNT(struct works_quad, quads)}};
    for (int rank = 1; rank < WORKS_RANKS; rank++) {
        FOR_EACH (const struct works_quad, quad, &mesher.ranks[rank])
            *LIST_ADD(struct works_quad, quads) = *quad;
        works.rank_ends[rank] = LIST_COUNT(struct works_quad, quads);
        buffer_free(&mesher.ranks[rank]);
    }
    mark_aloft(quads);
    return works;
}

uint32_t works_quads_shown(const struct scene_works *works, float least_metres) {
    return works->rank_ends[rank_of(least_metres)];
}
