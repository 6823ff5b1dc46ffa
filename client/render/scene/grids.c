#include "client/render/scene/grids.h"

#include "client/render/list.h"
#include "client/render/raster/piece.h"
#include "client/render/shaders.h"
#include "client/render/textures.h"

// Around the grid's points go two more rings, which hang down as skirts. The short one hides the
// cracks between steps. The long one is drawn only beside another level, since it costs many
// pixels.
enum { RINGS = 2, SIDE = GRID_POINTS + 2 * RINGS, SHORT_SKIRT_CELLS = 1, SKIRT_CELLS = 16 };
enum { FIRST_LAYERS = 256 };

struct grid_vertex {
    uint32_t x, z;
    int16_t height, layer;
    uint8_t point[2], level, hang;
};

static const struct attribute attributes[] = {
    {2, GL_INT, offsetof(struct grid_vertex, x)},
    {2, GL_SHORT, offsetof(struct grid_vertex, height)},
    {4, GL_UNSIGNED_BYTE, offsetof(struct grid_vertex, point)},
    {0},
};

static int next_line(int line, int step) {
    return line < RINGS || line >= RINGS + CHUNK_CELLS ? line + 1 : line + step;
}

// The squares between two lines of vertices in X, and two in Z.
static struct span put_indices(struct buffer *indices, int step, int x0, int x1, int z0, int z1) {
    uint32_t first = LIST_COUNT(uint16_t, indices);
    for (int z = z0; z < z1; z = next_line(z, step))
        for (int x = x0; x < x1; x = next_line(x, step)) {
            int right = next_line(x, step), upper = z * SIDE, lower = next_line(z, step) * SIDE;
            const int corners[6] = {upper + x, lower + x,     lower + right,
                                    upper + x, lower + right, upper + right};
            for (int i = 0; i < 6; i++)
                *LIST_ADD(uint16_t, indices) = (uint16_t)corners[i];
        }
    return (struct span){first, LIST_COUNT(uint16_t, indices) - first};
}

static struct grid_step put_step(struct buffer *indices, int step) {
    const int first = 1, last = SIDE - 2;
    struct grid_step made = {.surface = put_indices(indices, step, first, last, first, last)};
    made.skirts[FACE_POS_X] = put_indices(indices, step, last, last + 1, first, last);
    made.skirts[FACE_NEG_X] = put_indices(indices, step, first - 1, first, first, last);
    made.skirts[FACE_POS_Z] = put_indices(indices, step, first, last, last, last + 1);
    made.skirts[FACE_NEG_Z] = put_indices(indices, step, first, last, first - 1, first);
    return made;
}

void grids_create(struct grids *grids, const struct assets *assets, bool high) {
    struct buffer indices = {0};
    for (int i = 0; i < GRID_STEPS; i++)
        grids->steps[i] = put_step(&indices, 1 << i);
    grids->indices = buffer_object_create(indices.bytes, indices.size);
    buffer_free(&indices);
    grids->assets = assets;
    grids->points = arena_create(sizeof(struct grid_vertex) * SIDE * SIDE);
    grids->vertex_array = vertex_array_create(grids->points.buffer, grids->indices, attributes,
                                              sizeof(struct grid_vertex));
    grids->colours = texture_create(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_EDGE, high);
    grids->forms = texture_create(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_EDGE, high);
}

void grids_destroy(struct grids *grids) {
    glDeleteVertexArrays(1, &grids->vertex_array);
    glDeleteBuffers(1, &grids->indices);
    glDeleteTextures(1, &grids->colours);
    glDeleteTextures(1, &grids->forms);
    arena_destroy(&grids->points);
    draws_free(&grids->dry);
    draws_free(&grids->wet);
    buffer_free(&grids->new_points);
    buffer_free(&grids->owners);
}

static void upload_paint(const struct grids *grids, int layer, const struct grid_paint *paint) {
    for (int which = 0; which < PAINTS; which++) {
        struct texel pyramid[PYRAMID_TEXELS(CHUNK_CELLS)];
        for (size_t i = 0; i < COUNT_OF(pyramid); i++)
            pyramid[i] = paint->cells[i][which];
        texture_bind(UNIT_GRID_COLOURS + which, GL_TEXTURE_2D_ARRAY,
                     which == PAINT_COLOUR ? grids->colours : grids->forms);
        layer_upload(layer, pyramid, CHUNK_CELLS);
    }
}

// A texture cannot grow, so what it held is uploaded again.
static void add_layers(struct grids *grids) {
    int before = (int)LIST_COUNT(const struct grid_paint *, &grids->owners),
        count = MAX(2 * before, FIRST_LAYERS);
    texture_bind(UNIT_GRID_COLOURS, GL_TEXTURE_2D_ARRAY, grids->colours);
    layers_allocate(CHUNK_CELLS, count);
    texture_bind(UNIT_GRID_FORMS, GL_TEXTURE_2D_ARRAY, grids->forms);
    layers_allocate(CHUNK_CELLS, count);
    for (int layer = 0; layer < before; layer++)
        upload_paint(grids, layer, LIST_ITEMS(const struct grid_paint *, &grids->owners)[layer]);
    for (int layer = before; layer < count; layer++)
        *LIST_ADD(const struct grid_paint *, &grids->owners) = NULL;
}

// Layers are all taken before more are added, which add_layers relies on.
static int claim_layer(struct grids *grids, const struct grid_paint *paint) {
    FOR_EACH (const struct grid_paint *, owner, &grids->owners)
        if (!*owner) {
            *owner = paint;
            return (int)(owner - LIST_ITEMS(const struct grid_paint *, &grids->owners));
        }
    add_layers(grids);
    return claim_layer(grids, paint);
}

