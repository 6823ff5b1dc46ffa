#include "client/render/scene/occlusion.h"

#include "client/render/list.h"
#include "client/render/pyramid.h"
#include "client/render/scene/grid_paint.h"
#include "client/render/scene/hillside.h"
#include "client/render/scene/land.h"

// A quad's corners are means over the cells in front of it, with a border of one.
enum { SHEET = CHUNK_CELLS + 2 };

// A cell holds how much cover there is over it, or that it is solid.
enum { DEEPEST_COVER = UINT8_MAX - 1, SOLID };

// In a sum of four cells, the solid ones are counted above the light of the others.
enum { SOLID_WEIGHT = 8 };

// Cover is metres of solid overhead, and a run of leaves or wood counts as this many.
enum { TREE_COVER = 2 };

enum { SPARE_LAYERS = 2 }; // of cells, above and below a chunk's bounds

static const float NEXT_CHUNK_LIGHT = 0.75f;

// Every cell of a chunk and one more all round, with Y running fastest.
struct cover_volume {
    uint8_t *cells;
    int bottom, layers;
    float weights[UINT8_MAX + 1];
};

// X and Z are from -1 to 64.
static uint8_t *column_of(const struct cover_volume *volume, int x, int z) {
    return &volume->cells[(size_t)((z + 1) * SHEET + x + 1) * volume->layers];
}

static void fill_column(const struct cover_volume *volume, uint8_t *cells, struct column column,
                        const struct chunk *chunk) {
    int cell_metres = key_cell_metres(chunk->key), cover = 0, done = volume->layers;
    for (const struct solid_run *run = column.runs + column.count; run-- > column.runs;) {
        int top = CLAMP(run->top - volume->bottom, 0, done),
            bottom = CLAMP(run->bottom - volume->bottom, 0, top);
        memset(cells + top, MIN(cover, DEEPEST_COVER), done - top);
        memset(cells + bottom, SOLID, top - bottom);
        bool tree = chunk_material(chunk, run->block)->label == LABEL_TREE;
        cover += tree ? TREE_COVER : (run->top - run->bottom) * cell_metres;
        done = bottom;
    }
    memset(cells, MIN(cover, DEEPEST_COVER), done);
}

// Light reaches under leaves and ledges, but hardly into caves.
static float light_under(int cover) {
    const float in_a_cave = 0.05f, under_a_ledge = 0.62f, halving_cover_squared = 80;
    if (cover == 0)
        return 1;
    return in_a_cave + under_a_ledge / (1 + (float)(cover * cover) / halving_cover_squared);
}

// The next chunk is taken to go on like this one.
static void fill_volume(struct cover_volume *volume, const struct chunk *chunk,
                        const struct columns *columns) {
    volume->bottom = (chunk->bounds.min[1] >> chunk->key.level) - SPARE_LAYERS;
    volume->layers = (chunk->bounds.max[1] >> chunk->key.level) + SPARE_LAYERS - volume->bottom;
    volume->cells = or_exit(malloc((size_t)SHEET * SHEET * volume->layers));

    for (int z = -1; z <= CHUNK_CELLS; z++)
        for (int x = -1; x <= CHUNK_CELLS; x++)
            fill_column(
                volume, column_of(volume, x, z),
                column_at(columns, CLAMP(x, 0, CHUNK_CELLS - 1), CLAMP(z, 0, CHUNK_CELLS - 1)),
                chunk);

    for (int cover = 0; cover <= DEEPEST_COVER; cover++)
        volume->weights[cover] = light_under(cover);
}

// The mean light of a corner's cells that are not solid, dimmed by how many are.
static uint8_t openness(float sum) {
    static const float open_by_solids[] = {1.0f / 4, 0.76f / 3, 0.58f / 2, 0.44f, 0};
    int solids = (int)sum / SOLID_WEIGHT;
    return (uint8_t)((sum - (float)(solids * SOLID_WEIGHT)) * open_by_solids[solids] * 255 + 0.5f);
}

static void put_faces(struct buffer *faces, const uint8_t corners[][SHEET], int width, int height) {
    struct baked_face *face = or_exit(buffer_extend(faces, sizeof *face * width * height));
    for (int row = 0; row < height; row++)
        for (int i = 0; i < width; i++)
            *face++ = (struct baked_face){{corners[row][i], corners[row][i + 1],
                                           corners[row + 1][i], corners[row + 1][i + 1]}};
}

