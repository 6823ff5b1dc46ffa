#include "client/render/cpu_share.h"

#include "client/render/list.h"
#include "client/render/renderer.h"

void cpu_share_free(struct cpu_share *share) {
    if (share->raster)
        raster_destroy(share->raster);
    buffer_free(&share->pieces);
    *share = (struct cpu_share){0};
}

void cpu_share_mark(struct cpu_share *share, const vec4 marking) {
    int number = marking[3] > 0 ? ++share->last_marking : 0;
    glm_vec4_copy((float *)marking, share->markings[number]);
    while (share->marked_pieces < LIST_COUNT(struct piece, &share->pieces))
        LIST_ITEMS(struct piece, &share->pieces)[share->marked_pieces++].marking = number;
}

// A software driver's buffers are plain memory, so this copies nothing.
static const void *map(const struct arena *arena) {
    glBindBuffer(GL_COPY_READ_BUFFER, arena->buffer);
    return or_abort(glMapBuffer(GL_COPY_READ_BUFFER, GL_READ_ONLY));
}

static void unmap(const struct arena *arena) {
    glBindBuffer(GL_COPY_READ_BUFFER, arena->buffer);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

static void upload(const struct target *target, const struct raster_picture *picture) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->stride);
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, target->colours[0]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RGBA,
                    GL_UNSIGNED_BYTE, picture->colours);
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, target->depth);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_DEPTH_COMPONENT,
                    GL_FLOAT, picture->depths);
    texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void cpu_share_draw(struct renderer *renderer, const struct frame *frame, const struct view *view,
                    struct frame_stats *stats) {
    struct cpu_share *share = &renderer->cpu_share;
    const struct scene *scene = &renderer->scene;
    struct pass_uniforms pass = view_uniforms(view);
    struct sitting sitting = {
        .width = frame->width,
        .height = frame->height,
        .pass = &pass,
        .frame = &renderer->uniforms,
        .headlight = frame->headlight,
        .no_cull = frame->no_cull,
        .markings = share->markings,
        .pieces = LIST_ITEMS(struct piece, &share->pieces),
        .piece_count = LIST_COUNT(struct piece, &share->pieces),
        .quads = map(&scene->voxels.quads),
        .faces = map(&scene->voxels.faces),
        .building_vertices = map(&scene->buildings.quads),
        .prop_vertices = LIST_ITEMS(struct mesh_vertex, &scene->instances.corners),
        .materials = renderer->textures.materials,
        .material_size = renderer->textures.size,
        .ground_map =
            renderer->uniforms.night > 0 ? ground_map_texels(&renderer->ground_map) : NULL,
        .ground_map_size = renderer->ground_map.texels,
    };
    for (int i = 0; frame->backdrop && i < 4; i++)
        sitting.backdrop.rgba[i] = unit_byte(frame->backdrop[i]);
    struct raster_picture picture = raster_draw(share->raster, &sitting);
    unmap(&scene->voxels.quads);
    unmap(&scene->voxels.faces);
    unmap(&scene->buildings.quads);
    upload(&renderer->picture, &picture);
    stats->triangles += picture.triangles;
    share->pieces.size = share->marked_pieces = share->last_marking = 0;
}
