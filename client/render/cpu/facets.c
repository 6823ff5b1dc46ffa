// Turns buildings and models into facets, which know their texture at any point of their planes.
#include "client/render/cpu/geometry.h"

// Makes a value that is given at a triangle's corners a function of the position.
struct affine_basis {
    vec3 corner;
    vec3 duals[2]; // each has a dot product of 1 with one side, and of 0 with the other
};

static void affine_map(const struct affine_basis *basis, float corner, float first, float second,
                       vec4 map) {
    glm_vec3_scale((float *)basis->duals[0], first - corner, map);
    glm_vec3_muladds((float *)basis->duals[1], second - corner, map);
    map[3] = corner - glm_vec3_dot(map, (float *)basis->corner);
}

// The facet's other fields are the caller's to fill. NULL if it has no area.
static struct facet *add_facet(struct buffer *facets, const struct corner *const corners[3],
                               struct affine_basis *basis) {
    struct facet facet = {.sides = {{[3] = TRIANGLE}, {[3] = TRIANGLE}}};
    glm_vec3_copy((float *)corners[0]->position, facet.corner);
    for (int i = 0; i < 2; i++)
        glm_vec3_sub((float *)corners[i + 1]->position, facet.corner, facet.sides[i]);
    vec3 plane;
    glm_vec3_cross(facet.sides[0], facet.sides[1], plane);
    float area_squared = glm_vec3_norm2(plane);
    if (!isnormal(area_squared))
        return NULL;

    glm_vec3_divs(plane, sqrtf(area_squared), facet.normal);
    glm_vec3_divs(plane, area_squared, plane);
    glm_vec3_copy(facet.corner, basis->corner);
    glm_vec3_cross(facet.sides[1], plane, basis->duals[0]);
    glm_vec3_cross(plane, facet.sides[0], basis->duals[1]);
    for (int i = 0; i < 2; i++)
        affine_map(basis, corners[0]->uv[i], corners[1]->uv[i], corners[2]->uv[i], facet.uv[i]);

    struct facet *added = LIST_ADD(struct facet, facets);
    *added = facet;
    return added;
}

struct raster_model raster_model_of(const struct model_mesh *mesh,
                                    const struct material_info *material) {
    struct raster_model made = {.material = material};
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        const struct model_vertex *vertices[3];
        struct corner corners[3];
        for (int i = 0; i < 3; i++) {
            vertices[i] = &mesh->vertices[mesh->indices[first + i]];
            memcpy(corners[i].position, vertices[i]->position, sizeof corners[i].position);
            memcpy(corners[i].uv, vertices[i]->uv, sizeof corners[i].uv);
        }
        struct affine_basis basis;
        struct facet *facet = add_facet(
            &made.facets, (const struct corner *[]){&corners[0], &corners[1], &corners[2]}, &basis);
        if (!facet)
            continue;

        facet->material = (int16_t)material->texture;
        facet->finish = (int16_t)vertices[2]->finish;
        struct smooth_normal *normal = LIST_ADD(struct smooth_normal, &made.normals);
        for (int axis = 0; axis < 3; axis++)
            affine_map(&basis, vertices[0]->normal[axis], vertices[1]->normal[axis],
                       vertices[2]->normal[axis], normal->axes[axis]);
    }
    return made;
}

void raster_model_free(struct raster_model *model) {
    buffer_free(&model->facets);
    buffer_free(&model->normals);
}

static struct corner corner_from_base(const struct building_vertex *vertex, struct key key,
                                      const vec3 base) {
    int32_t x = (int32_t)(vertex->x - fixed_coordinate(key_origin_x(key), base[0])),
            z = (int32_t)(vertex->z - fixed_coordinate(key_origin_z(key), base[2]));
    return (struct corner){
        {(float)x / FIXED_PER_METRE, vertex->y - base[1], (float)z / FIXED_PER_METRE},
        {vertex->uv[0], vertex->uv[1]}};
}

// Takes the corner opposite the facet's first in, if that lies on its plane and in its texture.
static bool take_opposite(struct facet *facet, const struct affine_basis *basis,
                          const struct corner *corner, bool blurred) {
    const float rounding = 4.0f / FIXED_PER_METRE, least_share = 0.05f;
    vec3 way;
    glm_vec3_sub((float *)corner->position, facet->corner, way);
    float shares[2], error = fabsf(glm_vec3_dot(way, facet->normal));
    for (int i = 0; i < 2; i++) {
        shares[i] = glm_vec3_dot(way, (float *)basis->duals[i]);
        float mapped = glm_vec3_dot(facet->uv[i], (float *)corner->position) + facet->uv[i][3];
        error += blurred ? 0 : fabsf(mapped - corner->uv[i]);
    }

    bool is_convex = MIN(shares[0], shares[1]) > least_share && shares[0] + shares[1] > 1;
    if (!is_convex || error >= rounding)
        return false;
    for (int i = 0; i < 2; i++)
        facet->sides[i][3] = shares[i];
    return true;
}

void facets_add_quad(struct buffer *facets, const struct corner corners[4], bool blurred) {
    struct affine_basis basis;
    struct facet *whole =
        add_facet(facets, (const struct corner *[]){&corners[0], &corners[1], &corners[3]}, &basis);
    bool is_triangle = glm_vec3_eqv((float *)corners[2].position, (float *)corners[3].position);
    if (is_triangle || (whole && take_opposite(whole, &basis, &corners[2], blurred)))
        return;

    // Otherwise it is a fan, which has the other diagonal.
    facets->size -= whole ? sizeof *whole : 0;
    for (int i = 1; i <= 2; i++)
        add_facet(facets, (const struct corner *[]){&corners[0], &corners[i], &corners[i + 1]},
                  &basis);
}

void facets_add_building(struct buffer *facets, const struct building_vertex (*quads)[4],
                         uint32_t count, struct key key, const vec3 base) {
    for (uint32_t quad = 0; quad < count; quad++) {
        struct corner corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = corner_from_base(&quads[quad][i], key, base);

        size_t before = LIST_COUNT(struct facet, facets);
        facets_add_quad(facets, corners, false);
        for (size_t i = before; i < LIST_COUNT(struct facet, facets); i++) {
            struct facet *facet = &LIST_ITEMS(struct facet, facets)[i];
            const struct building_vertex *first = quads[quad];
            facet->material = (int16_t)(first->texture_high << 8 | first->texture_low);
            facet->finish = first->surface;
            memcpy(facet->paint, first->paint, sizeof first->paint);
        }
    }
}

static struct box box_around(const struct facet *facets, uint32_t count) {
    struct box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const struct facet *facet = facets; facet < facets + count; facet++)
        for (int axis = 0; axis < 3; axis++) {
            float first = facet->sides[0][axis], second = facet->sides[1][axis];
            float both = first * facet->sides[0][3] + second * facet->sides[1][3],
                  at = facet->corner[axis];
            box.min[axis] = MIN(box.min[axis], at + MIN(MIN(first, second), MIN(both, 0)));
            box.max[axis] = MAX(box.max[axis], at + MAX(MAX(first, second), MAX(both, 0)));
        }
    return box;
}

struct buffer boxes_of_facets(const struct facet *facets, uint32_t count) {
    struct buffer boxes = {0};
    for (uint32_t first = 0; first < count; first += BATCH) {
        struct box box = box_around(facets + first, MIN(count - first, BATCH));
        box_batches_add(&boxes, first / BATCH, &box);
    }
    return boxes;
}
