#include "client/render/scene/voxels.h"

#include "client/render/list.h"
#include "client/render/scene/occlusion.h"
#include "client/render/scene/palette.h"
#include "client/render/shaders.h"
#include "common/shapes.h"

enum { SKIRT_CELLS = 16, TINT_ONE = 64 };
enum { FACING_POSITIVE = 1 << 2, FACING_OUTWARDS_X = 1 << 3, FACING_STREET = 1 << 6 };

struct voxel_vertex {
    uint32_t x, z;
    int16_t y, facing;
    int16_t uv[2]; // metres
    uint32_t first_face;
    uint8_t cell[2], faces_to_a_row, label;
    uint8_t tint[3], material;
};

static const struct attribute attributes[] = {
    {2, GL_INT, offsetof(struct voxel_vertex, x)},
    {4, GL_SHORT, offsetof(struct voxel_vertex, y)},
    {1, GL_UNSIGNED_INT, offsetof(struct voxel_vertex, first_face)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct voxel_vertex, cell)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct voxel_vertex, tint)},
    {0},
};

void voxels_create(struct voxels *voxels, GLuint quad_indices) {
    voxels->quads = arena_create(4 * sizeof(struct voxel_vertex));
    voxels->faces = arena_create(sizeof(struct face));
    voxels->face_texture = arena_texture(&voxels->faces, GL_RGBA8);
    voxels->vertex_array = vertex_array_create(voxels->quads.buffer, quad_indices, attributes,
                                               sizeof(struct voxel_vertex));
}

void voxels_destroy(struct voxels *voxels) {
    glDeleteVertexArrays(1, &voxels->vertex_array);
    glDeleteTextures(1, &voxels->face_texture);
    arena_destroy(&voxels->quads);
    arena_destroy(&voxels->faces);
    draws_free(&voxels->land);
    draws_free(&voxels->water);
    buffer_free(&voxels->new_quads);
    buffer_free(&voxels->new_faces);
}

int32_t voxel_skirt_bottom(const struct chunk *chunk) {
    return chunk->bounds.min[1] - SKIRT_CELLS * key_cell_metres(chunk->key);
}

struct builder {
    struct voxels *voxels;
    const struct chunk *chunk;
    enum quad_group group;
    uint32_t first_face; // the chunk's first stands for every face that has none baked
};

static struct voxel_vertex make_vertex(const struct builder *builder, const struct polygon *polygon,
                                       int index) {
    const struct chunk *chunk = builder->chunk;
    const float *position = polygon->corners[index].position, *uv = polygon->corners[index].uv;
    const float *opposite = polygon->corners[index ^ 2].position;
    struct quad_axes axes = quad_axes(builder->group);
    float cells = 1 / (float)key_cell_metres(chunk->key);
    float raised = glm_max((float)voxel_skirt_bottom(chunk) - position[1], 0);

    int facing = axes.normal | (axes.positive ? FACING_POSITIVE : 0) |
                 (material_is_lamplit(polygon->material) ? FACING_STREET : 0);
    for (int axis = 0; axis < 3; axis++)
        facing |= position[axis] > opposite[axis] ? FACING_OUTWARDS_X << axis : 0;
    struct voxel_vertex vertex = {
        .x = fixed_coordinate(key_origin_x(chunk->key), position[0]),
        .z = fixed_coordinate(key_origin_z(chunk->key), position[2]),
        .y = (int16_t)(position[1] + raised),
        .facing = (int16_t)facing,
        .uv = {(int16_t)(uv[0] * BLOCK_TILE_METRES), (int16_t)(uv[1] * BLOCK_TILE_METRES - raised)},
        .first_face = builder->first_face,
        .label = (uint8_t)material_info[polygon->material].label,
        .material = (uint8_t)polygon->material,
    };
    if (builder->first_face) {
        float across = (position[axes.width] - opposite[axes.width]) * cells;
        vertex.cell[0] = (uint8_t)glm_max(across, 0);
        vertex.cell[1] =
            (uint8_t)glm_max((position[axes.height] - opposite[axes.height]) * cells, 0);
        vertex.faces_to_a_row = (uint8_t)fabsf(across);
    }
    vec3 tint = {1, 1, 1};
    if (material_info[polygon->material].tinted)
        climate_tint(chunk, position[0] * cells, position[2] * cells, tint);
    for (int channel = 0; channel < 3; channel++)
        vertex.tint[channel] = (uint8_t)(tint[channel] * TINT_ONE + 0.5f);
    return vertex;
}