static void put_points(struct buffer *points, const struct chunk *chunk, int layer) {
    struct key key = chunk->key;
    const uint8_t hangs[RINGS + 1] = {0, SHORT_SKIRT_CELLS, SKIRT_CELLS};
    struct grid_vertex *vertex = or_abort(buffer_extend(points, sizeof *vertex * SIDE * SIDE));
    for (int row = -RINGS; row < GRID_POINTS + RINGS; row++)
        for (int column = -RINGS; column < GRID_POINTS + RINGS; column++) {
            int x = CLAMP(column, 0, CHUNK_CELLS), z = CLAMP(row, 0, CHUNK_CELLS);
            *vertex++ = (struct grid_vertex){
                .x = fixed_coordinate(key_origin_x(key) + (x << key.level), 0),
                .z = fixed_coordinate(key_origin_z(key) + (z << key.level), 0),
                .height = chunk->grid->height[z][x],
                .layer = (int16_t)layer,
                .point = {(uint8_t)x, (uint8_t)z},
                .level = (uint8_t)key.level,
                .hang = hangs[MAX(abs(x - column), abs(z - row))],
            };
        }
}

static float surface_at(const struct grid *grid, int x, int z) {
    return (float)MAX(grid->height[z][x], 0) / GRID_UNITS_PER_METRE;
}

// The points that doubling the step to `step` drops lie half way along an edge or a diagonal.
static float error_of_doubling(const struct grid *grid, int step) {
    float worst = 0;
    for (int z = 0; z < GRID_POINTS; z += step / 2)
        for (int x = 0; x < GRID_POINTS; x += step / 2) {
            int dx = x % step, dz = z % step;
            float between =
                (surface_at(grid, x - dx, z - dz) + surface_at(grid, x + dx, z + dz)) / 2;
            worst = glm_max(worst, fabsf(between - surface_at(grid, x, z)));
        }
    return worst;
}

struct grid_mesh grids_upload(struct grids *grids, const struct chunk *chunk) {
    struct grid_mesh mesh = {.paint = or_abort(malloc(sizeof *mesh.paint))};
    grid_paint(mesh.paint, chunk, grids->assets);
    mesh.layer = claim_layer(grids, mesh.paint);
    upload_paint(grids, mesh.layer, mesh.paint);
    grids->new_points.size = 0;
    put_points(&grids->new_points, chunk, mesh.layer);
    mesh.points = arena_put(&grids->points, &grids->new_points);
    for (int i = 1; i < GRID_STEPS; i++)
        mesh.errors[i] = mesh.errors[i - 1] + error_of_doubling(chunk->grid, 1 << i);
    return mesh;
}

void grids_release(struct grids *grids, const struct grid_mesh *mesh) {
    arena_release(&grids->points, mesh->points);
    LIST_ITEMS(const struct grid_paint *, &grids->owners)[mesh->layer] = NULL;
    free(mesh->paint);
}

int32_t grid_skirt_bottom(const struct chunk *chunk) {
    return chunk->bounds.min[1] - SKIRT_CELLS * key_cell_metres(chunk->key);
}

// The coarsest step that strays by no more than a part of a pixel. Thrifty views never use the
// finest ones: the textures carry most of the detail.
static int choose_step(const struct grid_mesh *mesh, const struct view *view,
                       const struct sighting *sighting) {
    struct key key = sighting->chunk->key;
    float tolerance = 0.3f * view->thrift * view->thrift * view_pixel_at(view, sighting->distance);
    if (view->variant != VARIANT_DEPTH)
        tolerance = glm_min(tolerance, (float)(SHORT_SKIRT_CELLS * key_cell_metres(key)));
    int finest = view_is_thrifty(view) ? 2 : 0, step = finest;
    while (step + 1 < GRID_STEPS && mesh->errors[step + 1] - mesh->errors[finest] <= tolerance)
        step++;
    return step;
}

static struct piece piece_of(const struct grid_mesh *mesh, unsigned skirts, const struct view *view,
                             const struct sighting *sighting) {
    struct grid_piece grid = {.grid = sighting->chunk->grid,
                              .paint = mesh->paint,
                              .cell_metres = (float)key_cell_metres(sighting->chunk->key),
                              .step = 1 << choose_step(mesh, view, sighting)};
    glm_vec3_copy((float *)sighting->origin, grid.origin);
    for (int side = 0; side < FACE_WATER; side++)
        if (quad_axes(side).normal != 1)
            grid.skirt_metres[side] =
                grid.cell_metres * (skirts >> side & 1 ? SKIRT_CELLS : SHORT_SKIRT_CELLS);
    return (struct piece){sighting->box, PIECE_GRID, .grid = grid};
}

void grids_select(struct grids *grids, const struct grid_mesh *mesh, unsigned skirts,
                  const struct view *view, const struct sighting *sighting) {
    if (view->pieces) {
        *LIST_ADD(struct piece, view->pieces) = piece_of(mesh, skirts, view, sighting);
        return;
    }
    uint32_t base = mesh->points.first * SIDE * SIDE;
    bool layers = view->variant == VARIANT_LAYERS;
    bool wet =
        mesh->paint->wet && !(view->variant & (VARIANT_LAYERS | VARIANT_DEPTH | VARIANT_MIRRORED));
    struct draws *draws = wet ? &grids->wet : &grids->dry;
    const struct grid_step *step = &grids->steps[layers ? 0 : choose_step(mesh, view, sighting)];
    draws_add(draws, step->surface, base);
    for (int side = 0; side < FACE_WATER; side++)
        if (skirts >> side & 1)
            draws_add(draws, step->skirts[side], base);
    if (layers && sighting->chunk->bounds.min[1] < 0)
        draws_add(&grids->wet, grids->steps[GRID_STEPS - 1].surface, base);
}
