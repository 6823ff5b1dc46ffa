#include "client/render/gl/works.h"

struct works_vertex {
    uint32_t x, z; // fixed coordinates in the world
    float y, uv[2];
    int8_t normal[4];
    struct works_look look;
};

const struct vertex_layout WORKS_LAYOUT = {
    sizeof(struct works_vertex),
    .attributes = {{"fixed_xz", 2, GL_INT, offsetof(struct works_vertex, x)},
                   {"y_and_uv", 3, GL_FLOAT, offsetof(struct works_vertex, y)},
                   {"normal_in", 4, GL_BYTE, offsetof(struct works_vertex, normal)},
                   {"tint_and_traits", 4, GL_UNSIGNED_BYTE,
                    offsetof(struct works_vertex, look.tint)},
                   {"texture_and_label", 2, GL_UNSIGNED_SHORT,
                    offsetof(struct works_vertex, look.texture)}},
};

void pack_works_vertices(struct key key, const struct buffer *quads, struct buffer *packed) {
    packed->size = 0;
    FOR_EACH (const struct works_quad, quad, quads) {
        struct works_vertex vertex = {.look = quad->look};
        for (int axis = 0; axis < 3; axis++)
            vertex.normal[axis] = (int8_t)lrintf(quad->normal[axis] * INT8_MAX);

        for (const struct corner *corner = quad->corners; corner < quad->corners + 4; corner++) {
            vertex.x = fixed_coordinate(key_origin_x(key), corner->position[0]);
            vertex.y = corner->position[1];
            vertex.z = fixed_coordinate(key_origin_z(key), corner->position[2]);
            memcpy(vertex.uv, corner->uv, sizeof vertex.uv);
            *LIST_ADD(struct works_vertex, packed) = vertex;
        }
    }
}