static void take_quad(void *context, const struct polygon *polygon) {
    struct builder *builder = context;
    struct voxel_vertex *quad =
        or_abort(buffer_extend(&builder->voxels->new_quads, 4 * sizeof *quad));
    for (int i = 0; i < 4; i++)
        quad[i] = make_vertex(builder, polygon, i);
}

// The quads that were made since `start` was the end.
static struct span made_since(const struct voxels *voxels, struct span start) {
    uint32_t first = start.first + start.count;
    return (struct span){first, LIST_COUNT(struct voxel_vertex, &voxels->new_quads) / 4 - first};
}

static void build(struct voxels *voxels, const struct chunk *chunk, struct voxel_mesh *mesh) {
    struct builder builder = {.voxels = voxels, .chunk = chunk};
    struct polygon_sink sink = {take_quad, &builder};
    struct columns *columns = chunk->grid ? NULL : or_abort(columns_of(chunk));
    struct span last = {0};
    *LIST_ADD(struct face, &voxels->new_faces) = (struct face){{200, 200, 200, 200}};
    for (enum quad_group group = 0; group < QUAD_GROUPS; group++) {
        builder.group = group;
        for (uint32_t i = 0; i < chunk->quads[group].count; i++) {
            if (columns) {
                builder.first_face = LIST_COUNT(struct face, &voxels->new_faces);
                bake_faces(chunk, columns, group, i, &voxels->new_faces);
            }
            shape_quad(chunk, group, i, sink);
        }
        last = mesh->groups[group] = made_since(voxels, last);
        builder.first_face = 0;
        if (columns && quad_axes(group).normal != 1)
            shape_skirt(chunk, group, 1, sink);
        last = mesh->skirts[group] = made_since(voxels, last);
    }
    free(columns);
}

struct voxel_mesh voxels_upload(struct voxels *voxels, const struct chunk *chunk) {
    struct voxel_mesh mesh = {0};
    voxels->new_quads.size = voxels->new_faces.size = 0;
    build(voxels, chunk, &mesh);
    mesh.faces = arena_put(&voxels->faces, &voxels->new_faces);
    FOR_EACH (struct voxel_vertex, vertex, &voxels->new_quads)
        vertex->first_face += mesh.faces.first;
    mesh.quads = arena_put(&voxels->quads, &voxels->new_quads);
    for (int group = 0; group < QUAD_GROUPS; group++) {
        mesh.groups[group].first += mesh.quads.first;
        mesh.skirts[group].first += mesh.quads.first;
    }
    return mesh;
}

void voxels_release(struct voxels *voxels, const struct voxel_mesh *mesh) {
    arena_release(&voxels->quads, mesh->quads);
    arena_release(&voxels->faces, mesh->faces);
}

static bool may_face_eye(enum quad_group group, const struct view *view, const struct box *box) {
    struct quad_axes axes = quad_axes(group);
    float eye = view->eye[axes.normal];
    return view->no_cull ||
           (axes.positive ? eye > box->min[axes.normal] : eye < box->max[axes.normal]);
}

void voxels_select(struct voxels *voxels, const struct voxel_mesh *mesh, unsigned bare_sides,
                   const struct view *view, const struct sighting *sighting) {
    for (enum quad_group group = 0; group < FACE_WATER; group++) {
        if (!may_face_eye(group, view, &sighting->box))
            continue;
        draws_add_quads(&voxels->land, mesh->groups[group]);
        if (bare_sides >> group & 1 && view->variant != VARIANT_DEPTH)
            draws_add_quads(&voxels->land, mesh->skirts[group]);
    }
    // In colour a grid paints its own water.
    bool shows = !(view->variant & (VARIANT_DEPTH | VARIANT_MIRRORED));
    if (view->variant == VARIANT_LAYERS || (shows && !sighting->chunk->grid))
        draws_add_quads(&voxels->water, mesh->groups[FACE_WATER]);
}
