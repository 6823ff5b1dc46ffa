// Makes a draft's equal corners one vertex.
#include <string.h>

#include <cglm/vec3.h>
#include <xxhash.h>

#include "common/assets/model/draft.h"
#include "common/basics.h"

// The vertices so far, each as its index plus one. It is never more than half full.
struct vertex_table {
    uint16_t *slots;
    size_t mask;
};

// -1 if the mesh is full.
static int find_or_add(struct vertex_table table, const struct model_vertex *vertex,
                       struct model_mesh *mesh) {
    size_t slot = XXH3_64bits(vertex, sizeof *vertex) & table.mask;
    while (table.slots[slot] && memcmp((const uint8_t *)&mesh->vertices[table.slots[slot] - 1],
                                       (const uint8_t *)vertex, sizeof *vertex) != 0)
        slot = (slot + 1) & table.mask;

    if (!table.slots[slot] && mesh->vertex_count < MAX_MODEL_VERTICES) {
        mesh->vertices[mesh->vertex_count++] = *vertex;
        table.slots[slot] = (uint16_t)mesh->vertex_count;
    }
    return table.slots[slot] - 1;
}

static bool lacks_normal(const struct model_vertex *corner) {
    return glm_vec3_eq((float *)corner->normal, 0);
}

// Corners that lack a normal take their face's if `flat`, and else are welded without one.
static bool weld(const struct model_draft *draft, struct vertex_table table, bool flat,
                 struct model_mesh *mesh) {
    memset(table.slots, 0, (table.mask + 1) * sizeof *table.slots);
    mesh->vertex_count = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i / 3];
        struct model_vertex corner = triangle->corners[i % 3];
        if (flat && lacks_normal(&corner))
            glm_vec3_copy(triangle->normal, corner.normal);

        int index = find_or_add(table, &corner, mesh);
        if (index < 0)
            return false;
        mesh->indices[i] = (uint16_t)index;
    }
    return true;
}

static void smooth_missing_normals(const struct model_draft *draft, struct model_mesh *mesh) {
    struct draft_triangle *triangles = DRAFT_ITEMS(triangle, draft);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        float *sum = mesh->vertices[mesh->indices[i]].normal;
        if (lacks_normal(&triangles[i / 3].corners[i % 3]))
            glm_vec3_add(sum, triangles[i / 3].normal, sum);
    }

    for (uint32_t i = 0; i < mesh->index_count; i++) {
        float *sum = mesh->vertices[mesh->indices[i]].normal;
        bool cancels = glm_vec3_norm2(sum) < FLT_EPSILON;
        glm_vec3_normalize_to(cancels ? triangles[i / 3].normal : sum, sum);
    }
}

// Flat faces share no vertices, so a mesh that is too dense for that is shaded smoothly.
static bool fill_mesh(const struct model_draft *draft, struct vertex_table table,
                      struct model_mesh *mesh) {
    if (!table.slots || !mesh->vertices || !mesh->indices)
        return FAIL(draft->error, "%s: " OUT_OF_MEMORY, draft->path);
    if (weld(draft, table, true, mesh))
        return true;
    if (!weld(draft, table, false, mesh))
        return FAIL(draft->error,
                    "%s: more than %d vertices, where each normal and texture coordinate of a "
                    "point counts; simplify the model, or shade it smoothly",
                    draft->path, MAX_MODEL_VERTICES);
    smooth_missing_normals(draft, mesh);
    return true;
}

bool draft_weld(const struct model_draft *draft, struct model_mesh *mesh) {
    uint32_t corners = 3 * DRAFT_COUNT(triangle, draft), most = MIN(corners, MAX_MODEL_VERTICES);
    if (corners == 0)
        return FAIL(draft->error, "%s: there are no faces", draft->path);

    size_t slots = 1;
    while (slots < 2 * (size_t)most)
        slots *= 2;
    struct vertex_table table = {malloc(slots * sizeof *table.slots), slots - 1};
    *mesh = (struct model_mesh){.vertices = malloc(most * sizeof *mesh->vertices),
                                .indices = malloc(corners * sizeof *mesh->indices),
                                .index_count = corners};

    bool filled = fill_mesh(draft, table, mesh);
    free(table.slots);
    if (filled)
        model_mesh_measure(mesh);
    else
        model_mesh_free(mesh);
    return filled;
}
