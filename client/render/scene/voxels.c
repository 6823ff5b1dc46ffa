#include "client/render/scene/voxels.h"

#include "client/render/list.h"
#include "client/render/raster/piece.h"
#include "client/render/scene/occlusion.h"
#include "client/render/scene/palette.h"
#include "client/render/shaders.h"
#include "client/render/textures.h"
#include "common/shapes.h"

enum { SKIRT_CELLS = 16 };

static void put_first_faces(struct voxels *voxels) {
    for (int climate = 0; climate <= UINT8_MAX; climate++) {
        vec3 tint;
        climate_colour((uint8_t)climate, tint);
        *LIST_ADD(struct face, &voxels->new_faces) =
            (struct face){{unit_byte(tint[0] / 4), unit_byte(tint[1] / 4), unit_byte(tint[2] / 4)}};
    }
    *LIST_ADD(struct face, &voxels->new_faces) = (struct face){{210, 210, 210, 210}};
    arena_put(&voxels->faces, &voxels->new_faces);
}

void voxels_create(struct voxels *voxels, GLuint quad_indices) {
    voxels->quads = arena_create(sizeof(struct packed_quad));
    voxels->faces = arena_create(sizeof(struct face));
    voxels->quad_texture = buffer_texture_create(voxels->quads.buffer, GL_RGBA32UI);
    voxels->face_texture = buffer_texture_create(voxels->faces.buffer, GL_RGBA8);
    voxels->vertex_array = vertex_array_create(0, quad_indices, NULL, 0);
    put_first_faces(voxels);
}

void voxels_destroy(struct voxels *voxels) {
    glDeleteVertexArrays(1, &voxels->vertex_array);
    glDeleteTextures(2, (GLuint[]){voxels->quad_texture, voxels->face_texture});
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
};

// `box` is flat: it lies in the quad's own plane.
static void put_quad(struct builder *builder, struct cell_box box, uint8_t block,
                     uint32_t first_face) {
    struct key key = builder->chunk->key;
    bool baked = first_face != SKIRT_FACE;
    struct quad_axes axes = quad_axes(builder->group);
    const struct material_info *material = &material_info[block_material(block)];
    uint32_t x = key_origin_x(key) + (box.min[0] << key.level),
             z = key_origin_z(key) + (box.min[2] << key.level);
    uint32_t width = box.max[axes.width] - box.min[axes.width],
             height = MIN(box.max[axes.height] - box.min[axes.height], 4095);
    uint32_t climate = climate_at(builder->chunk, (float)(box.min[0] + box.max[0]) / 2,
                                  (float)(box.min[2] + box.max[2]) / 2);
    *LIST_ADD(struct packed_quad, &builder->voxels->new_quads) = (struct packed_quad){
        .place = (uint16_t)x | z << 16,
        .kind = (uint16_t)box.min[1] | block << 16 | builder->group << 24 |
                material_is_lamplit(block_material(block)) << 27 | baked << 28,
        .look = first_face | material->label << 27 | (uint32_t)material->tinted << 31,
        .size = width | height << 8 | key.level << 20 | climate << 24,
    };
}

// The highest go first: seen from above, they hide the rest. Returns where their faces end.
static uint32_t put_group(struct builder *builder, uint32_t face) {
    const struct quads *quads = &builder->chunk->quads[builder->group];
    struct quad_axes axes = quad_axes(builder->group);
    for (uint32_t i = quads->count; i-- > 0;) {
        struct cell_box box = quad_cells(quads, builder->group, i);
        box.min[axes.normal] = box.max[axes.normal] = box.min[axes.normal] + axes.positive;
        put_quad(builder, box, quads->block[i], face);
        face += quads->width[i] * quads->height[i];
    }
    return face;
}

// Skirts are cut short: the whole of them would cost a software renderer a screenful of pixels.
static void take_skirt(void *context, const struct polygon *wall) {
    struct builder *builder = context;
    int level = builder->chunk->key.level;
    struct cell_box box;
    for (int axis = 0; axis < 3; axis++) {
        int32_t one = (int32_t)wall->corners[0].position[axis] >> level,
                other = (int32_t)wall->corners[2].position[axis] >> level;
        box.min[axis] = MIN(one, other);
        box.max[axis] = MAX(one, other);
    }
    box.min[1] = CLAMP(voxel_skirt_bottom(builder->chunk) >> level, box.min[1], box.max[1]);
    put_quad(builder, box, (uint8_t)wall->material, SKIRT_FACE);
}

// The quads that were made after `last`.
static struct span made_after(const struct voxels *voxels, struct span last) {
    uint32_t first = last.first + last.count;
    return (struct span){first, LIST_COUNT(struct packed_quad, &voxels->new_quads) - first};
}

struct voxel_mesh voxels_upload(struct voxels *voxels, const struct chunk *chunk) {
    voxels->new_quads.size = voxels->new_faces.size = 0;
    struct columns *columns = or_abort(columns_of(chunk));
    struct builder builder = {voxels, chunk, FACE_POS_X};
    bake_faces(chunk, columns, &voxels->new_faces);
    free(columns);
    struct voxel_mesh mesh = {.faces = arena_put(&voxels->faces, &voxels->new_faces)};

    struct span last = {0};
    for (uint32_t face = mesh.faces.first; builder.group < QUAD_GROUPS; builder.group++) {
        face = put_group(&builder, face);
        last = mesh.groups[builder.group] = made_after(voxels, last);
        if (quad_axes(builder.group).normal != 1)
            shape_skirt(chunk, builder.group, 1, (struct polygon_sink){take_skirt, &builder});
        last = mesh.skirts[builder.group] = made_after(voxels, last);
    }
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

void voxels_select(struct voxels *voxels, const struct voxel_mesh *mesh, unsigned groups,
                   unsigned skirts, const struct view *view, const struct sighting *sighting) {
    struct piece piece = {sighting->box, PIECE_VOXELS, .quads = {{0}}};
    for (int group = 0; group < FACE_WATER; group++) {
        if (!(groups >> group & 1))
            continue;
        piece.quads[group] = mesh->groups[group];
        piece.quads[group].count += skirts >> group & 1 ? mesh->skirts[group].count : 0;
        if (!view->pieces)
            draws_add_quads(&voxels->land, piece.quads[group]);
    }
    if (view->pieces)
        *LIST_ADD(struct piece, view->pieces) = piece;
}