// Where a wide face, a tree or a cave's wall is lit as itself, the eye sees no pattern.
static struct baked_face bake_step(const struct cover_volume *volume,
                                   const struct hillside *hillside, const struct chunk *chunk,
                                   enum quad_group group, uint32_t index) {
    enum { WIDEST_STEP = 4, MOST_COVER = 3 * TREE_COVER };
    const struct quads *quads = &chunk->quads[group];
    if (MIN(quads->width[index], quads->height[index]) > WIDEST_STEP || group == FACE_NEG_Y ||
        chunk_material(chunk, quads->block[index])->label == LABEL_TREE)
        return (struct baked_face){0};

    struct quad_axes axes = quad_axes(group);
    int cell[3] = {quads->x[index], quads->y[index], quads->z[index]};
    cell[axes.width] += quads->width[index] / 2;
    cell[axes.height] += quads->height[index] / 2;
    cell[axes.normal] += axes.positive ? 1 : -1;
    int cover = column_of(volume, cell[0], cell[2])[cell[1] - volume->bottom];
    if (cover == SOLID) // as the next chunk was guessed to be
        cover = 0;
    if (cover > MOST_COVER)
        return (struct baked_face){0};

    vec3 normal;
    hillside_normal(hillside, cell[0], cell[2], normal);
    return (struct baked_face){{[STEP_X] = signed_byte(normal[0]),
                                [STEP_Z] = signed_byte(normal[2]),
                                [STEP_OPENNESS] = unit_byte(volume->weights[cover]),
                                [STEP_SHARE] = UINT8_MAX}};
}

static void bake_land(struct cover_volume *volume, const struct quads *quads, enum quad_group group,
                      uint32_t index, struct buffer *faces) {
    struct quad_axes axes = quad_axes(group);
    const ptrdiff_t steps[3] = {volume->layers, 1, SHEET * volume->layers};
    int cell[3] = {quads->x[index], quads->y[index], quads->z[index]};
    int ahead = cell[axes.normal] += axes.positive ? 1 : -1;
    // What would be solid there cannot be, since a face looks at it.
    bool next_chunk = axes.normal != 1 && (ahead < 0 || ahead >= CHUNK_CELLS);
    volume->weights[SOLID] = next_chunk ? NEXT_CHUNK_LIGHT : SOLID_WEIGHT;

    ptrdiff_t along = steps[axes.width], up = steps[axes.height];
    const uint8_t *lower =
        column_of(volume, cell[0], cell[2]) + (cell[1] - volume->bottom) - along - up;
    int width = quads->width[index], height = quads->height[index];
    uint8_t corners[SHEET][SHEET];
    for (int row = 0; row <= height; row++, lower += up) {
        float left = volume->weights[lower[0]] + volume->weights[lower[up]];
        for (int i = 0; i <= width; i++) {
            const uint8_t *next = lower + (i + 1) * along;
            float right = volume->weights[next[0]] + volume->weights[next[up]];
            corners[row][i] = openness(left + right);
            left = right;
        }
    }
    put_faces(faces, corners, width, height);
}

static float water_in(const struct chunk *chunk, const struct columns *columns, int x, int z) {
    struct column column =
        column_at(columns, CLAMP(x, 0, CHUNK_CELLS - 1), CLAMP(z, 0, CHUNK_CELLS - 1));
    struct solid_run bed = {.top = WORLD_BOTTOM};
    for (uint32_t i = 0; i < column.count && column.runs[i].bottom < 0; i++)
        bed = column.runs[i];

    int metres = CLAMP(-bed.top * key_cell_metres(chunk->key), 0, DEEPEST_WATER);
    return seeming_depth(chunk, bed.block, (float)metres) / DEEPEST_WATER;
}

static void bake_water(const struct chunk *chunk, const struct columns *columns, uint32_t index,
                       struct buffer *faces) {
    const struct quads *quads = &chunk->quads[FACE_WATER];
    int width = quads->width[index], height = quads->height[index];
    uint8_t corners[SHEET][SHEET];
    for (int row = 0; row <= height; row++)
        for (int i = 0; i <= width; i++) {
            float sum = 0;
            for (int around = 0; around < 4; around++)
                sum += water_in(chunk, columns, quads->x[index] + i - around % 2,
                                quads->z[index] + row - around / 2);
            corners[row][i] = light_byte(sum / 4);
        }
    put_faces(faces, corners, width, height);
}

void bake_faces(const struct chunk *chunk, struct buffer *faces) {
    struct columns *columns = or_exit(columns_of(chunk));
    struct cover_volume volume;
    struct hillside hillside;
    fill_volume(&volume, chunk, columns);
    hillside_measure(&hillside, chunk, columns);

    for (enum quad_group group = 0; group < FACE_WATER; group++)
        for (uint32_t i = chunk->quads[group].count; i-- > 0;) {
            *LIST_ADD(struct baked_face, faces) = bake_step(&volume, &hillside, chunk, group, i);
            bake_land(&volume, &chunk->quads[group], group, i, faces);
        }
    free(volume.cells);

    for (uint32_t i = chunk->quads[FACE_WATER].count; i-- > 0;) {
        *LIST_ADD(struct baked_face, faces) = (struct baked_face){0};
        bake_water(chunk, columns, i, faces);
    }
    free(columns);
}
