#include "client/render/scene/occlusion.h"

#include "client/render/list.h"
#include "client/render/pyramid.h"
#include "client/render/uniforms.h"

// The cells in front of a quad, with a border of one. Each holds a value, or SOLID.
enum { SHEET = CHUNK_CELLS + 2 };
static const float SOLID = -1;

// Light reaches under leaves and ledges, but hardly into caves.
static float daylight_in(struct column column, int y, int cell_metres) {
    int cover = 0;
    for (const struct solid_run *run = column.runs + column.count;
         run > column.runs && run[-1].top > y;) {
        run--;
        if (run->bottom <= y)
            return SOLID;
        bool tree = material_info[block_material(run->block)].label == LABEL_TREE;
        cover += tree ? 2 : (run->top - run->bottom) * cell_metres;
    }
    return cover ? 0.05f + 0.62f / (1 + (float)(cover * cover) / 80) : 1;
}

static float water_in(struct column column, int cell_metres) {
    int bed = WORLD_BOTTOM;
    for (uint32_t i = 0; i < column.count && column.runs[i].bottom < 0; i++)
        bed = column.runs[i].top;
    return (float)CLAMP(-bed * cell_metres, 0, DEEPEST_WATER) / DEEPEST_WATER;
}

static float cell_value(const struct chunk *chunk, const struct columns *columns,
                        enum quad_group group, const int cell[3]) {
    int x = CLAMP(cell[0], 0, CHUNK_CELLS - 1), z = CLAMP(cell[2], 0, CHUNK_CELLS - 1);
    struct column column = column_at(columns, x, z);
    int metres = key_cell_metres(chunk->key);
    if (group == FACE_WATER)
        return water_in(column, metres);
    // The next chunk is taken to go on like this one, except that it is open before a face.
    float light = daylight_in(column, cell[1], metres);
    int ahead = cell[quad_axes(group).normal];
    bool outside =
        group != FACE_POS_Y && group != FACE_NEG_Y && (ahead < 0 || ahead >= CHUNK_CELLS);
    return outside && light == SOLID ? 0.75f : light;
}

static uint8_t corner_value(enum quad_group group, const float *lower, const float *upper) {
    static const float open_by_solids[] = {1, 0.76f / 3, 0.58f / 2, 0.44f, 0};
    const float around[4] = {lower[0], lower[1], upper[0], upper[1]};
    float sum = 0;
    int solids = 0;
    for (int i = 0; i < 4; i++) {
        solids += around[i] == SOLID;
        sum += glm_max(around[i], 0);
    }
    if (group == FACE_WATER)
        return unit_byte(sqrtf(sum / 4));
    return unit_byte(solids ? sum * open_by_solids[solids] : sum / 4);
}

static void bake_quad(const struct chunk *chunk, const struct columns *columns,
                      enum quad_group group, uint32_t index, struct buffer *faces) {
    const struct quads *quads = &chunk->quads[group];
    struct quad_axes axes = quad_axes(group);
    struct cell_box box = quad_cells(quads, group, index);
    int width = quads->width[index], height = quads->height[index];
    struct face *face = or_abort(buffer_extend(faces, sizeof *face * width * height));

    float cells[2][SHEET] = {0};
    uint8_t corners[2][SHEET] = {0};
    int cell[3];
    cell[axes.normal] = box.min[axes.normal] + (axes.positive ? 1 : -1);
    for (int row = 0; row < height + 2; row++) {
        int now = row & 1, before = !now;
        cell[axes.height] = box.min[axes.height] + row - 1;
        for (int i = 0; i < width + 2; i++) {
            cell[axes.width] = box.min[axes.width] + i - 1;
            cells[now][i] = cell_value(chunk, columns, group, cell);
        }
        for (int i = 0; row > 0 && i <= width; i++)
            corners[now][i] = corner_value(group, &cells[before][i], &cells[now][i]);
        for (int i = 0; row > 1 && i < width; i++)
            *face++ = (struct face){
                {corners[before][i], corners[before][i + 1], corners[now][i], corners[now][i + 1]}};
    }
}

void bake_faces(const struct chunk *chunk, const struct columns *columns, struct buffer *faces) {
    for (enum quad_group group = 0; group < QUAD_GROUPS; group++)
        for (uint32_t i = chunk->quads[group].count; i-- > 0;)
            bake_quad(chunk, columns, group, i, faces);
}
