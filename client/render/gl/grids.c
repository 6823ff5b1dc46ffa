#include "client/render/gl/grids.h"

#include "client/render/gl/textures.h"
#include "client/render/scene/land.h"

enum {
    PATCH_POINTS = PATCH_SQUARES + 1,
    PATCH_INDICES = 6 * PATCH_SQUARES * PATCH_SQUARES,
    FIRST_LAYERS = 256,
};

// Pairs are X and Z. Points before the grid's first and after its last hang down as skirts.
struct grid_patch {
    uint32_t origin[2]; // the chunk's, in fixed coordinates
    int32_t cell_metres;
    int16_t first_point[2], skirt_before[2], skirt_after[2], step; // in cells
    int16_t layer;
};

const struct vertex_layout PATCH_LAYOUT = {
    sizeof(struct grid_patch),
    .per_instance = true,
    .attributes = {{"origin", 2, GL_INT, offsetof(struct grid_patch, origin)},
                   {"cell_metres", 1, GL_INT, offsetof(struct grid_patch, cell_metres)},
                   {"first_point", 2, GL_SHORT, offsetof(struct grid_patch, first_point)},
                   {"skirt_before", 2, GL_SHORT, offsetof(struct grid_patch, skirt_before)},
                   {"skirt_after", 2, GL_SHORT, offsetof(struct grid_patch, skirt_after)},
                   {"step_and_layer", 2, GL_SHORT, offsetof(struct grid_patch, step)}},
};

static GLuint create_patch_indices(void) {
    struct buffer indices = {0};
    for (int square = 0; square < PATCH_SQUARES * PATCH_SQUARES; square++) {
        int upper = square / PATCH_SQUARES * PATCH_POINTS + square % PATCH_SQUARES,
            lower = upper + PATCH_POINTS;
        const int corners[] = {upper, lower, lower + 1, upper, lower + 1, upper + 1};
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            *LIST_ADD(uint16_t, &indices) = (uint16_t)corners[i];
    }
    GLuint buffer = buffer_object_create(GL_ELEMENT_ARRAY_BUFFER, &indices);
    buffer_free(&indices);
    return buffer;
}

void gl_grids_create(struct gl_grids *grids, bool high) {
    glGenBuffers(1, &grids->stream);
    grids->vertex_array = vertex_array_create(&PATCH_LAYOUT, grids->stream);
    grids->indices = create_patch_indices();

    const GLenum kind = GL_TEXTURE_2D_ARRAY, wrap = GL_CLAMP_TO_EDGE;
    grids->heights = texture_create(UNIT_GRID_HEIGHTS, kind, wrap, GL_NEAREST);
    grids->colours = texture_create(UNIT_GRID_COLOURS, kind, wrap, smooth_filter(high));
    grids->forms = texture_create(UNIT_GRID_FORMS, kind, wrap, smooth_filter(high));
}

void gl_grids_destroy(struct gl_grids *grids) {
    glDeleteVertexArrays(1, &grids->vertex_array);
    glDeleteBuffers(2, (GLuint[]){grids->indices, grids->stream});
    glDeleteTextures(3, (GLuint[]){grids->heights, grids->colours, grids->forms});
    buffer_free(&grids->owners);
}

static void upload(const struct gl_grids *grids, int layer, const struct scene_chunk *chunk) {
    texture_bind(UNIT_GRID_HEIGHTS, GL_TEXTURE_2D_ARRAY, grids->heights);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, GRID_POINTS, GRID_POINTS, 1,
                    GL_RED_INTEGER, GL_SHORT, chunk->data->grid->height);

    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, grids->colours);
    pyramid_upload(layer, chunk->grid->paint.colours, CHUNK_CELLS);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, grids->forms);
    pyramid_upload(layer, chunk->grid->paint.forms, CHUNK_CELLS);
}

// A texture cannot grow, so what it held is uploaded again. Every layer has an owner.
static void add_layers(struct gl_grids *grids) {
    int before = (int)LIST_COUNT(const struct scene_chunk *, &grids->owners),
        count = MAX(2 * before, FIRST_LAYERS);
    texture_bind(UNIT_GRID_HEIGHTS, GL_TEXTURE_2D_ARRAY, grids->heights);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R16I, GRID_POINTS, GRID_POINTS, count, 0,
                 GL_RED_INTEGER, GL_SHORT, NULL);
    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, grids->colours);
    pyramids_allocate(CHUNK_CELLS, count);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, grids->forms);
    pyramids_allocate(CHUNK_CELLS, count);

    for (int layer = 0; layer < before; layer++)
        upload(grids, layer, LIST_ITEMS(const struct scene_chunk *, &grids->owners)[layer]);
    for (int layer = before; layer < count; layer++)
        *LIST_ADD(const struct scene_chunk *, &grids->owners) = NULL;
}

int gl_grids_load(struct gl_grids *grids, const struct scene_chunk *chunk) {
    int layer = 0;
    FOR_EACH (const struct scene_chunk *, owner, &grids->owners) {
        if (!*owner)
            break;
        layer++;
    }
    if (layer == (int)LIST_COUNT(const struct scene_chunk *, &grids->owners))
        add_layers(grids);

    LIST_ITEMS(const struct scene_chunk *, &grids->owners)[layer] = chunk;
    upload(grids, layer, chunk);
    return layer;
}

void gl_grids_unload(struct gl_grids *grids, int layer) {
    LIST_ITEMS(const struct scene_chunk *, &grids->owners)[layer] = NULL;
}

void gl_grids_bind_textures(const struct gl_grids *grids) {
    texture_bind(UNIT_GRID_HEIGHTS, GL_TEXTURE_2D_ARRAY, grids->heights);
    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, grids->colours);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, grids->forms);
}

static int16_t skirt_cells(const struct chunk_draw *draw, enum quad_group side) {
    return draw->skirts >> side & 1 ? SKIRT_CELLS : SHORT_SKIRT_CELLS;
}

void patches_add(struct buffer *patches, const struct chunk_draw *draw, int layer, int step) {
    struct key key = draw->chunk->data->key;
    int cells = 1 << step, along = howmany((CHUNK_CELLS >> step) + 2, PATCH_SQUARES);
    const struct grid_patch first = {
        .origin = {fixed_coordinate(key_origin_x(key), 0), fixed_coordinate(key_origin_z(key), 0)},
        .cell_metres = key_cell_metres(key),
        .skirt_before = {skirt_cells(draw, FACE_NEG_X), skirt_cells(draw, FACE_NEG_Z)},
        .skirt_after = {skirt_cells(draw, FACE_POS_X), skirt_cells(draw, FACE_POS_Z)},
        .step = (int16_t)cells,
        .layer = (int16_t)layer,
    };

    struct grid_patch *patch = or_exit(buffer_extend(patches, sizeof *patch * along * along));
    for (int row = 0; row < along; row++)
        for (int column = 0; column < along; column++, patch++) {
            *patch = first;
            patch->first_point[0] = (int16_t)((column * PATCH_SQUARES - 1) * cells);
            patch->first_point[1] = (int16_t)((row * PATCH_SQUARES - 1) * cells);
        }
}

void gl_grids_draw(const struct gl_grids *grids, struct buffer *patches) {
    glBindVertexArray(grids->vertex_array);
    buffer_object_stream(grids->stream, patches->bytes, patches->size);
    glDrawElementsInstanced(GL_TRIANGLES, PATCH_INDICES, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)LIST_COUNT(struct grid_patch, patches));
    patches->size = 0;
}
