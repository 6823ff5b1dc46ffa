#include "client/render/scene/voxels.h"

#include <assert.h>

#include "client/render/scene/land.h"
#include "common/shapes.h"

enum { SKIRT_OPENNESS = 210 };

struct quad_builder {
    struct buffer *quads;
    const struct chunk *chunk;
    enum quad_group group;
    uint32_t next_face, skirt_face;
};

// `box` is flat: it lies in the quad's own plane.
static void put_quad(struct quad_builder *builder, struct cell_box box, uint8_t block, bool skirt) {
    struct quad_axes axes = quad_axes(builder->group);
    int width = box.max[axes.width] - box.min[axes.width],
        height = MIN(box.max[axes.height] - box.min[axes.height], TALLEST_QUAD);
    *LIST_ADD(struct voxel_quad, builder->quads) = (struct voxel_quad){
        .material = chunk_material(builder->chunk, block),
        .first_face = skirt ? builder->skirt_face : builder->next_face + 1,
        .x = (uint8_t)box.min[0],
        .y = (int16_t)box.min[1],
        .z = (uint8_t)box.min[2],
        .width = (uint8_t)width,
        .height = (uint16_t)height,
        .group = (uint8_t)builder->group,
        .block = block,
        .climate = climate_at(builder->chunk, (float)(box.min[0] + box.max[0]) / 2,
                              (float)(box.min[2] + box.max[2]) / 2),
        .skirt = skirt,
    };
    builder->next_face += skirt ? 0 : 1 + width * height;
}

// The highest go first: seen from above, they hide the rest.
static void put_group(struct quad_builder *builder) {
    const struct quads *quads = &builder->chunk->quads[builder->group];
    struct quad_axes axes = quad_axes(builder->group);
    for (uint32_t i = quads->count; i-- > 0;) {
        struct cell_box box = quad_cells(quads, builder->group, i);
        box.min[axes.normal] = box.max[axes.normal] = box.min[axes.normal] + axes.positive;
        put_quad(builder, box, quads->block[i], false);
    }
}

// Skirts are cut short: the whole of them would cost a software renderer a screenful of pixels.
static void take_skirt(void *context, const struct polygon *wall) {
    struct quad_builder *builder = context;
    int level = builder->chunk->key.level;
    struct cell_box box;
    for (int axis = 0; axis < 3; axis++) {
        int32_t one = (int32_t)wall->corners[0].position[axis] >> level,
                other = (int32_t)wall->corners[2].position[axis] >> level;
        box.min[axis] = MIN(one, other);
        box.max[axis] = MAX(one, other);
    }
    box.min[1] = CLAMP(skirt_bottom(builder->chunk) >> level, box.min[1], box.max[1]);
    put_quad(builder, box, (uint8_t)wall->material, true);
}

struct voxel_groups voxels_mesh(const struct chunk *chunk, struct buffer *quads,
                                struct buffer *faces) {
    assert(quads->size == 0 && faces->size == 0);
    bake_faces(chunk, faces);
    *LIST_ADD(struct baked_face, faces) = (struct baked_face){0}; // a skirt is no step
    struct quad_builder builder = {quads, chunk,
                                   .skirt_face = LIST_COUNT(struct baked_face, faces)};
    memset(LIST_ADD(struct baked_face, faces), SKIRT_OPENNESS, sizeof(struct baked_face));

    struct voxel_groups made;
    for (; builder.group < QUAD_GROUPS; builder.group++) {
        uint32_t first = LIST_COUNT(struct voxel_quad, quads);
        put_group(&builder);
        made.groups[builder.group] = LIST_SINCE(struct voxel_quad, quads, first);

        first = LIST_COUNT(struct voxel_quad, quads);
        if (quad_axes(builder.group).normal != 1)
            shape_skirt(chunk, builder.group, 1, (struct polygon_sink){take_skirt, &builder});
        made.skirts[builder.group] = LIST_SINCE(struct voxel_quad, quads, first);
    }
    assert(builder.next_face + 1 == builder.skirt_face);
    return made;
}
